//! The example solutions in the checkout.

use crate::support::{Answer, Desk};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

#[test]
#[ignore = "needs python3 and c++"]
fn both_examples_play_the_same_games_for_the_documented_score() {
    let desk = Desk::new();
    let mut compiler = desk.command("c++");
    compiler.args(["-std=c++17", "-O2", "-Wall", "-Wextra", "-Werror", "-o", "simple"]);
    assert!(compiler.arg(format!("{EXAMPLES}/simple.cpp")).status().unwrap().success());
    let run = |options: &str, command: &[&str]| {
        let mut judge = desk.judge(&format!("run --json --time-limit 60 {options} --"));
        let answer = Answer::from(judge.args(command).output().unwrap());
        assert_eq!(answer.code, Some(0), "{answer:#?}");
        answer.json()
    };
    assert_eq!(run("", &["./simple"])["score"], 65);
    for games in ["", "--m 0", "--n 2 --k 1 --m 50", "--n 64 --k 12 --m 999 --bot hostile"] {
        run(&format!("--tests 1 --out cpp {games}"), &["./simple"]);
        run(&format!("--tests 1 --out py {games}"), &["python3", &format!("{EXAMPLES}/simple.py")]);
        assert!(desk.read("cpp/test-01.log") == desk.read("py/test-01.log"), "{games}");
    }
}
