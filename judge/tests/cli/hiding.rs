//! `hide` and `reveal`.

use std::fs::{self, File};
use std::process::Stdio;

use chomp_spy::{Sender, Setup, Staircase, Tables};
use chomp_table_file::TableFile;

use crate::support::{Desk, JURY_LOG, ways_to_save};

const LETTER: &str = "Meet me at noon.";

/// A desk whose file `log` holds [`LETTER`].
fn hidden(options: &str) -> Desk {
    let desk = Desk::with_tables();
    desk.write("letter", LETTER);
    desk.succeed(&format!("hide letter -o log --tables tables {options}"));
    desk
}

#[test]
fn any_bytes_come_back_with_the_built_in_tables() {
    let desk = Desk::new();
    for bytes in [vec![], vec![0], vec![255; 200], (0..=255).collect(), b"\xff\xfea\r\n".into()] {
        desk.write("file", &bytes);
        desk.succeed("hide file -o log");
        desk.succeed("check log");
        desk.succeed("reveal log -o copy");
        assert_eq!(fs::read(desk.path("copy")).unwrap(), bytes);
    }
}

#[test]
fn released_tables_are_found_for_any_board_and_bot() {
    for (options, header) in [
        ("", "32 8 128"),
        ("--n 2 --k 1", "2 1 128"),
        ("--n 9 --k 3", "9 3 128"),
        ("--n 6 --k 1000", "6 1000 128"),
    ] {
        let desk = hidden(options);
        assert_eq!(desk.read("log").lines().nth(1), Some(header));
        assert_eq!(desk.succeed("reveal log").stdout, LETTER);
    }
}

#[test]
fn logs_and_tables_stored_with_a_release_still_reveal() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../solution/tests/fixtures/format-1");
    let desk = Desk::new();
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path("").join(file.file_name())).unwrap();
    }
    for name in ["n32-k8", "n12-k3", "n9-k20", "n3-k2"] {
        let bits = desk.succeed(&format!("reveal {name}.log --bits")).stdout;
        assert_eq!(bits, desk.read(&format!("{name}.secret")), "{name}");
    }
    let bytes = desk.succeed("reveal own-tables.log --tables own-tables.bin").stdout;
    assert_eq!(bytes, "Kept for good.");
}

