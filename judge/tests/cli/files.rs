//! No command loses a file, or lets a file's name drive the terminal.

use std::fs;

use crate::support::Desk;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../solution/tests/fixtures/format-1");

/// A desk with the failed test `test-01`.
fn failed() -> Desk {
    let desk = Desk::with_tables();
    desk.run("--tests 1 --n 2 --k 1 --m 1 --out .", "echo 1 1; echo 0; exit 3");
    desk.write("letter", "Meet me at noon.");
    desk
}

#[test]
fn the_files_beside_a_log_are_inputs_too() {
    let desk = failed();
    let fault = desk.read("test-01.fault");
    fs::hard_link(desk.path("test-01.fault"), desk.path("twin")).unwrap();
    for command in ["replay", "reveal"] {
        for output in ["test-01.fault", "twin", "test-01.secret", "test-01.answer"] {
            let answer = desk.ask(&format!("{command} test-01.log -o {output}"));
            answer.assert_refused(2, "it is an input of this command");
        }
    }
    desk.ask("hide test-01.fault -o test-01.log").assert_refused(2, "it is an input");
    assert_eq!(desk.read("test-01.fault"), fault);
}

#[test]
fn hide_removes_only_the_fault_of_the_log_that_it_replaces() {
    let desk = failed();
    fs::copy(desk.path("test-01.log"), desk.path("test-01.copy")).unwrap();
    for output in ["test-01.txt", "test-01.copy", "test-01"] {
        desk.succeed(&format!("hide letter -o {output}"));
        desk.succeed(&format!("check {output}"));
        desk.ask("check test-01.log").assert_refused(1, "this log's test failed");
    }
    desk.succeed("hide letter -o test-01.log");
    assert!(!desk.path("test-01.fault").exists() && !desk.path("test-01.fault.json").exists());
}

#[test]
fn pipes_refuses_before_it_waits() {
    let desk = Desk::new();
    desk.write("game.fault", "0101");
    desk.ask("pipes --message game.fault").assert_refused(2, "it is an input of this command");
    desk.write("game.log", "old");
    let mut permissions = desk.path("game.log").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("game.log"), permissions).unwrap();
    desk.ask("pipes").assert_refused(2, "game.log: cannot write it: it is read-only");
}

#[test]
fn an_empty_or_unchecked_result_keeps_the_old_file() {
    let desk = failed();
    desk.succeed("hide letter -o log --tables tables");
    let log = desk.read("log");
    let head = |lines| log.split_inclusive('\n').take(lines).collect::<String>();
    for (damaged, option, code) in [
        (head(4), "--partial", 1),
        (head(60), "--partial", 1),
        (log.replace("32 8 128", "32 8 0"), "", 1),
        (log.replace("32 8 128", "32 8 0"), "--partial", 1),
        ("2\n32 8 0\n0\n".to_owned(), "", 2),
    ] {
        desk.write("damaged", damaged);
        let answer = desk.ask(&format!("reveal damaged {option} -o letter"));
        assert_eq!((answer.code, &*desk.read("letter")), (Some(code), "Meet me at noon."));
        assert!(!answer.stderr.contains("whole"), "{answer:#?}");
    }
    desk.write("empty", "");
    desk.ask("hide empty -o log").assert_refused(2, "there is nothing to hide, so log is kept");
    assert_eq!(desk.read("log"), log);
}

#[test]
fn a_log_of_other_tables_gives_no_bytes() {
    let desk = Desk::with_tables();
    desk.write("letter", "Meet me at noon. ".repeat(30));
    for (other, board) in [("own-tables.bin", ""), ("n64-k6.bin", "--n 12")] {
        fs::copy(format!("{STORED}/{other}"), desk.path("other")).unwrap();
        desk.succeed(&format!("hide letter -o whole --tables other {board}"));
        let log = desk.read("whole");
        desk.write("cut", &log[..log.len() / 2]);
        for words in ["whole", "cut", "whole --tables tables"] {
            let answer = desk.ask(&format!("reveal {words} --partial -o start"));
            answer.assert_refused(1, "name its own with --tables");
            assert!(!desk.path("start").exists(), "{other}, {words}");
        }
        let answer = desk.ask("reveal cut --partial --tables other");
        assert!(answer.stdout.len() > 200 && desk.read("letter").starts_with(&answer.stdout));
    }
}

#[test]
fn a_long_log_that_lost_a_line_needs_no_tables_named() {
    let desk = Desk::with_tables();
    desk.write("letter", "Meet me at noon. ".repeat(150));
    desk.succeed("hide letter -o log --tables tables");
    let log = desk.read("log");
    for tenths in 5..9 {
        let mut lines: Vec<_> = log.lines().collect();
        lines.remove(lines.len() * tenths / 10);
        desk.write("damaged", lines.join("\n"));
        let start = desk.judge("reveal damaged --partial").output().unwrap().stdout;
        assert!(start.starts_with(&desk.read("letter").as_bytes()[..200]), "{tenths}");
    }
}

#[test]
#[cfg(unix)]
fn an_escape_in_a_name_or_a_report_is_spelled_out() {
    let desk = failed();
    fs::copy(desk.path("test-01.log"), desk.path("\x1b[2J.log")).unwrap();
    desk.write("\x1b[2J.fault", "RE in run 1, game 9, move 1: another log's");
    desk.write("report", r#"{"tests": [{"verdict": "\u001b[2J"}]}"#);
    desk.write("a.log", "2\n2 1 1\n1\n1 1\n");
    desk.write("a.fault.json", r#"{"verdict":"RE","run":2,"cause":"\u001b[2J","stderr":[]}"#);
    for words in [
        "check \x1b[2J.log",
        "check \x1b[2J.missing",
        "analyse \x1b[2J.log",
        "analyse a.log",
        "replay \x1b[2J.log -o \x1b[2J.html",
        "reveal \x1b[2J.log",
        "hide letter -o \x1b[2J/log",
        "compare report report",
    ] {
        let answer = desk.ask(words);
        let text = answer.stdout + &answer.stderr;
        assert!(text.contains(r"\u{1b}[2J") && !text.contains('\x1b'), "{words:?}: {text:?}");
    }
    // As on a terminal, where clap would pass the argument on.
    let refusal = desk.judge("check a \x1b[2J").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert_eq!((refusal.status.code(), refusal.stderr.contains(&0x1b)), (Some(2), false));
}
