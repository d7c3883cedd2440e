//! The solutions are judged before a package is written.

use crate::support::Desk;

#[test]
fn those_that_cannot_be_built_here_are_named() {
    let desk = Desk::new();
    desk.write("mine.kt", "fun main() {}");
    desk.write("mine.py", "pass");
    let answer = desk.package("--format dmoj -o made --solution mine.kt --solution mine.py");
    let skipped = answer.stderr.lines().filter_map(|line| line.split_once(" was not tried: "));
    let names: Vec<_> = skipped.map(|(name, _)| name.trim_start_matches("note: ")).collect();
    let wanted = ["mine.kt", "mine.py", "partial.cpp", "wrong_in_run_1.cpp", "wrong_in_run_2.cpp"];
    assert_eq!(names, wanted);
    assert!(answer.stderr.contains("g++"), "{answer:#?}");
}

/// Under Wine there is no rustc to start.
#[cfg(unix)]
#[test]
fn one_that_falls_short_is_refused() {
    use crate::support::{Answer, SMALL};

    let gives_up = r#"fn main() { println!("0") }"#;
    // It plays no game, and the one bit of this seed happens to be 1.
    let guesses = r#"fn main() {
        let run = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", u8::from(run == "2"));
    }"#;
    for (source, options, cause) in [
        ("fn main() { oops }", SMALL, "it does not compile"),
        (gives_up, SMALL, "test 1 of seed 1 gives it WA in run 1"),
        (guesses, "--m 1 --tests 1", "gives it a score of 1, with 0 bits a game and 0 games lost"),
    ] {
        let desk = Desk::new();
        desk.write("моё.rs", source);
        let words = "package --format icpc -o a/b --seed 1 --jobs 1 --solution моё.rs";
        let mut command = desk.command(&format!("{words} {options}"));
        let answer = Answer::of(command.env("PATH", std::env::var_os("PATH").unwrap()));
        assert_eq!(answer.code, Some(2), "{answer:#?}");
        assert!(answer.stderr.contains("моё.rs must get full marks"), "{answer:#?}");
        assert!(answer.stderr.contains(cause), "{answer:#?}");
        assert!(!desk.path("a").exists());
    }
}