#[test]
fn the_seed_decides_the_games() {
    let [first, again, other] = ["", "--seed 1", "--seed 2"].map(|seed| hidden(seed).read("log"));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn both_commands_work_in_a_pipeline_and_the_highest_bit_comes_first() {
    let desk = Desk::new();
    desk.write("letter", "A");
    let mut hide = desk.judge("hide - -o -");
    hide.stdin(File::open(desk.path("letter")).unwrap()).stdout(Stdio::piped());
    let mut hide = hide.spawn().unwrap();
    let output = desk.judge("reveal - --bits").stdin(hide.stdout.take().unwrap()).output().unwrap();
    assert!(hide.wait().unwrap().success());
    assert_eq!(output.stdout, b"01000001\n");
}

#[test]
fn a_log_reveals_the_same_however_it_was_saved() {
    let desk = hidden("--n 10");
    for bytes in ways_to_save(&desk.read("log")) {
        desk.write("log", bytes);
        assert_eq!(desk.succeed("reveal log --tables tables").stdout, LETTER);
    }
}

#[test]
fn odd_bits_need_the_bits_option() {
    let desk = Desk::with_tables();
    let section = TableFile::load(&desk.path("tables")).unwrap().run_time_section;
    let tables = Tables::unpack(&section).unwrap();
    let mut sender =
        Sender::new(&tables, Setup { n: 32, k: 1, m: 3 }, &[true, true, false]).unwrap();
    let (mut board, mut log) = (Staircase::square(32), "2\n32 1 3\n1\n".to_owned());
    for spy_moves in [true, false].into_iter().cycle() {
        let reply = board.moves(1).pop().unwrap_or(chomp_spy::Move::POISON);
        let bite = if spy_moves { sender.choose(&board) } else { reply };
        log += &format!("{bite}\n");
        board = board.play(bite).unwrap();
        if board.cells() == 0 {
            break;
        }
    }
    desk.write("log", log);
    desk.ask("reveal log -o copy")
        .assert_refused(2, "3 bits, which are not whole bytes; use --bits");
    assert!(!desk.path("copy").exists());
    assert_eq!(desk.succeed("reveal log --bits").stdout, "110\n");
}

#[test]
fn a_damaged_or_foreign_log_is_refused_and_the_old_output_kept() {
    let desk = hidden("");
    let log = desk.read("log");
    let game = log.strip_prefix("2\n32 8 128\n1\n").unwrap();
    for (damaged, cause) in [
        (JURY_LOG.to_owned(), "another player or with other tables"),
        (format!("2\n32 8 120\n1\n{game}"), "the message fails its check"),
        (format!("2\n32 8 8000\n1\n{game}"), "too few bits"),
        (format!("2\n32 8 128\n1\n{}", &game[..12]), "the log stops before game 1"),
        ("2\n32 8 8\n1\n1 1\n".to_owned(), "log: game 1, move 1: this spy never plays 1 1"),
        ("2\n33 8 8\n1\n1 1\n".to_owned(), "n is 33, and the tables do not reach that far"),
    ] {
        desk.write("log", damaged);
        desk.ask("reveal log --tables tables -o letter").assert_refused(1, cause);
        assert_eq!(desk.read("letter"), LETTER);
    }
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let desk = hidden("");
    let log = desk.read("log");
    File::create(desk.path("large")).unwrap().set_len(1_250_001).unwrap();
    File::create(desk.path("huge")).unwrap().set_len(1 << 31).unwrap();
    for (words, cause) in [
        ("hide missing -o new", "cannot read missing"),
        ("hide tmp -o new", "cannot read tmp"),
        ("hide large -o new", "large is over the limit of 1250000 bytes"),
        ("hide huge -o new", "huge is over the limit of 1250000 bytes"),
        ("hide letter -o new --tables tables --n 33", "the tables cover n up to 32"),
        ("hide letter -o new --k 0", "k is 0"),
        ("hide letter -o nowhere/new", "nowhere/new: cannot write it"),
        ("hide letter -o ./letter", "is an input of this command"),
        ("hide letter -o tables --tables tables", "is an input of this command"),
        ("reveal log -o log", "is an input of this command"),
        ("reveal log -o new --tables letter", "letter: this is not a chomp-spy table file"),
        ("reveal tmp -o new", "cannot read tmp"),
    ] {
        desk.ask(words).assert_refused(2, cause);
        assert!(!desk.path("new").exists(), "{words}");
    }
    assert_eq!((desk.read("letter").as_str(), desk.read("log")), (LETTER, log));
}

#[test]
fn a_message_that_is_all_there_is_given_with_a_note() {
    let desk = hidden("");
    let log = desk.read("log");
    let game = log.strip_prefix("2\n32 8 128\n1\n").unwrap();
    for (damaged, flaw) in [
        (log.strip_suffix("1 1\n").unwrap().to_owned(), "the log stops before game 1"),
        (format!("2\n32 8 128\n2\n{game}"), "the log stops before game 2"),
        (format!("2\n32 8 128\n0\n{game}"), "goes on after the 0 games"),
        (format!("2\n32 8 128\n2\n{game}32 32\n1 1\n"), "the message is over before game 2"),
        (format!("{log}Sent from my phone\n"), "goes on after the 1 game"),
        (format!("{}99 1\n", log.strip_suffix("1 1\n").unwrap()), "outside the 32x32 board"),
    ] {
        desk.write("log", damaged);
        let answer = desk.succeed("reveal log --tables tables");
        assert_eq!(answer.stdout, LETTER);
        assert!(answer.stderr.contains(flaw), "{}", answer.stderr);
    }
}

#[test]
fn a_log_cut_at_any_byte_gives_the_start_of_its_message_and_only_if_asked() {
    let desk = hidden("--n 14");
    let log = desk.read("log");
    let mut lengths = std::collections::BTreeSet::new();
    for end in "2\n14 8 128\n2\n".len()..100 {
        desk.write("cut", &log[..end]);
        let answer = desk.ask("reveal cut --tables tables --partial");
        answer.assert_refused(1, "unchecked");
        assert!(LETTER.starts_with(&answer.stdout), "cut at {end}: {}", answer.stdout);
        lengths.insert(answer.stdout.len());
    }
    assert!(lengths.len() > 4, "{lengths:?}");
    let answer = desk.ask("reveal cut --tables tables");
    answer.assert_refused(1, "--partial would give");
    assert_eq!(answer.stdout, "");
}

#[test]
fn unchecked_bytes_need_named_tables_where_the_games_cannot_tell_them() {
    for (options, lines) in [("--n 6", 80), ("--n 10", 60), ("", 100)] {
        let desk = hidden(options);
        desk.write("letter", LETTER.repeat(20));
        desk.succeed(&format!("hide letter -o log --tables tables {options}"));
        desk.write("cut", desk.read("log").split_inclusive('\n').take(lines).collect::<String>());
        desk.ask("reveal cut --partial -o start").assert_refused(1, "name its own with --tables");
        assert!(!desk.path("start").exists());
        assert!(desk.ask("reveal cut --partial --tables tables").stdout.starts_with("Meet"));
    }
}

#[test]
fn a_lost_line_leaves_what_came_before_it() {
    let desk = hidden("");
    let log = desk.read("log");
    let mut lines: Vec<_> = log.lines().collect();
    lines.remove(50);
    desk.write("log", lines.join("\n"));
    desk.ask("reveal log --tables tables --partial -o start").assert_refused(1, "unchecked");
    assert!(fs::read(desk.path("start")).unwrap().starts_with(b"Meet me"));
}

#[test]
fn a_new_log_does_not_inherit_an_old_fault() {
    let desk = hidden("");
    desk.write("new.fault", "WA in run 2: the output ended without the message\n");
    desk.succeed("hide letter -o new.log");
    assert_eq!(desk.succeed("check new.log").stderr, "");
}

#[test]
fn standard_input_is_not_overwritten_and_a_bad_path_is_named_before_any_input() {
    let desk = hidden("");
    let letter = File::open(desk.path("letter")).unwrap();
    let output = desk.judge("hide - -o letter").stdin(letter).output().unwrap();
    assert_eq!((output.status.code(), desk.read("letter").as_str()), (Some(2), LETTER));
    desk.ask("reveal missing -o nowhere/new").assert_refused(2, "nowhere/new: cannot write it");
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_for_standard_output_keeps_what_the_shell_appends_to() {
    let desk = hidden("");
    desk.write("notes", "Notes. ");
    std::os::unix::fs::symlink("/proc/self/fd/1", desk.path("stdout")).unwrap();
    let notes = File::options().append(true).open(desk.path("notes")).unwrap();
    assert!(desk.judge("reveal log -o stdout").stdout(notes).output().unwrap().status.success());
    assert_eq!(desk.read("notes"), format!("Notes. {LETTER}"));
    assert!(desk.path("stdout").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_signal_in_mid_write_leaves_nothing_behind() {
    let desk = hidden("");
    // A file that outgrows this limit brings SIGXFSZ.
    let script = r#"ulimit -c 0; ulimit -f 1; exec "$0" replay log -o tmp/page"#;
    let judge = env!("CARGO_BIN_EXE_chomp-judge");
    let output = desk.command("sh").args(["-c", script, judge]).output().unwrap();
    assert_eq!((output.status.code(), fs::read_dir(desk.path("tmp")).unwrap().count()), (None, 0));
}

#[test]
#[cfg(unix)]
fn a_temporary_folder_that_takes_no_file_is_named() {
    let desk = Desk::with_tables();
    desk.write("long", [7; 20_000]);
    let mut hide = desk.judge("hide long -o log --tables tables --n 2 --k 1");
    let stderr = hide.env("TMPDIR", "gone").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&stderr).contains("in the temporary folder gone: "));
}
