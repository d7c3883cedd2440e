//! Each known flaw must show on its own line, at its true size, and on no other.

use chomp_spy::{Move, Staircase};
use serde_json::{Value, json};

use super::assert_near;
use super::players::{Choice, GAMES, play, weight};
use crate::support::{Desk, JURY_LOG};

const PARTS: [&str; 6] =
    ["region", "bite_sizes", "placement", "coding", "unsafe_moves", "last_game"];

fn analyse(desk: &Desk, log: &str, options: &str) -> Value {
    desk.write("a.log", log);
    // These players are so like our spy that without this their logs could pass for its own.
    desk.write("a.secret", "");
    desk.succeed(&format!("analyse --json --tables tables a.log {options}")).json()
}

/// Checks that the parts add up and that only `flaw` matters, and returns its size.
#[track_caller]
fn only_flaw<'a>(report: &'a Value, flaw: &str) -> &'a Value {
    let waste = &report["waste"];
    let number = |key: &str| waste[key].as_f64().unwrap();
    assert_near(&waste["total"], PARTS.map(number).iter().sum(), 1e-6);
    assert_near(&waste["total"], number("best") - number("bits_per_game"), 1e-6);
    for part in PARTS.into_iter().filter(|&part| part != flaw && part != "last_game") {
        assert!(number(part).abs() < 2.0 + 0.03 * number(flaw).abs(), "{part}: {waste:#}");
    }
    assert!((0.0..1000.0 / GAMES as f64).contains(&number("last_game")), "{waste:#}");
    &waste[flaw]
}

fn reweigh(choices: &[Choice], weight: impl Fn(&Choice) -> f64) -> Vec<Choice> {
    choices.iter().map(|choice| Choice { weight: weight(choice), ..*choice }).collect()
}

#[test]
fn our_own_spy_wastes_next_to_nothing() {
    let desk = Desk::with_tables();
    desk.write("letter", [7; 12_500]);
    desk.succeed("hide --tables tables letter -o a.log");
    let report = analyse(&desk, &desk.read("a.log"), "");
    let waste = &report["waste"];
    assert!(waste["bite_sizes"].as_f64().unwrap() + waste["placement"].as_f64().unwrap() < 2.0);
    assert_near(&waste["coding"], 0.0, 1.0);
    assert_near(&waste["best"], 873.3, 10.0);
    assert_eq!((&waste["unsafe_moves"], &report["advice"]), (&0.0.into(), &Value::Null));
    assert_eq!(report["blunders"], Value::Array(Vec::new()));
    for phase in waste["phases"].as_array().unwrap() {
        assert_near(&phase["player"]["mean"], phase["best"]["mean"].as_f64().unwrap(), 0.3);
    }
}

#[test]
fn bites_that_are_too_large_or_too_small_are_bite_sizes() {
    let desk = Desk::with_tables();
    for tilt in [1.4_f64, 0.3] {
        let games =
            play(&desk, |_, ours, _| reweigh(ours, |it| it.weight * tilt.powi(it.size as _)));
        let report = analyse(&desk, &games.log(games.bits), "");
        assert!(games.shortfall > 50.0);
        assert_near(only_flaw(&report, "bite_sizes"), games.shortfall, 0.05 * games.shortfall);
        assert_eq!(report["advice"]["change"], "bite_sizes");
        let middle = &report["waste"]["phases"][2];
        assert_eq!(middle["player"]["mean"].as_f64() > middle["best"]["mean"].as_f64(), tilt > 1.0);
    }
}

#[test]
fn bites_too_large_for_the_tables_are_bite_sizes_too() {
    let desk = Desk::with_tables();
    let games = play(&desk, |board, ours, _| {
        let chance = weight(ours, |_| true) / 2000.0;
        let moves = board.moves(63).into_iter().map(|bite| Choice::new(board, bite, chance));
        let large = moves.filter(|it| it.size >= 32 && board.cells() > 100);
        large.chain(ours.iter().copied()).collect()
    });
    let report = analyse(&desk, &games.log(games.bits), "");
    // Unlike the waste, the plain count has the bot's luck in it.
    assert_near(only_flaw(&report, "bite_sizes"), 873.3 - games.bits / (GAMES as f64 - 0.5), 20.0);
    assert!(report["waste"]["bite_sizes"].as_f64().unwrap() > 100.0);
}

#[test]
fn even_or_greedy_choice_within_a_size_is_placement() {
    let desk = Desk::with_tables();
    for power in [0, 8] {
        let games = play(&desk, |_, ours, _| {
            let own = reweigh(ours, |it| it.weight.powi(power));
            let mut scales = [(0.0, 0.0); 21];
            for (ours, own) in ours.iter().zip(&own) {
                scales[ours.size].0 += ours.weight;
                scales[ours.size].1 += own.weight;
            }
            reweigh(&own, |it| it.weight * scales[it.size].0 / scales[it.size].1)
        });
        let report = analyse(&desk, &games.log(games.bits), "--full-marks 1000");
        assert!(games.shortfall > 10.0);
        assert_near(only_flaw(&report, "placement"), games.shortfall, 1.0 + 0.05 * games.shortfall);
        assert_eq!(report["advice"]["change"], "placement");
    }
}

