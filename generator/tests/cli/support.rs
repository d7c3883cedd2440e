use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/released/n32-k8.bin");

/// Runs in `folder` with `words`, where `RELEASED` stands for that file's path.
pub fn generator(folder: impl AsRef<Path>, words: &str) -> Output {
    let words = words.split(' ').map(|word| if word == "RELEASED" { RELEASED } else { word });
    Command::new(env!("CARGO_BIN_EXE_chomp-generator"))
        .args(words)
        .current_dir(folder)
        .output()
        .unwrap()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
pub fn text(folder: impl AsRef<Path>, words: &str) -> String {
    let output = generator(folder, words);
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn json(folder: impl AsRef<Path>, words: &str) -> Value {
    serde_json::from_str(&text(folder, &format!("{words} --json"))).unwrap()
}

#[track_caller]
pub fn assert_fails(folder: impl AsRef<Path>, words: &str, code: i32, wanted: &str) {
    let output = generator(folder, words);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{}", stderr(&output));
    assert!(stderr(&output).contains(wanted), "{}", stderr(&output));
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
