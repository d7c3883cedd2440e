//! All that the program prints, pinned in `golden.txt`.
//!
//! Each line `$ ARGUMENTS < INPUT` there is a case, with `;` for a line end in the input. `FILE`
//! stands for a file that holds the input up to a `|`. Each command also runs with `--json` and
//! `--explain`, or, if it has `--play`, with `--second`.
//!
//! After a wanted change, or to fill in a new case, run this test with `UPDATE_EXPECT=1` and read
//! the diff.

use expect_test::expect_file;

use crate::cli::run;

fn transcript(case: &str) -> String {
    let (command, input) = case.split_once(" < ").unwrap_or((case, ""));
    let input = input.replace(';', "\n");
    let (graph, stdin) = input.split_once('|').unwrap_or(("", &input));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, graph).unwrap();
    let path = file.path().to_str().unwrap();
    let printed = |flag: Option<&str>| {
        let words = command.split(' ').chain(flag);
        let output = run(words.map(|word| if word == "FILE" { path } else { word }), stdin);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        match output.status.code().unwrap() {
            0 => text,
            code => format!("{text}[exit code {code}]\n"),
        }
    };
    let plain = printed(None);
    let mut transcript = format!("$ {case}\n{plain}");
    let plays = command.contains("--play");
    for flag in if plays { &["--second"][..] } else { &["--json", "--explain"] } {
        let text = printed(Some(flag));
        transcript += &match text.strip_prefix(&plain) {
            Some("") => format!("[{flag} changes nothing]\n"),
            Some(more) => format!("[{flag} adds]\n{more}"),
            None => format!("[{flag}]\n{text}"),
        };
    }
    transcript + "\n"
}

#[test]
fn the_output_is_as_pinned() {
    let pinned = expect_file!["golden.txt"];
    let printed: String =
        pinned.data().lines().filter_map(|line| line.strip_prefix("$ ")).map(transcript).collect();
    pinned.assert_eq(&printed);
}