#[test]
fn keeping_to_a_part_of_the_board_is_region() {
    let desk = Desk::with_tables();
    // The second player strays from its rows now and then.
    for (rows, elsewhere) in [(3, 1e-9), (5, 0.01)] {
        let games = play(&desk, |board, ours, _| {
            let is_inside = |it: &Choice| it.bite.y + rows >= board.heights()[0];
            reweigh(ours, |it| it.weight * if is_inside(it) { 1.0 } else { elsewhere })
        });
        let report = analyse(&desk, &games.log(games.bits), "");
        assert_near(only_flaw(&report, "region"), games.shortfall, 0.05 * games.shortfall);
        assert_eq!(report["waste"]["keeps_to"], json!({"side": "top_rows", "limit": rows}));
    }
}

#[test]
fn a_message_that_uses_part_of_the_choices_is_coding() {
    let desk = Desk::with_tables();
    let games = play(&desk, |_, ours, _| ours.to_vec());
    let (log, a_game) = (games.log(0.8 * games.bits), games.bits / GAMES as f64);
    let report = analyse(&desk, &log, "");
    // Half a game's bits may go to the last game's line.
    assert_near(only_flaw(&report, "coding"), 0.2 * a_game - 6.0, 8.0);
    assert_eq!(report["advice"]["change"], "coding");
    assert_near(
        &report["advice"]["points"],
        10.0 - report["logs"][0]["score"].as_f64().unwrap(),
        1e-9,
    );
    assert_eq!(analyse(&desk, &log, "--full-marks 600")["advice"], Value::Null);

    desk.write("a.log", games.log(1.2 * games.bits));
    assert!(desk.succeed("analyse --tables tables a.log").stdout.contains("hold fewer bits"));
}

#[test]
fn a_careless_endgame_buys_bits_and_costs_the_point() {
    let desk = Desk::with_tables();
    let games = play(&desk, |board, ours, _| match board.cells() {
        2..=24 => {
            let moves = board.moves(20).into_iter().map(|bite| Choice::new(board, bite, 1.0));
            reweigh(&moves.collect::<Vec<_>>(), |it| 0.6_f64.powi(it.size as _))
        }
        _ => ours.to_vec(),
    });
    let report = analyse(&desk, &games.log(games.bits), "");
    assert_near(only_flaw(&report, "unsafe_moves"), -8.0, 4.0);
    assert_eq!(report["advice"]["change"], "safety");
    assert_near(&report["advice"]["points"], 1.0, 1e-9);
    let decisive =
        report["blunders"].as_array().unwrap().iter().filter(|it| it["decisive"] == true);
    assert_eq!(report["logs"][0]["lost"], decisive.count());
}

#[test]
fn cutting_the_last_game_short_is_no_flaw() {
    let desk = Desk::with_tables();
    let resign = |board: &Staircase| vec![Choice::new(board, Move::POISON, 1.0)];
    let games =
        play(&desk, |board, ours, through| if through { resign(board) } else { ours.to_vec() });
    let report = analyse(&desk, &games.log(games.bits), "");
    assert_near(only_flaw(&report, "last_game"), 873.3 / 2.0 / GAMES as f64, 3.0);
}

#[test]
fn a_player_like_our_spy_keeps_its_score_after_a_move_that_ours_never_makes() {
    let (desk, is_first) = (Desk::with_tables(), std::cell::Cell::new(true));
    let games = play(&desk, |board, ours, _| match is_first.replace(false) {
        true => vec![Choice::new(board, Move { x: 27, y: 27 }, 1.0)],
        false => ours.to_vec(),
    });
    desk.write("a.log", games.log(games.bits));
    let report = desk.succeed("analyse --json --tables tables a.log").json();
    assert_eq!(report["logs"][0]["score"], 10.0);
}

#[test]
fn a_failed_run_keeps_what_its_games_show() {
    let desk = Desk::with_tables();
    let games =
        play(&desk, |_, ours, _| reweigh(ours, |it| it.weight * 0.3_f64.powi(it.size as _)));
    let whole = games.log(games.bits);
    let cut: String = whole.split_inclusive('\n').take(whole.lines().count() - 700).collect();
    let report = analyse(&desk, &cut, "");
    let waste = &report["waste"];
    assert_near(&waste["bite_sizes"], games.shortfall, 0.05 * games.shortfall);
    assert!(["coding", "last_game", "bits_per_game"].iter().all(|key| waste[key].is_null()));
    assert_eq!(report["advice"]["change"], "faults");

    // Beside a whole log, it does not blur the sums.
    desk.write("b.log", whole);
    let both = desk.succeed("analyse --json --tables tables .").json();
    assert_eq!(both["waste"], both["logs"][1]["waste"]);
    assert_eq!(both["advice"]["points"], both["logs"][1]["score"]);
}

#[test]
fn without_tables_that_fit_it_is_null_with_the_reason() {
    let desk = Desk::with_tables();
    for (log, reason) in [
        (JURY_LOG, "no tables fit n = 10 and k = 3"),
        ("2\n33 8 1\n1\n1 1\n", "no tables fit n = 33 and k = 8"),
        ("2\n4 8 1\n1\n1 1\n", "only from n = 5"),
        ("2\n32 8 1\n1\n5 5\n", "no game was finished"),
    ] {
        let report = analyse(&desk, log, "");
        assert!(report["waste"].is_null() && report["blunders"].is_array(), "{report:#}");
        assert!(report["why_no_waste"].as_str().unwrap().contains(reason), "{report:#}");
        assert!(desk.succeed("analyse --tables tables a.log").stdout.contains(reason));
    }
}
