//! The file that is submitted.

use crate::support::{RELEASED, ROOT, assert_fails, stderr};
use assert_cmd::Command;
use std::fs;
use std::path::Path;
use tempfile::tempdir;

/// Run 1's input and output, as they were when this log was made.
fn first_run(log: &str, secret: &str) -> (String, String) {
    let lines: Vec<&str> = log.lines().collect();
    let mut sides = [String::new(), format!("1\n{}\n{secret}", lines[1])];
    let (mut opener, mut mover) = (0, 0);
    for &line in &lines[3..] {
        sides[mover] += &format!("{line}\n");
        opener ^= usize::from(line == "1 1");
        mover = if line == "1 1" { opener } else { 1 - mover };
    }
    let [spy, jury] = sides;
    let side = lines[1].split(' ').next().unwrap();
    (format!("{jury}{side} {side}\n"), spy + "0\n")
}

fn assert_replays_stored_logs(program: &Path) {
    for name in ["n32-k8", "n12-k3", "n3-k2"] {
        let read = |kind| {
            fs::read_to_string(format!("{ROOT}/solution/tests/fixtures/format-1/{name}.{kind}"))
                .unwrap()
        };
        let (log, secret) = (read("log"), read("secret"));
        let (input, moves) = first_run(&log, &secret);
        Command::new(program).write_stdin(input).assert().success().stdout(moves);
        Command::new(program).write_stdin(log).assert().success().stdout(secret);
    }
}

#[test]
fn the_submission_is_small_plain_and_plays_alike_in_every_edition() {
    let folder = tempdir().unwrap();
    let (source, program) = (folder.path().join("solution.rs"), folder.path().join("solution"));
    let mut generator = Command::new(env!("CARGO_BIN_EXE_chomp-generator"));
    generator.args(["bundle", "--tables", RELEASED, "--out"]).arg(&source).assert().success();
    let bytes = fs::read(&source).unwrap();
    assert!(bytes.len() < 50_000 && bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));

    // Without -O, overflow is checked too.
    for flags in [&["-O"][..], &["--edition=2018"], &["--edition=2021"], &["--edition=2024"]] {
        let compiled = Command::new("rustc")
            .args(flags)
            .arg(&source)
            .arg("-o")
            .arg(&program)
            .output()
            .unwrap();
        assert!(compiled.status.success(), "{flags:?}: {}", stderr(&compiled));
        assert_replays_stored_logs(&program);
    }
}

#[test]
fn a_submission_that_is_too_large_names_the_remedies() {
    for remedy in ["Lower endgame_cells (now 27)", "make submit LIMIT="] {
        assert_fails(ROOT, "bundle --tables RELEASED --limit 20000 --out /dev/null", 1, remedy);
    }
}
