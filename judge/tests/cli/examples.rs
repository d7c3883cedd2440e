//! The example solutions in the checkout, and the figures that the editorials give for them.

use std::fs;

use serde_json::Value;

use crate::analysis::{assert_kept, assert_near};
use crate::support::{Answer, Desk};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn read(path: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

/// A desk with the program `./solution`.
fn compile(source: &str) -> Desk {
    let desk = Desk::with_tables();
    desk.write("solution.cpp", source);
    let mut compiler = desk.command("c++");
    compiler.args(["-std=c++17", "-O2", "-Wall", "-Wextra", "-Werror"]);
    assert!(compiler.args(["-o", "solution", "solution.cpp"]).status().unwrap().success());
    desk
}

fn run(desk: &Desk, options: &str, command: &[&str]) -> Value {
    let mut judge = desk.judge(&format!("run --json --time-limit 60 {options} --"));
    let answer = Answer::from(judge.args(command).output().unwrap());
    assert_eq!(answer.code, Some(0), "{answer:#?}");
    answer.json()
}

/// Judges and analyses a solution, and finds its row in both editorials' tables. Returns its
/// unrounded score and its advice.
fn check_step(desk: &Desk) -> (f64, Value) {
    let report = run(desk, "--out logs", &["./solution"]);
    let mut analysis = desk.succeed("analyse --json --tables tables logs").json();

    let tests = report["tests"].as_array().unwrap();
    let column = |key| tests.iter().map(move |test| test[key].as_f64().unwrap());
    let mean = column("bits_per_game").sum::<f64>() / 10.0;
    let squares: f64 = column("bits_per_game").map(|bits| (bits - mean).powi(2)).sum();
    assert_near(&report["standard_error"], (squares / 9.0 / 10.0).sqrt(), 1e-9);

    let waste = ["region", "bite_sizes", "placement", "coding", "unsafe_moves", "last_game"]
        .map(|part| analysis["waste"][part].as_f64().unwrap());
    let score: f64 = column("score").sum();
    let promised = score + analysis["advice"]["points"].as_f64().unwrap_or(0.0);
    let figures = [score, promised, mean, column("lost").sum()].into_iter().chain(waste);
    let cells: Vec<_> = figures.map(|figure| (figure.round() as i32).to_string()).collect();
    let row = format!("| {} |", cells.join(" | ")).replace('-', "−");
    for editorial in ["docs/editorial.md", "docs/editorial.ru.md"] {
        assert!(read(editorial).contains(&row), "{editorial} lacks the row {row}");
    }
    (score, analysis["advice"].take())
}

/// The places where a coder breaks.
fn check_odd_games(desk: &Desk) {
    desk.write("zeros", "0".repeat(3000));
    desk.write("ones", "1".repeat(3000));
    let messages = ["--m 0", "--m 1", "--message zeros", "--message ones"];
    for games in messages.into_iter().chain(["--n 2 --k 1 --m 50", "--n 64 --k 12 --m 999"]) {
        run(desk, &format!("--tests 1 {games}"), &["./solution"]);
    }
}

#[test]
#[ignore = "needs c++"]
fn each_step_of_the_editorial_is_the_one_advised_and_gains_what_was_promised() {
    let (mut score, mut advice) = check_step(&compile(&read("judge/package/kit/starter.cpp")));
    for (change, next) in [
        ("region", "simple"),
        ("coding", "arithmetic"),
        ("bite_sizes", "weighted"),
        ("safety", "safe"),
    ] {
        assert_eq!(advice["change"], change);
        let desk = compile(&read(&format!("examples/{next}.cpp")));
        let after = check_step(&desk);
        assert_kept(&advice, after.0 - score, 10);
        (score, advice) = after;
        check_odd_games(&desk);
    }
    assert_eq!((score, advice), (100.0, Value::Null));
}

#[test]
#[ignore = "needs python3 and c++"]
fn whole_bits_play_alike_in_both_languages() {
    let desk = compile(&read("examples/simple.cpp"));
    let script = format!("{ROOT}/examples/simple.py");
    for games in ["", "--m 0", "--n 2 --k 1 --m 50", "--n 64 --k 12 --m 999 --bot hostile"] {
        run(&desk, &format!("--tests 1 --out cpp {games}"), &["./solution"]);
        run(&desk, &format!("--tests 1 --out py {games}"), &["python3", &script]);
        assert!(desk.read("cpp/test-01.log") == desk.read("py/test-01.log"), "{games}");
    }

    // The hostile bot punishes every blunder, so each game has one if it was lost, and else none.
    let report =
        run(&desk, "--tests 1 --n 9 --k 5 --m 999 --bot hostile --out hostile", &["./solution"]);
    let analysis = desk.succeed("analyse --json hostile").json();
    let blunders = analysis["blunders"].as_array().unwrap();
    assert!(!blunders.is_empty() && blunders.iter().all(|blunder| blunder["decisive"] == true));
    assert_eq!(report["tests"][0]["lost"], blunders.len());
}

#[test]
#[ignore = "needs c++"]
fn a_short_search_is_told_to_play_safely() {
    let desk = compile(&read("examples/safe.cpp").replace("ENDGAME = 28", "ENDGAME = 11"));
    let (score, advice) = check_step(&desk);
    assert_eq!(advice["change"], "safety");
    assert_kept(&advice, 100.0 - score, 10);
}

#[test]
#[ignore = "needs c++"]
fn a_safe_endgame_never_loses() {
    let desk = compile(&read("examples/safe.cpp"));
    for games in ["", "--n 5 --m 3000", "--n 12 --m 30000", "--n 12 --k 3 --m 9000"] {
        run(&desk, &format!("--tests 1 --bot hostile --max-lost 0 {games}"), &["./solution"]);
    }
}
