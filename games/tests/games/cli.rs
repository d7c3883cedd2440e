use std::io::Read;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_solve-game");

pub fn run<'a>(arguments: impl IntoIterator<Item = &'a str>, stdin: &str) -> Output {
    assert_cmd::Command::new(PROGRAM).args(arguments).write_stdin(stdin).output().unwrap()
}

pub fn text(command: &str, stdin: &str) -> String {
    let output = run(command.split(' '), stdin);
    assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn object(command: &str, stdin: &str) -> Value {
    let object: Value = serde_json::from_str(&text(&format!("{command} --json"), stdin)).unwrap();
    assert!(["winner", "grundy", "move"].iter().all(|key| object.get(key).is_some()), "{command}");
    object
}

#[track_caller]
fn assert_keys(command: &str, stdin: &str, expected: &Value) {
    let object = object(command, stdin);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} of {command}");
    }
}

#[test]
fn the_known_cases_pass() {
    let cases: Vec<Value> =
        include_str!("cases.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    assert!(cases.len() > 100);
    for case in cases {
        let words = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let command = words.filter(|&word| word != "--json").collect::<Vec<_>>().join(" ");
        assert_keys(&command, case["stdin"].as_str().unwrap_or(""), &case["expect"]);
    }
}

#[test]
fn the_other_commands_and_keys_count_from_one() {
    let line = "4 4\n1 2\n2 3\n3 4\n1 4\n";
    for (command, stdin, expected) in [
        ("graph - 1", line, json!({"move": [4], "length": 1, "lengths": [1, 2, 1, 0]})),
        ("graph - 2", line, json!({"winner": "second", "move": [3], "grundy": 0})),
        ("octal 0.77 5", "", json!({"move": [1, 2, 2], "period": 12, "preperiod": 71})),
        ("subtraction 1,3,4 -", "0\n8", json!({"move": [2, 7], "period": 7, "preperiod": 0})),
        ("bench --table 1", "", json!({"period": 34, "preperiod": 52})),
        ("chords --table 1", "", json!({"period": 34, "preperiod": 53})),
        ("matches 3 1e9 --misere", "", json!({"grundy": 1, "move": [1, 999_999_997]})),
        ("staircase 4 2", "", json!({"move": [1, 4], "moves": [[1, 4]]})),
        ("chomp 10 8", "", json!({"grundy": null, "moves": [[6, 5], [9, 4]]})),
        ("rectangles 3 6 2", "", json!({"move": [2, 3, 2, 4]})),
        ("max-grundy 2", "", json!({"vertices": 3, "edges": [[1, 2], [3, 1]]})),
        ("max-grundy 1000001", "", json!({"vertices": null, "edges": null})),
        ("misere-nim 0", "", json!({"winner": "first", "grundy": 1, "move": null})),
        ("halving-nim 999999999999999999", "", json!({"grundy": 999_999_999_999_999_999_u64})),
    ] {
        assert_keys(command, stdin, &expected);
    }
    let boards = &object("chomp 2 3 --all", "")["boards"];
    assert_eq!(boards[5], json!({"width": 2, "height": 3, "moves": [[2, 3]]}));
}

#[test]
fn tables_hold_the_values_from_size_zero() {
    for (command, table) in [
        ("matches 2 --table 4", json!([0, 1, 2, 0, 1])),
        ("misere-nim --table 3", json!([1, 0, 2, 3])),
        ("halving-nim --table 2", json!([0, 1, 2])),
        ("lasker-nim --table 4", json!([0, 1, 2, 4, 3])),
        ("partition-nim --table 8", json!([0, 1, 2, 4, 3, 5, 6, 8, 10])),
        ("bench --table 5", json!([0, 1, 1, 2, 0, 3])),
        ("chords --table 5", json!([0, 0, 1, 1, 2, 0])),
        ("chocolate --table 4", json!([null, 0, 1, 0, 2])),
        ("chocolate --misere --table 4", json!([null, 1, 0, 1, 2])),
        ("octal 0.77 --table 5", json!([0, 1, 2, 3, 1, 4])),
        ("subtraction 2 --table 4", json!([0, 0, 1, 1, 0])),
        ("wythoff --table 2", json!([[0, 1, 2], [1, 2, 0], [2, 0, 1]])),
        ("moore-nim --table 0", json!([[0]])),
        ("ordered-nim --table 1", json!([[0, 1], [null, 0]])),
    ] {
        assert_keys(command, "", &json!({"table": table}));
    }
}

#[test]
fn answers_read_as_sentences() {
    for (command, expected) in [
        ("lasker-nim 1 2 3", "The first player wins: split pile 3 into 1 and 2.\n"),
        ("matches 3 10", "The first player wins: take 2 from pile 1, leaving 8.\n"),
        ("bench 8", "The second player wins.\nThe Grundy value is 0.\n"),
        ("candies 2 2", "The game is a draw. The best first move: eat candy 1.\n"),
        ("wythoff 5 8", "take 1 from pile 1 (leaving 4) and 1 from pile 2 (leaving 7).\n"),
        ("lasker-nim --table 11", "\n10 | 10 12\n"),
    ] {
        let answer = text(command, "");
        assert!(answer.contains(expected), "{command}: {answer}");
    }
}

/// The examples in the help of every game that needs no Python, each as its arguments and its standard input.
pub fn examples() -> Vec<(String, String)> {
    let overview = text("--help", "");
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<&str> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|name| !["help", "completions", "rules"].contains(name))
        .collect();
    assert!(names.len() >= 27, "{names:?}");
    let mut all = Vec::new();
    for name in names {
        let help = text(&format!("{name} --help"), "");
        let (_, examples) = help.split_once("\nExample").unwrap();
        let examples: Vec<_> =
            examples.lines().filter_map(|line| line.split_once("solve-game ")).collect();
        assert!(!examples.is_empty(), "{name}");
        for (pipe, command) in examples {
            assert!(command.starts_with(name), "{command}");
            let stdin = pipe.split('\'').nth(1).unwrap_or("").replace("\\n", "\n");
            all.push((command.into(), stdin));
        }
    }
    all
}

