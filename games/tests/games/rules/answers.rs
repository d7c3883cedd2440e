//! What `solve-game rules` answers.

use assert_cmd::Command;
use chomp_games::Outcome;
use serde_json::{Value, json};

use super::brute_force::{RandomGame, tidy};
use super::{PROGRAM, assert_keys, run, run_with, text};
use crate::support::seeded;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const ONE_OR_TWO: &str = "def moves(n): return [n - k for k in (1, 2) if k <= n]";
const FLIP: &str = "
def moves(row):
    return [{'sum': [row[:i], row[i + 2:]]} for i in range(len(row)) if row[i:i + 2] == '++']";

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/examples/rules/{name}.py")).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn known_games_have_their_known_answers() {
    let squares = "def moves(n): return [n - k * k for k in range(1, n + 1) if k * k <= n]";
    assert_keys(
        squares,
        "0..44",
        json!({"lost": [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44]}),
    );
    assert_keys(FLIP, "+++++", json!({"winner": "second", "grundy": 0, "move": null}));
    assert_keys(
        FLIP,
        "++++++",
        json!({"grundy": 3, "move": {"sum": ["++", "++"]}, "length": null}),
    );
    let stall = "def moves(n): return [n - 2] * (n >= 2) + [(n + 2) % 8] * (n % 2)";
    let expected = json!({
        "winners": ["second", "draw", "first"], "lengths": [2, null, 3], "table": [0, null, 1],
    });
    assert_keys(stall, "4..6", expected);
    assert_keys(stall, "5 + 6", json!({"winner": "draw", "grundy": null, "move": null}));
    assert_keys(ONE_OR_TWO, "5 + 4", json!({"grundy": 3, "move": {"sum": [4, 4]}}));
    assert_keys(ONE_OR_TWO, "4 --misere", json!({"winner": "second", "length": 3}));
    assert_keys(ONE_OR_TWO, "1e6", json!({"move": [999_999], "length": 666_667}));
    let period = json!({"start": 71, "length": 12, "of": "values"});
    assert_keys(example("skittles"), "0..200", json!({"guessed_period": period}));
}

#[test]
#[ignore = "needs Python"]
fn the_exam_is_read_straight_off_the_table() {
    let table = text(run(example("two-piles"), "7 1..69"));
    assert!(
        table.contains("first player wins on their move 2, and cannot force it sooner: 31, 34.")
    );
    assert!(
        table.contains("second player wins by their move 2, and cannot force it sooner: 30, 33.")
    );
}

