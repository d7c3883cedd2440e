//! The commands that read tables.

use crate::support::{RELEASED, assert_fails, generator, json, number, stderr, text};
use chomp_table_file::TableFile;
use serde_json::Value;
use std::fs;
use tempfile::tempdir;

#[test]
fn the_released_tables_never_lose() {
    let report = json(".", "verify --tables RELEASED");
    assert_eq!((&report["lost_positions"], &report["safe_above_cells"]), (&93.into(), &27.into()));
}

#[test]
fn unsound_tables_get_exit_code_1() {
    let folder = tempdir().unwrap();
    let mut file = TableFile::load(RELEASED.as_ref()).unwrap();
    file.endgame[0].spy_to_move = Some(0.0);
    fs::write(folder.path().join("t.bin"), file.to_bytes()).unwrap();
    assert_fails(&folder, "verify --tables t.bin", 1, "the tables fail verification: position [1]");
}

#[test]
fn the_released_tables_carry_873_bits_and_beat_the_simple_policies() {
    let folder = tempdir().unwrap();
    let report = json(&folder, "evaluate --tables RELEASED --games 2000 --plot p.svg");
    let (bits, plain) = (number(&report["bits_per_game"]), &report["plain_count"]);
    assert!(bits > 873.0 && number(&report["error"]) < 0.1 && report["lost"] == 0, "{report}");
    assert!(
        (number(&plain["bits_per_game"]) - bits).abs() < 4.0 * number(&plain["error"]),
        "{report}"
    );

    let simpler = report["simpler_policies"].as_array().unwrap();
    let wanted = [625.0, 796.0, 854.0, 860.0];
    assert_eq!(simpler.len(), wanted.len());
    for (policy, wanted) in simpler.iter().zip(wanted) {
        assert!(
            (number(&policy["bits_per_game"]) - wanted).abs() < 4.0 && policy["lost"] == 0,
            "{policy}"
        );
    }
    assert!(fs::read_to_string(folder.path().join("p.svg")).unwrap().contains("full marks: 825"));
}

#[test]
fn the_ceiling_lies_just_above_the_optimum_on_any_number_of_threads() {
    let [report, again] = [1, 3].map(|threads| {
        json(".", &format!("ceiling --tables RELEASED --n 12 --games 3000 --threads {threads}"))
    });
    assert_eq!(report, again);
    let [bits, ceiling, error, effective] =
        ["bits_per_game", "ceiling", "error", "effective_games"].map(|key| number(&report[key]));
    assert!(85.6 < bits && bits < ceiling && ceiling < 85.8, "{report}");
    assert!(85.699 < ceiling + 3.0 * error && (2000.0..3000.0).contains(&effective), "{report}");
    assert!(text(".", "ceiling --tables RELEASED --n 9 --games 9").contains("That is few"));
    assert_fails(".", "ceiling --tables RELEASED --n 4", 2, "n is 4, but a ceiling needs");
}

#[test]
fn exact_states_its_memory_and_its_limit() {
    let output = generator(".", "exact --n 2 --k 1 --json");
    assert_eq!(stderr(&output), "6 positions need 48 B of memory\n");
    assert_eq!(
        output.stdout,
        b"{\"n\":2,\"k\":1,\"first\":0.0,\"second\":null,\"mean\":null,\"lost_positions\":2}\n"
    );
    assert_fails(".", "exact --n 17 --k 8", 2, "2..=16");
}

#[test]
fn inspect_draws_a_position() {
    let drawing = text(".", "inspect 2 2 --tables RELEASED");
    assert!(drawing.contains("  2 |    x  100\n  1 |    x    x\n"), "{drawing}");
    assert!(
        drawing.contains("  2 |   33   33\n  1 |    .   33\n") && drawing.contains("0.000 (exact)"),
        "{drawing}"
    );
    let lost = text(".", "inspect 2 1 --tables RELEASED");
    assert!(lost.contains("  2 |  50x\n  1 |    x  50x\n"), "{lost}");
    let folder = tempfile::tempdir().unwrap();
    text(&folder, "tables --n 4 --k 2 --out four");
    let small = text(&folder, "inspect 3 3 1 --tables four");
    assert!(small.contains("  3 |   17  17x\n  2 |  17x   17\n  1 |    x  17x  17x\n"), "{small}");
    assert_eq!(json(".", "inspect 2 1 --tables RELEASED")["bits_to_come"], Value::Null);

    let report = json(".", "inspect 10 10 10 10 10 10 10 10 10 10 --tables RELEASED");
    assert!((number(&report["bits_to_come"]) - 54.099).abs() < 0.5, "{}", report["bits_to_come"]);
    for player in ["spy_probability", "bot_probability"] {
        let total: f64 =
            report["moves"].as_array().unwrap().iter().map(|cell| number(&cell[player])).sum();
        assert!((total - 1.0).abs() < 1e-9);
    }

    assert_fails(".", "inspect 2 3 --tables RELEASED", 2, "column 2 has height 3");
    assert_fails(".", "inspect 0 --tables RELEASED", 2, "no cells");
    assert_fails(".", "inspect 40 --tables RELEASED", 2, "`make tables N=40`");
}

#[test]
fn judge_options_ask_for_full_marks_on_the_tables_own_scale() {
    let olympiad = "--n 32 --k 8 --m 100000 --full-marks 825";
    assert_eq!(text(".", "judge-options --tables RELEASED --problem"), format!("{olympiad}\n"));
    assert_eq!(
        text(".", "judge-options --tables RELEASED"),
        format!("{olympiad} --min-score 100 --max-lost 0\n")
    );

    let folder = tempdir().unwrap();
    for (n, demands) in [(3, "--min-score 90\n"), (5, "--min-score 100 --max-lost 0\n")] {
        text(&folder, &format!("tables --n {n} --k 2 --out t.bin"));
        let options = text(&folder, "judge-options --tables t.bin");
        assert!(options.ends_with(demands), "{options}");
        let after = |name| options.split(' ').skip_while(|&word| word != name).nth(1).unwrap();
        let m: usize = after("--m").parse().unwrap();
        let full_marks: f64 = after("--full-marks").parse().unwrap();

        let file = TableFile::load(&folder.path().join("t.bin")).unwrap();
        let tables = chomp_spy::Tables::unpack(&file.run_time_section).unwrap();
        for seed in 0..10 {
            let log = chomp_spy::hide(&tables, &vec![seed; m / 8], seed.into()).unwrap();
            let games: f64 = log.lines().nth(2).unwrap().parse().unwrap();
            let share = full_marks / (m as f64 / games);
            assert!((0.8..=1.0).contains(&share), "{share} with {options}");
        }
    }
}

#[test]
fn outside_a_checkout_the_tables_are_built_in() {
    let folder = tempdir().unwrap();
    let output = generator(&folder, "inspect 1");
    assert!(output.status.success() && stderr(&output).starts_with("tables: built-in, hash "));
}

#[test]
fn every_command_has_an_example() {
    for command in [
        "tables",
        "verify",
        "evaluate",
        "ceiling",
        "exact",
        "inspect",
        "bundle",
        "judge-options",
        "completions",
    ] {
        assert!(text(".", &format!("{command} --help")).contains("Example:"), "{command}");
    }
    assert!(text(".", "completions bash").contains("--endgame-cells"));
}