#[test]
fn every_game_has_one_line_of_help_and_examples_that_run() {
    for (command, stdin) in examples() {
        assert!(!text(&command, &stdin).is_empty());
        object(&command, &stdin);
    }
}

#[test]
fn bad_input_gets_exit_code_2_and_its_cause() {
    for (command, stdin, cause) in [
        ("graph - 1", "2 1\n0 1\n", "standard input: line 2: a vertex must be from 1 to 2, not 0"),
        ("graph - 0", "2 0\n", "V must be a vertex from 1 to 2, not 0"),
        ("graph-sum - 1 4294967297", "2 0\n1 0", "V2 must be a vertex from 1 to 1"),
        ("hackenbush no-such-file", "", "cannot open no-such-file"),
        ("bureaucracy - --delay 1000000001", "1 0\n0", "delay must be from 0 to 1000000000"),
        ("lasker-nim 3 -1", "", "item 2 of the list is \"-1\""),
        ("lasker-nim", "", "PILE"),
        ("lasker-nim 1 --table 5", "", "cannot be used with"),
        ("lasker-nim --table 1000001", "", "up to 1000000"),
        ("bench 1000000000000000001", "", "from 0 to 1000000000000000000"),
        ("bench -1", "", "from 0 to"),
        ("matches 0 5", "", "from 1 to"),
        ("wythoff 1 2 3", "", "two piles, not 3"),
        ("wythoff --table 301", "", "from 0 to 300"),
        ("ordered-nim 2 1", "", "1 follows 2 as item 2"),
        ("staircase 4 1 2", "", "2 follows 1 as item 3"),
        ("staircase 0", "", "poisoned cell"),
        ("chomp 0 3", "", "a side must be from 1"),
        ("chomp 19 18 --memory 1GB", "", "GB of memory, but the limit is 1 GB; --memory"),
        ("chomp 3 3 --all --rule cut", "", "--all works only"),
        ("chocolate 1 2", "", "3 values required"),
        ("chocolate 1 2 3 4", "", "3 values required"),
        ("candies 1000000001", "", "from -1000000000 to 1000000000"),
        ("candies-two 1 2 3", "", "two values"),
        ("octal 0.G 1", "", "digits from 0 to 7"),
        ("octal 0.007 --table 1000001", "", "up to 1000000"),
        ("subtraction -1 5", "", "an amount is \"-1\""),
        ("subtraction 1,,2 5", "", "an amount is \"\""),
    ] {
        let output = run(command.split(' '), stdin);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{command}: {message}");
        assert!(message.starts_with("error: "), "{command} began its work: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{command}: {message}");
    }
}

#[test]
fn a_long_run_states_its_memory_and_draws_no_bar_into_a_pipe() {
    for (command, stdin, work) in [
        ("chomp 17 16", "", "Sieving 1166803110 positions"),
        ("graph-sum - 1 1", "2000 0\n1000 0", "Solving 2000000 pairs of vertices"),
        ("octal 0.3F 5 --values 2500", "", "Computing the values of heaps up to at most 2500"),
    ] {
        let output = run(command.split(' '), stdin);
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(notes.starts_with(work) && notes.ends_with(" MB of memory.\n"), "{notes}");
        assert_eq!(notes.lines().count(), 1, "{notes}");
        assert!(output.stdout.starts_with(b"The "), "{command}");
    }
    let notes = run(["graph", "-", "1"], "1000000 10000000").stderr;
    assert!(notes.starts_with(b"Reading 10000000 edges, in about 172 MB of memory.\nerror: "));
}

#[test]
fn a_graph_is_read_from_a_path() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "2 1\n1 2\n").unwrap();
    let output = run(["graph", file.path().to_str().unwrap(), "1"], "");
    assert!(output.stdout.starts_with(b"The first player wins: go to vertex 2."), "{output:?}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for format in [&[][..], &["--json"]] {
        let mut child = std::process::Command::new(PROGRAM)
            .args(["lasker-nim", "--table", "200000"])
            .args(format)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn the_version_and_completions_are_printed() {
    assert_eq!(text("--version", ""), concat!("solve-game ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(text(&format!("completions {shell}"), "").contains("partition-nim"));
    }
}
