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