#[test]
#[ignore = "needs Python"]
fn random_games_agree_with_brute_force() {
    for mut random in seeded(60) {
        let rules = RandomGame::new(&mut random);
        let Some(truths) = rules.solve() else { continue };
        let source = format!(
            "def moves(n): return [m[0] if len(m) == 1 else {{'sum': m}} for m in {:?}[n]]",
            rules.moves
        );
        let terms: Vec<_> = rules.start.iter().map(u32::to_string).collect();
        let arguments = terms.join(" + ") + if rules.is_misere { " --misere" } else { "" };
        let truth = truths[&tidy(rules.start.clone())];
        let winner = match truth.outcome {
            Outcome::Win => "first",
            Outcome::Loss => "second",
            Outcome::Draw => "draw",
        };
        assert_keys(source, &arguments, json!({"winner": winner, "grundy": truth.value}));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_position_is_the_same_however_it_is_written() {
    for left in ["[n - 1]", "(n - 1,)", "(2 * n - 2) / 2", "{'sum': (n - 1,)}", "n > 1 and n - 1"] {
        let source = format!("def moves(n):\n if n: yield {left}");
        assert_keys(source, "7", json!({"winner": "first", "move": [6], "length": 7}));
    }
    let changes_its_list = "
def moves(cells, turn):
    for i in range(len(cells)):
        if cells[i] == 'x':
            cells[i] = 'o\\n'
            yield [cells, not turn]
            cells[i] = 'x'";
    let expected = json!({"move": [["o\n", "x", "x"], false], "length": 3});
    assert_keys(changes_its_list, "[x,x,x] True", expected);
    let drops_a_pile = "def moves(*piles):\n if not piles: return []\n yield list(piles[1:])";
    for (position, length) in [("1 2", 2), ("[1,2]", 2), ("(1,2)", 2), ("[[1,2]]", 1)] {
        assert_keys(drops_a_pile, position, json!({"length": length}));
    }
    assert!(text(run(drops_a_pile, "1 2 [3,4]")).contains("leave 2 [3, 4]."));
    assert!(text(run(drops_a_pile, "2 [3,4] --misere")).contains("leave [[3, 4]]."));
    assert_keys(ONE_OR_TWO, "[5]", json!({"move": [3]}));
    assert_keys(ONE_OR_TWO, "-- -1..1", json!({"lost": [-1, 0]}));
    let halves = "def moves(n): return [n // 2] * (n > 0)";
    let half = json!({"move": ["18446744073709551616"]});
    assert_keys(halves, "36893488147419103232 --misere", half);
}

#[test]
#[ignore = "needs Python"]
fn a_file_runs_however_it_was_saved_and_whatever_it_prints() {
    let source = "\u{feff}import os\r\n# Камни\r\nos.write(1, b'\\xff\\x1b')\r\ndef moves(слово):\r\n\
                  \tprint('ход', слово * 9999)\r\n\treturn {слово[1:]} - {слово}\r\n\
                  if __name__ == '__main__': input()\r\n";
    let utf16: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [source.as_bytes(), &utf16] {
        assert_keys(saved, "ёжи", json!({"winner": "first", "move": ["жи"]}));
    }
    let printed = String::from_utf8(run(source, "ёжи").stderr).unwrap();
    assert!(printed.contains("ход ёжи") && printed.len() < 3000 && !printed.contains('\x1b'));
}

#[test]
#[ignore = "needs Python"]
fn a_file_imports_its_neighbours_and_none_of_them_hides_a_module_of_ours() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in
        [("positions.py", ONE_OR_TWO), ("game.py", "from positions import *"), ("ast.py", "1 / 0")]
    {
        std::fs::write(folder.path().join(name), source).unwrap();
    }
    let mut command = Command::new(PROGRAM);
    let output = command.current_dir(&folder).args(["rules", "game.py", "3"]).output().unwrap();
    assert!(text(output).starts_with("The second player wins."));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
#[ignore = "needs Python"]
fn a_game_is_played_and_drawn() {
    let game = text(run_with(FLIP, &["++++++", "--play"], "+++++\n++ + ++\n++ -> '' + ''\n"));
    assert!(game.contains("Illegal move") && game.contains("You win!"), "{game}");
    let game = text(run_with(ONE_OR_TWO, &["2", "--play", "--second", "--misere"], "0\n"));
    assert!(game.contains("My move: 1\n") && game.contains("I win."), "{game}");
    let game = text(run_with(ONE_OR_TWO, &["1", "+", "2", "--play", "--second"], "(empty)\n"));
    assert!(game.contains("My move: 2 -> 1\n") && game.contains("Illegal move"), "{game}");
    let picture = text(run(ONE_OR_TWO, "2 --dot --misere"));
    assert!(picture.contains(r#"2 [label="1\nsecond wins, 1 move\nvalue 0""#), "{picture}");
    assert!(picture.contains("1 -> 2 [color=black"), "{picture}");
    let answer: Value = text(run(FLIP, "++++ --explain --json")).parse().unwrap();
    assert!(answer["explanation"].as_str().unwrap().contains("has the value 2"), "{answer}");
}

/// A line `...` in the manual stands for any lines.
#[test]
#[ignore = "needs Python"]
fn the_manual_and_the_help_show_what_the_program_prints() {
    let run = |command: &str| {
        text(Command::new(PROGRAM).current_dir(ROOT).args(command.split(' ')).output().unwrap())
    };
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/rules.md")).unwrap();
    let sessions: Vec<_> = manual.split("\n$ solve-game ").skip(1).collect();
    assert!(sessions.len() > 4);
    for session in sessions {
        let (command, shown) = session.split("\n```").next().unwrap().split_once('\n').unwrap();
        let printed = run(command);
        for piece in shown.split("...\n") {
            assert!(printed.contains(piece.trim_end_matches("...")), "{command}:\n{printed}");
        }
    }
    let help = run("rules --help");
    let examples: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  solve-game ")).collect();
    assert!(
        !examples.is_empty() && examples.into_iter().all(|command| run(command).contains("wins"))
    );
}
