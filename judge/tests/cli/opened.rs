//! Every command and the site's core must agree on each kind of log. `contest/agreement.rs` holds a
//! contest to the same.

use std::fs;

use serde_json::{Value, json};

use crate::page::data;
use crate::support::{Desk, JURY_LOG};

/// The reply of the site's core to `a.log` and the files beside it, and the message that it gives.
fn on_the_site(desk: &Desk) -> (Value, Vec<u8>) {
    let files = ["a.log", "a.fault", "a.fault.json"];
    let files = files.map(|name| fs::read(desk.path(name)).unwrap_or_default());
    let named = |name| desk.path(name).exists().then_some(name);
    let request = json!({"open": {
        "name": "a.log",
        "wordsName": named("a.fault"),
        "dataName": named("a.fault.json"),
        "hasSecret": desk.path("a.secret").exists(),
    }});
    let [reply, file] = chomp_site::answer(request.to_string().as_bytes(), &files, &mut |_, _| {});
    (serde_json::from_slice::<Value>(&reply).unwrap()["Ok"].take(), file)
}

/// Opens `a.log` in every way, and returns the data of its page.
#[track_caller]
pub fn agreed(desk: &Desk, state: &str) -> Value {
    let checked = desk.ask("check a.log --json");
    let analysis = desk.ask("analyse a.log --json").json();
    let mut page = data(&desk.ask("replay a.log -o -").stdout)["replay"].take();
    let (mut site, message) = on_the_site(desk);

    let earns = ["sound", "hidden"].contains(&state);
    assert_eq!(checked.code, Some(i32::from(!earns)), "{checked:#?}");
    assert_eq!(page["tally"]["score"] != 0.0, earns);
    assert_eq!(page["state"], state);
    for report in [&checked.json(), &analysis["logs"][0]] {
        assert_eq!(report["state"], state);
        for (key, value) in page["tally"].as_object().unwrap() {
            assert_eq!(&report[key], value, "{key}");
        }
    }
    assert_eq!(checked.json()["fault"], page["fault"]);
    // The maps are packed differently.
    let site = &mut site["page"]["replay"];
    assert_eq!(site["heat"].take().is_null(), page["heat"].take().is_null());
    assert_eq!(*site, page);
    desk.ask("reveal a.log --partial -o revealed");
    assert_eq!(fs::read(desk.path("revealed")).unwrap_or_default(), message);
    fs::remove_file(desk.path("revealed")).ok();
    page
}

fn hide(bytes: usize) -> (Desk, Vec<u8>) {
    let (desk, letter) = (Desk::new(), b"Meet me at noon.".repeat(bytes / 16));
    desk.write("letter", &letter);
    desk.succeed("hide letter -o a.log");
    (desk, letter)
}

fn without_line(log: &str, index: usize) -> String {
    let mut lines: Vec<_> = log.split_inclusive('\n').collect();
    lines.remove(index);
    lines.concat()
}

#[test]
fn a_solutions_log_is_sound_until_it_is_cut_or_has_a_bad_line() {
    let desk = Desk::new();
    desk.write("a.log", JURY_LOG);
    agreed(&desk, "sound");
    let start: String = JURY_LOG.split_inclusive('\n').take(120).collect();
    desk.write("a.log", &start);
    assert_eq!(agreed(&desk, "damaged")["unfinishedGame"], 3);

    desk.write("a.log", JURY_LOG.replacen(&start, &format!("{start}oops\n"), 1));
    let page = agreed(&desk, "damaged");
    assert_eq!(page["tally"]["games"], 2);
    assert!(page["damage"]["ru"].as_str().unwrap().starts_with("строка 121"));
    for command in ["analyse a.log", "replay a.log -o page"] {
        desk.ask(command).assert_refused(1, "a.log: line 121");
    }
}

