//! A contest's standings and pages must say of each kind of log what the other commands say.

use std::fs;

use serde_json::Value;

use super::{class, csv, with_puppet};
use crate::opened::agreed;
use crate::page::data;
use crate::support::{Answer, Desk, TINY};

/// Judges the class on one test, and returns the rows of the standings.
fn entries(desk: &Desk, options: &str) -> Vec<Value> {
    let words = format!("contest class --out results --tests 1 --seed 1 --json {options}");
    let answer = Answer::from(with_puppet(desk, &words).output().unwrap());
    assert_eq!(answer.code, Some(0), "{answer:#?}");
    answer.json()["entries"].as_array().unwrap().clone()
}

/// Holds the entry's row, spreadsheet cells and page against its replay, and returns that.
#[track_caller]
fn replay_of(desk: &Desk, entry: &Value) -> Value {
    let name = entry["name"].as_str().unwrap();
    let file = |file| desk.read(&format!("results/entries/{name}/{file}"));
    let (mark, replay) = (&entry["tests"][0], data(&file("replay.html"))["replay"].take());
    for (key, value) in replay["tally"].as_object().unwrap() {
        assert_eq!(&mark[key], value, "{name}: {key}");
    }
    let (verdict, score) = (replay["fault"]["verdict"].as_str().unwrap_or("OK"), &mark["score"]);
    assert_eq!(mark["verdict"], verdict, "{name}");

    let (table, points) = (csv(desk), score.as_f64().unwrap());
    let row = table.lines().find(|row| row.contains(&format!("\"{name}\""))).unwrap();
    assert!(row.ends_with(&format!("\t{verdict}\t{:.0}\t", points * 100.0)), "{row}");
    let page = file("index.html");
    assert!(page.contains(&format!(">{verdict}</b>")) && page.contains(&format!(">{points:.2}<")));
    replay
}

/// Holds the entry against what every other command makes of its test's files.
#[track_caller]
fn assert_agreed(desk: &Desk, entry: &Value, state: &str) {
    let (elsewhere, name) = (Desk::new(), entry["name"].as_str().unwrap());
    for ending in ["log", "secret", "fault", "fault.json"] {
        let file = desk.path(&format!("results/entries/{name}/test-01.{ending}"));
        let _ = fs::copy(file, elsewhere.path(&format!("a.{ending}")));
    }
    let (mut ours, theirs) = (replay_of(desk, entry), agreed(&elsewhere, state));
    ours["heat"].take();
    ours["name"] = theirs["name"].clone();
    assert_eq!(ours, theirs, "{name}");
}

#[test]
fn a_test_is_sound_or_failed_as_everywhere() {
    let desk = class(&[
        ("sound.pup", "solve"),
        ("no move.pup", "exit 3"),
        ("in a game.pup", "echo 2 2; echo 7 7"),
        ("after the games.pup", "echo 1 1; echo 0; exit 3"),
        ("in run 2.pup", "echo 1 1; echo 0"),
    ]);
    for entry in entries(&desk, TINY) {
        assert_agreed(&desk, &entry, if entry["name"] == "sound" { "sound" } else { "failed" });
    }
}

#[test]
fn moves_too_few_for_a_random_message_fail_and_a_chosen_one_keeps_its_score() {
    let zeros = "0".repeat(500);
    let script = format!("echo 1 1; echo 0 | echo {zeros}");
    let desk = class(&[("a.pup", &script)]);
    assert_agreed(&desk, &entries(&desk, "--n 5 --k 2 --m 500")[0], "failed");

    let desk = class(&[("a.pup", &script)]);
    desk.write("zeros", zeros);
    let replay = replay_of(&desk, &entries(&desk, "--n 5 --k 2 --message zeros")[0]);
    assert!(replay["state"] == "sound" && replay["tally"]["score"] != 0.0, "{replay:#}");
}

#[test]
fn our_spys_games_are_a_test_and_no_hidden_message() {
    let desk = class(&[]);
    desk.write("letter", "Meet me at noon.");
    desk.succeed("hide letter -o a.log");
    agreed(&desk, "hidden");
    let bits = desk.succeed("reveal a.log --bits").stdout;
    desk.write("bits", &bits);
    // It is one game, which the spy opens.
    let log = desk.read("a.log");
    let moves: String = log.lines().skip(3).step_by(2).map(|it| format!("echo {it};")).collect();
    desk.write("class/spy.pup", format!("{moves} echo 0 | echo {bits}"));
    assert_agreed(&desk, &entries(&desk, "--message bits")[0], "sound");
}

#[test]
fn a_log_that_is_damaged_later_shows_as_such_and_changes_no_verdict() {
    let desk = class(&[("a.pup", "solve")]);
    let before = entries(&desk, &format!("{TINY} --no-pages"));
    let log = "results/entries/a/attempt-1/test-01.log";
    desk.write(log, desk.read(log) + "oops\n");
    assert_eq!(entries(&desk, TINY), before);
    assert_eq!(data(&desk.read("results/entries/a/replay.html"))["replay"]["state"], "damaged");
}
