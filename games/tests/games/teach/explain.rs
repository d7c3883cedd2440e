use serde_json::Value;

use crate::cli::{examples, object, text};

fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The result that an explanation ends on, for the player to move: 1, 0 or -1.
pub fn conclusion(explanation: &str) -> i64 {
    let text = in_one_line(explanation).replace("exactly when the player to move loses", "");
    let claims =
        [("to move wins", 1), ("to move loses", -1), ("to move draws", 0), ("game is a draw", 0)];
    let last =
        claims.into_iter().filter_map(|(claim, result)| Some((text.rfind(claim)?, result))).max();
    last.unwrap_or_else(|| panic!("no conclusion in {explanation}")).1
}

#[test]
fn every_example_gets_its_answer_and_then_a_reason_that_agrees() {
    for (command, stdin) in examples().into_iter().filter(|(command, _)| !command.contains("--dot"))
    {
        let explained = format!("{command} --explain");
        let mut answer = object(&explained, &stdin);
        let Some(Value::String(reason)) = answer.as_object_mut().unwrap().remove("explanation")
        else {
            panic!("{command} has no explanation");
        };
        assert_eq!(answer, object(&command, &stdin), "{command}");
        assert_eq!(text(&explained, &stdin), format!("{}\n{reason}\n", text(&command, &stdin)));
        assert!(reason.lines().count() >= 3, "{command}: {reason}");
        if let Some(winner) = answer["winner"].as_str() {
            let named = ["second", "draw", "first"][(conclusion(&reason) + 1) as usize];
            assert_eq!(named, winner, "{command}: {reason}");
        }
    }
}

#[test]
fn the_reason_is_worked_on_the_position() {
    let looping = "4 4\n1 2\n2 1\n1 3\n4 4\n";
    for (command, stdin, parts) in [
        (
            "nim 3 4 5",
            "",
            &["(size 3) 3 011", "(size 5) 5 101 xor 2 010", "3 xor 2 = 1: take 2 from pile 1"][..],
        ),
        ("lasker-nim 3", "", &["3 2, 1, 0, 1+2 0..3 4"]),
        ("bench 1000", "", &["1000 = 82 + 27·34"]),
        ("octal 0.77 2 --misere", "", &["leaving 1 0 take all of pile 1 1 The mex is 2"]),
        ("moore-nim 2 3 4", "", &["ones, modulo 3 121", "ones, modulo 3 000"]),
        ("ordered-nim 1 3 4 7", "", &["3 - 1 2 10", "7 - 4 3 11 xor 1 01"]),
        (
            "wythoff 5 8",
            "",
            &["smaller pile 0 1 3 4 6 8", "difference is 3, whose lost pair is 4 and 7"],
        ),
        (
            "grid-paint 4",
            "",
            &["row 5 - r, column 5 - c", "1 . A . . 2 . . . . 3 . . . . 4 . . B ."],
        ),
        ("rectangles 3 4 2", "", &["1 . A A . 2 . * * . 3 . B B ."]),
        ("chomp 4 4", "", &["column 2, row 2", "4 # 3 B 2 # 1 X # A #"]),
        ("chomp 4 3", "", &["strategy stealing", "3 # # # # 2 # # * # 1 X # # #", "(2, 2) (4, 1)"]),
        ("candies 8 15 3 7", "", &["l=1 8 7 -4 11", "eat candy 4 7 -4 11"]),
        ("graph - 1", looping, &["0 3 lost it has no move 1 1 won it leads to 3", "- 4 drawn"]),
        ("prolong - 1", looping, &["1 won, lasting for ever 2, 3 2", "visits 1, 2, 1, 2"]),
        ("graph-sum - 1 1", "2 1\n1 2\n2 1\n1 2\n", &["1 L2 W1 2 W1 L0", "xor 0 0"]),
        (
            "hackenbush -",
            "4 3\n1 2\n1 3\n3 4\n",
            &["1: (0 + 1) xor (1 + 1) = 3", "to 4 must go from 1 to 0: cut it"],
        ),
        (
            "bureaucracy - --delay 1",
            "3 3\n1 2\n2 1\n3 3\n1\n5 1\n",
            &["6 2 the last that it needs, 1, is signed at 5", "the first: 3."],
        ),
        ("max-grundy 7", "", &["3 6 yes 4 10 no"]),
    ] {
        let reason = in_one_line(&text(&format!("{command} --explain"), stdin));
        parts
            .iter()
            .for_each(|part| assert!(reason.contains(part), "{command} lacks {part:?}: {reason}"));
    }
}

#[test]
fn large_inputs_get_a_short_form() {
    let list: String = (1..=4000).map(|size| format!("{size} ")).collect();
    let ones = "1 ".repeat(4000);
    let edges = |edge: fn(u64) -> String| {
        format!("4000 3999\n{}", (2..=4000).map(edge).collect::<String>())
    };
    let (path, star) = (edges(|to| format!("{} {to}\n", to - 1)), edges(|to| format!("1 {to}\n")));
    let (pair, documents) = (format!("{star}2 1\n1 2\n"), format!("{path}0\n"));
    let mut cases =
        vec![("graph-sum - 1 1", &pair[..]), ("bureaucracy -", &documents), ("staircase -", &ones)];
    for command in [
        "nim -",
        "misere-nim -",
        "partition-nim -",
        "moore-nim -",
        "ordered-nim -",
        "bench -",
        "chords -",
        "octal 0.77 -",
        "candies -",
        "candies-two -",
    ] {
        cases.push((command, &list));
    }
    for command in ["graph - 1", "prolong - 1", "hackenbush -"] {
        cases.extend([(command, &path[..]), (command, &star)]);
    }
    let huge = [
        "nim 1e18 5",
        "matches 1e18 1e18",
        "bench 1e18",
        "wythoff 1e18 7",
        "chocolate 1e18 3 1e17",
        "grid-paint 1e18",
        "rectangles 1e18 1e18 1e18",
        "chomp 1e18 1e18",
        "chomp 2 1e18",
        "chomp 1e18 9 --rule union",
        "chomp 1e18 9 --rule cut",
        "max-grundy 1e18",
    ];
    for (command, stdin) in cases.into_iter().chain(huge.map(|command| (command, ""))) {
        let answer = object(&format!("{command} --explain"), stdin);
        let reason = answer["explanation"].as_str().unwrap();
        let widest = reason.lines().map(|line| line.chars().count()).max().unwrap();
        assert!(reason.lines().count() <= 100 && widest <= 110, "{command}: {reason}");
    }
}