#[test]
fn either_fault_file_alone_fails_the_test() {
    for kept in ["fault", "fault.json"] {
        let desk = Desk::new();
        desk.run("--tests 1 --n 2 --k 1 --m 1 --out out", "echo 1 1; echo 0");
        for ending in ["log", kept] {
            let from = desk.path(&format!("out/test-01.{ending}"));
            fs::copy(from, desk.path(&format!("a.{ending}"))).unwrap();
        }
        assert_eq!(agreed(&desk, "failed")["fault"]["run"], 2);

        desk.write("a.log", "2\n2 1 8\n2\n1 1\n");
        assert_eq!(agreed(&desk, "damaged")["fault"], Value::Null);
        assert!(desk.ask("check a.log").stderr.contains(&format!("a.{kept} is ignored")));
    }
}

#[test]
fn a_damaged_fault_file_fails_the_test_and_is_named() {
    for (name, content, why) in [
        ("a.fault.json", r#"{"verdict": "WA", "ru"#, "EOF while parsing a string at line 1"),
        ("a.fault.json", r#"{"verdict": "WA"}"#, "missing field `run`"),
        ("a.fault.json", "", "EOF while parsing a value"),
        ("a.fault", "", "it is empty"),
        ("a.fault", "\r\n", "it is empty"),
    ] {
        let desk = Desk::new();
        desk.write("a.log", JURY_LOG);
        desk.write(name, content);
        let wanted = format!("{name} records a fault, but is damaged ({why}");
        let page = agreed(&desk, "failed");
        assert!(page["fault"]["cause"].as_str().unwrap().starts_with(&wanted), "{}", page["fault"]);
        desk.ask("check a.log").assert_refused(1, &wanted);
        assert!(desk.ask("analyse a.log").stdout.contains(&wanted));
    }
}

#[test]
fn one_fault_file_counts_whatever_the_other_holds() {
    let foreign = "RE in run 1, game 9, move 1: of another log";
    for (spoilt, content) in [("a.fault", foreign), ("a.fault", ""), ("a.fault.json", "{")] {
        let desk = Desk::new();
        desk.run("--tests 1 --n 2 --k 1 --m 1 --out out", "echo 1 1; echo 0");
        for ending in ["log", "fault", "fault.json"] {
            let from = desk.path(&format!("out/test-01.{ending}"));
            fs::copy(from, desk.path(&format!("a.{ending}"))).unwrap();
        }
        desk.write(spoilt, content);
        assert_eq!(agreed(&desk, "failed")["fault"]["run"], 2, "{spoilt}: {content}");
    }
}

#[test]
fn moves_too_few_for_the_message_fail() {
    let desk = Desk::new();
    desk.write("a.log", "2\n5 2 500\n1\n1 1\n");
    agreed(&desk, "failed");
}

#[test]
fn ones_own_message_gets_no_score_or_advice_but_a_judged_test_does() {
    let (desk, _) = hide(320);
    let page = agreed(&desk, "hidden");
    assert!(page["advice"].is_null() && page["waste"].is_null() && !page["carried"].is_null());
    let analysis = desk.succeed("analyse a.log").stdout;
    assert!(analysis.contains("    -  a.log") && analysis.contains("not a test of a solution"));
    assert!(desk.succeed("check a.log").stdout.contains("score        none: these games hide"));
    desk.write("a.secret", "");
    let score = format!("{:.2}", page["tally"]["score"].as_f64().unwrap());
    assert!(desk.succeed("check a.log").stdout.ends_with(&format!("score        {score} / 10\n")));
    assert!(desk.succeed("analyse a.log").stdout.contains(&format!("{score}  a.log")));
    assert!(!agreed(&desk, "sound")["waste"].is_null());
}

#[test]
fn a_hidden_message_that_lost_a_line_is_damaged_even_if_it_stays_legal() {
    let (desk, letter) = hide(400);
    let log = desk.read("a.log");
    let mut still_legal = 0;
    for index in [100, 300, 500, 700, 900] {
        desk.write("a.log", without_line(&log, index));
        let is_legal = chomp_judge::Log::read(desk.read("a.log").as_bytes()).is_ok();
        still_legal += usize::from(is_legal);
        let page = agreed(&desk, "damaged");
        assert!(page["damage"].is_object() && page["advice"].is_null());
        assert!(desk.ask("analyse a.log --json").json()["advice"].is_null());
        assert!(!is_legal || on_the_site(&desk).1.starts_with(&letter[..index / 4]), "{index}");
    }
    assert!(still_legal > 0);
}
