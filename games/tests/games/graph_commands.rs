//! The graph commands' strategies, names and pictures.

use std::process::Output;

use assert_cmd::Command;
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_solve-game");
const LINE: &str = "4 4\n1 2\n2 3\n3 4\n1 4\n";

fn run(command: &str, stdin: &str) -> Output {
    Command::new(PROGRAM).args(command.split(' ')).write_stdin(stdin).output().unwrap()
}

fn text(command: &str, stdin: &str) -> String {
    let output = run(command, stdin);
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_keys(command: &str, stdin: &str, expected: Value) {
    let object: Value = text(&format!("{command} --json"), stdin).parse().unwrap();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} of {command}");
    }
}

#[test]
fn every_vertex_gets_its_move_and_value() {
    let values = [1, 0, 1, 0];
    assert_keys("graph - 1", LINE, json!({"best_moves": [4, 3, 4, null], "grundy_values": values}));
    assert_keys(
        "prolong - 1",
        LINE,
        json!({"best_moves": [2, 3, 4, null], "grundy_values": values}),
    );
    assert!(text("graph - 1", LINE).contains("\n2: second wins, 2 moves; value 0; go to 3\n"));
}

#[test]
fn the_best_move_at_a_draw_keeps_the_draw() {
    for command in ["graph - 1", "prolong - 1"] {
        let expected = json!({"move": null, "best_moves": [2, 1, 4, null], "grundy_values": null});
        assert_keys(command, "4 4\n1 3\n1 2\n2 1\n3 4\n", expected);
    }
}

#[test]
fn answers_use_the_names_of_an_edge_list() {
    let path = "source,target\n0,b\nb,c\n";
    let names = ["0", "b", "c"];
    for (command, expected) in [
        ("graph - b", json!({"names": names, "move": ["c"], "best_moves": ["b", "c", null]})),
        ("prolong - 0", json!({"winner": "second", "move": ["b"]})),
        ("graph-sum - b c", json!({"move": ["c", "c"]})),
        ("hackenbush - --root 0", json!({"grundy": 2, "move": ["0", "b"]})),
        ("hackenbush - --root c", json!({"move": ["c", "b"]})),
        ("hackenbush - --root b", json!({"winner": "second"})),
        ("bureaucracy - --delay 1e3", json!({"names": names, "times": [0, 1000, 2000]})),
    ] {
        assert_keys(&format!("{command} --edges"), path, expected);
    }
    assert!(text("graph - b --edges", path).starts_with("The first player wins: go to vertex c."));
    assert_keys("hackenbush - --edges", "a b", json!({"move": ["a", "b"]}));
    let options = "--edges --columns 3,1 --no-comments --exact-names";
    assert_keys(&format!("graph - c# {options}"), "C# <- c#", json!({"move": ["C#"]}));
}

#[test]
fn a_refusal_says_what_to_do() {
    for (command, stdin, causes) in [
        ("graph - 1", "source,target\n1,2\n", ["line 1 was read as the counts", "--edges"]),
        ("graph - 1", "1 2 {}\n2 3 {}\n", ["line 1 was read as the counts", "--edges"]),
        ("hackenbush -", "1 2\n2 3\n", ["line 1 was read as the counts", "--edges"]),
        ("prolong - 1", "1 2\n2 3\n3 4\n", ["vertices (1) and edges (2)", "--edges"]),
        ("graph - 1 --edges", "a b\n", ["such as \"a\"", "not \"1\""]),
        ("hackenbush - --edges", "a b\nb c\n", ["\"a\" and \"b\" give different", "--root"]),
        ("graph - 1 --dot --json", LINE, ["--dot", "--json"]),
    ] {
        let output = run(command, stdin);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{command}: {message}");
        assert!(causes.iter().all(|cause| message.contains(cause)), "{command}: {message}");
    }
}

#[test]
fn negative_numbers_in_any_spelling_are_no_flags() {
    assert_keys("candies -10^3 -1_000 -1e3", "", json!({"difference": -1000}));
}

#[cfg(target_os = "linux")]
#[test]
fn a_graph_that_outgrows_the_memory_gets_exit_code_2() {
    let output = Command::new("sh")
        .args(["-c", "ulimit -v 30000 && exec \"$0\" graph - 1", PROGRAM])
        .write_stdin("1000000 0")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(output.stderr.starts_with(b"error: out of memory"), "{output:?}");
}

/// The lines of text that Graphviz draws in each vertex, and the ends of its thick edges.
fn drawn(command: &str, stdin: &str) -> Value {
    let picture = Command::new("dot").arg("-Tjson").write_stdin(text(command, stdin)).unwrap();
    assert!(picture.stderr.is_empty(), "{picture:?}");
    let picture: Value = serde_json::from_slice(&picture.stdout).unwrap();
    let items = |list: &Value| list.as_array().unwrap().clone().into_iter();
    let lines = |vertex: Value| -> Value {
        items(&vertex["_ldraw_"]).filter_map(|step| step.get("text").cloned()).collect()
    };
    let thick = items(&picture["edges"]).filter(|edge| edge["penwidth"] == "3");
    json!({
        "vertices": items(&picture["objects"]).map(lines).collect::<Value>(),
        "thick": thick.map(|edge| json!([edge["tail"], edge["head"]])).collect::<Value>(),
    })
}

#[test]
#[ignore = "needs Graphviz"]
fn dot_draws_outcomes_values_and_best_moves() {
    let picture = drawn("graph - 1 --dot", LINE);
    assert_eq!(picture["vertices"][1], json!(["2", "second wins, 2 moves", "value 0"]));
    assert_eq!(picture["thick"], json!([[0, 3], [1, 2], [2, 3]]));
    let picture = drawn("prolong - 1 --dot", "3 4\n1 2\n1 2\n2 1\n1 3\n");
    assert_eq!(picture["vertices"][0], json!(["1", "first wins, for ever"]));
    assert_eq!(picture["thick"], json!([[0, 1], [1, 0]]));
    let picture = drawn("hackenbush - --dot", "4 3\n1 2\n1 3\n4 3\n");
    assert_eq!(picture["vertices"][0], json!(["1", "value 3"]));
    assert_eq!(picture["thick"], json!([[2, 3]]));
}

#[test]
#[ignore = "needs Graphviz"]
fn dot_draws_every_name_as_it_is() {
    let names = ["node", r"\N\l\", "\"]; a -> b [", "<b>x</b>", "&lt; &#65; &", "{a|b}", "Ёж 🦔"];
    let edge = |name: &str| format!("root,\"{}\"\n", name.replace('"', "\"\""));
    let list = names.map(edge).concat();
    for command in ["graph - root --edges --dot", "hackenbush - --edges --dot --root root"] {
        let picture = drawn(command, &list);
        let vertices = picture["vertices"].as_array().unwrap();
        let found: Vec<_> = vertices[1..].iter().map(|lines| lines[0].as_str().unwrap()).collect();
        assert_eq!(found, names);
    }
}
