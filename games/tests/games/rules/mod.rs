//! The user's own rules. The tests that need Python are ignored, and `make test-rules` runs them.

mod answers;
mod brute_force;
mod faults;
mod listed;

use std::process::Output;

use assert_cmd::Command;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_solve-game");

/// Runs `solve-game rules` on a file that holds `source`, in a folder of its own.
fn run_with(source: impl AsRef<[u8]>, arguments: &[&str], stdin: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("игра.py"), source).unwrap();
    let mut command = Command::new(PROGRAM);
    command.current_dir(&folder).args(["rules", "игра.py"]).args(arguments);
    let output = command.write_stdin(stdin).output().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a file was left behind");
    output
}

fn run(source: impl AsRef<[u8]>, arguments: &str) -> Output {
    run_with(source, &arguments.split(' ').collect::<Vec<_>>(), "")
}

#[track_caller]
fn text(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn object(source: impl AsRef<[u8]>, arguments: &str) -> Value {
    text(run(source, &format!("--json {arguments}"))).parse().unwrap()
}

#[track_caller]
fn assert_keys(source: impl AsRef<[u8]>, arguments: &str, expected: Value) {
    let object = object(source, arguments);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} of {arguments}");
    }
}
