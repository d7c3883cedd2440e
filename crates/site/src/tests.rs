//! The jobs, run natively. chomp-page's browser tests drive them as WebAssembly.

use serde_json::{Value, json};

use crate::{Step, answer};

fn ask(request: Value, files: &[&[u8]]) -> (Value, Vec<u8>, Vec<Step>) {
    let files: Vec<_> = files.iter().map(|file| file.to_vec()).collect();
    let mut steps = Vec::new();
    let [reply, file] = answer(request.to_string().as_bytes(), &files, &mut |it, _| steps.push(it));
    steps.dedup();
    (serde_json::from_slice(&reply).unwrap(), file, steps)
}

fn open(log: &[u8], words: &str, data: &str) -> (Value, Vec<u8>, Vec<Step>) {
    ask(json!({"open": {"name": "a.log"}}), &[log, words.as_bytes(), data.as_bytes()])
}

#[test]
fn a_file_comes_back_whole_or_from_a_cut_log_in_part() {
    let file: Vec<u8> = (0..=255).collect();
    let (_, log, steps) = ask(json!("hide"), &[&file]);
    assert_eq!(steps, [Step::Hiding]);
    let (reply, message, steps) = open(&log, "", "");
    assert_eq!((&reply["Ok"]["message"]["isWhole"], &message), (&json!(true), &file));
    assert_eq!(steps, [Step::Reading, Step::Message, Step::Heat, Step::Waste, Step::Blunders]);

    let (reply, start, _) = open(&log[..log.len() / 2], "", "");
    assert_eq!(reply["Ok"]["message"]["isWhole"], false);
    assert!(start.len() > 80 && file.starts_with(&start), "{start:?}");
}

#[test]
fn a_bad_line_is_named_in_both_languages() {
    let (reply, ..) = open(b"2\n\nthree\n", "", "");
    assert_eq!(reply["Err"]["en"], "line 3: expected the three numbers `n k m`, found `three`");
    assert_eq!(reply["Err"]["ru"], "строка 3: нужны три числа `n k m`, а здесь `three`");

    let (reply, ..) = open(b"2\n3 1 1\n1\n1 1\nthe end\n", "", "");
    let replay = &reply["Ok"]["page"]["replay"];
    assert!(replay["damage"]["ru"].as_str().unwrap().starts_with("строка 5: лог продолжается"));
    assert_eq!(replay["tally"], json!({"games": 1, "lost": 1, "bits_per_game": 0.0, "score": 0.0}));
}

#[test]
fn a_fault_counts_only_for_its_own_log() {
    let data =
        r#"{"verdict": "RE", "run": 1, "game": 1, "move": 2, "cause": "died", "stderr": []}"#;
    for (words, data) in [("RE in run 1, game 1, move 2: died", ""), ("", data)] {
        let (own, other) =
            (open(b"2\n3 1 8\n1\n3 3\n", words, data), open(b"2\n3 1 8\n0\n", words, data));
        assert_eq!(own.0["Ok"]["page"]["replay"]["fault"]["cause"], "died");
        assert_eq!(other.0["Ok"]["page"]["replay"]["fault"], Value::Null);
        assert_eq!(other.0["Ok"]["ignoredFault"]["en"], "it is the fault of another log");
    }
}

#[test]
fn the_bot_takes_the_poison_last() {
    let bot = |played: Value| {
        ask(json!({"bot": {"n": 2, "k": "1", "played": played, "seed": 5}}), &[]).0["Ok"].take()
    };
    assert_eq!(bot(json!([[2, 2]]))["moves"], json!([[2, 1], [1, 2]]));
    assert_eq!(bot(json!([[2, 1], [1, 2]])), json!({"moves": [[1, 1]], "choice": [1, 1]}));
}
