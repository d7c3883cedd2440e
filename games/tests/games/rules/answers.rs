//! What `solve-game rules` answers.

use std::ops::RangeInclusive;

use assert_cmd::Command;
use chomp_games::custom::Draw;
use rand::Rng;
use serde_json::{Value, json};

use super::brute_force::RandomGame;
use super::{PROGRAM, assert_keys, object, run, run_with, text};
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
fn the_exam_is_read_straight_off_the_summary() {
    let table = text(run(example("two-piles"), "7 1..69"));
    for line in [
        "The second player wins on their move 1: none.",
        "The second player wins on their move 1 after a bad move: 18..68.",
        "first player wins on their move 2, and cannot force it sooner: 31, 34.",
        "second player wins by their move 2, and cannot force it sooner: 30, 33.",
    ] {
        assert!(table.contains(line), "{table}");
    }
    assert!(!table.contains("period"), "{table}");
    let adds =
        "def moves(a, b): return [(a + 1, b), (a + b, b), (a, b + 1), (a, a + b)] * (a + b < 85)";
    assert_eq!(object(adds, "7 1..77")["lost_after_a_bad_move"][0], 24);
    // Whoever passes 60 loses, which counts as the other's move.
    let bounded = "def moves(n): return [n + 1, 2 * n] * (n < 36)
def ending(n): return 'win' if n > 60 else 'loss'";
    let table = text(run(bounded, "1..35"));
    assert!(table.contains("The first player wins on their move 1: 18..30, 35."), "{table}");
    assert!(table.contains("The second player wins on their move 1: 34."), "{table}");
}

#[test]
#[ignore = "needs Python"]
fn random_games_agree_with_minimax() {
    for mut random in seeded(60) {
        let rules = RandomGame::new(&mut random);
        let Some(truths) = rules.solve() else { continue };
        let (player, side) =
            if rules.moves.len() == 2 { (", *, player", "player - 1") } else { ("", "0") };
        let left = match rules.has_points {
            true => "{'to': m[0], 'points': p} if len(m) == 1 else {'sum': m, 'points': p}",
            false => "m[0] if len(m) == 1 else {'sum': m}",
        };
        let mut source = format!(
            "Win, Loss, Draw = 'win', 'loss', 'tie'
def moves(n{player}): return [{left} for m, p in {:?}[{side}][n]]",
            rules.moves
        );
        if !rules.endings.is_empty() {
            source += &format!("\ndef ending(n{player}): return {:?}[{side}][n]", rules.endings);
        }
        let terms: Vec<_> = rules.start.iter().map(u32::to_string).collect();
        let arguments = terms.join(" + ") + if rules.is_misere { " --misere" } else { "" };
        let truth = truths[&rules.state(rules.start.clone(), 0)];
        let winner = ["first", "second", "draw"][truth.outcome as usize];
        let draw = truth.draw.map(|draw| if draw == Draw::Endless { "endless" } else { "tie" });
        let found = object(&source, &arguments);
        assert_eq!(
            json!([found["winner"], found["grundy"], found["difference"], found["draw"]]),
            json!([winner, truth.value, truth.difference, draw]),
            "{source}\n{arguments}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_sheets_games_have_the_answers_of_their_commands() {
    let candies_two = "
def moves(*row, player):
    if row:
        yield {'to': row[2:], 'points': row[player - 1]}
        yield {'to': row[:-2], 'points': row[player - 3]}";
    let wythoff = "
def moves(a, b):
    steps = [step for k in range(1, a + b + 1) for step in [(k, 0), (0, k), (k, k)]]
    return [(a - x, b - y) for x, y in steps if x <= a and y <= b]";
    let bench =
        "def moves(n): return [{'sum': [max(i - 1, 0), max(n - i - 2, 0)]} for i in range(n)]";
    let built_in = |command: String| -> Value {
        let output = Command::new(PROGRAM).args(command.split(' ')).arg("--json").output();
        text(output.unwrap()).parse().unwrap()
    };
    for mut random in seeded(4) {
        let mut list = |count, range: RangeInclusive<i64>| {
            (0..count).map(|_| random.random_range(range.clone()).to_string()).collect::<Vec<_>>()
        };
        let (row, piles) = (list(10, -1_000_000_000..=1_000_000_000), list(3, 1..=7));
        for (source, command, parts, joint, flag, key) in [
            (&*example("candies"), "candies", &row, " ", "", "difference"),
            (candies_two, "candies-two", &row, " ", "", "difference"),
            (bench, "bench", &piles, " + ", "", "grundy"),
            ("def moves(n): return range(n)", "misere-nim", &piles, " + ", " --misere", "grundy"),
        ] {
            let theirs = built_in(format!("{command} {}", parts.join(" ")));
            let expected = json!({"winner": theirs["winner"], key: theirs[key]});
            assert_keys(source, &(parts.join(joint) + flag), expected);
        }
    }
    let table = &built_in("wythoff --table 12".into())["table"];
    assert_keys(wythoff, "0..12 0..12", json!({"table": table}));
}

#[test]
#[ignore = "needs Python"]
fn a_tie_is_told_from_endless_play() {
    // 0 is a tie and 4 is lost. 2 and 3 can stay as they are, but the cycle of 5 and 6 is no best play.
    let source = "
def moves(n): return [[], [0], [0, 2], [3], [], [0, 6], [4, 5], [2]][n]
def ending(n): return 'loss' if n else 'tie'";
    for (start, line, key) in [
        ("1", "Best play leads to a tie.", "tie"),
        ("5", "Best play leads to a tie.", "tie"),
        ("2", "Best play may end in a tie, or go on for ever.", "tie"),
        ("7", "Best play may end in a tie, or go on for ever.", "tie"),
        ("3", "Best play never ends.", "endless"),
    ] {
        assert_eq!(text(run(source, start)), format!("The game is a draw.\n{line}\n"));
        assert_keys(source, start, json!({"draw": key}));
    }
    assert!(text(run(source, "7 --explain")).contains("drawn, by a tie or by endless play"));
    assert!(text(run(source, "2 --dot")).contains(r"2\ntie or endless"));
    let table = text(run(source, "1..3"));
    let results = table.lines().skip(1).take(3).map(|row| row.trim()[1..].trim());
    assert!(results.eq(["tie", "tie or endless", "draw"]), "{table}");
}

#[test]
#[ignore = "needs Python"]
fn ties_and_different_moves_have_their_known_answers() {
    let noughts = example("noughts");
    assert_keys(&noughts, ".........", json!({"draw": "tie", "grundy": null, "moves": []}));
    assert_keys(
        &noughts,
        "xo.......",
        json!({"moves": [["xo.x....."], ["xo..x...."], ["xo....x.."]]}),
    );
    assert_keys(&noughts, "x........ --misere", json!({"winner": "first"}));
    // Cutcake's values are numbers: a cake of 2 or 3 by n is worth n / 2 - 1 spare moves.
    let cake = "
def moves(a, b, *, player):
    if player == 1:
        return [{'sum': [(a, cut), (a, b - cut)]} for cut in range(1, b)]
    return [{'sum': [(cut, b), (a - cut, b)]} for cut in range(1, a)]";
    let (first, second) = ("first", "second");
    let winners = json!([
        [second, first, first, first, first],
        [second, second, second, first, first],
        [second, second, second, first, first],
        [second, second, second, second, second],
    ]);
    assert_keys(cake, "1..4 1..5", json!({"winners": winners}));
    assert_keys(cake, "2 4 + 2 1", json!({"winner": "second", "grundy": null}));
    // Only the turns that play reaches are asked about, or this pile would grow without end.
    let tug = "def moves(n, *, player): return [n + 1 if player == 1 else n - 2] * (n > 0)";
    assert_keys(tug, "3", json!({"winner": "second", "length": 6}));
}

#[test]
#[ignore = "needs Python"]
fn several_ranges_list_whole_positions() {
    let nim = "
def moves(*piles):
    return [piles[:i] + (k,) + piles[i + 1:] for i, pile in enumerate(piles) for k in range(pile)]";
    let lost: Vec<_> = (0..16).map(|code| [code / 4, code % 4, (code / 4) ^ (code % 4)]).collect();
    assert_keys(nim, "0..3 0..3 0..3", json!({"lost": lost, "guessed_period": null}));
    assert_keys(nim, "1 1..2 3", json!({"lost": [2], "moves": [[[1, 1, 0]], []]}));
    assert_keys(nim, "3 5 7", json!({"moves": [[2, 5, 7], [3, 4, 7], [3, 5, 6]]}));
    let grid = text(run(nim, "1..2 0..2"));
    assert!(grid.contains("  1  W1  L1  W2\n  2  W1  W2  L2\n"), "{grid}");
    assert!(grid.contains("Lost for the player to move: 1 1, 2 2."), "{grid}");
}

#[test]
#[ignore = "needs Python"]
fn a_position_stays_whole_in_a_sentence() {
    assert!(text(run(example("noughts"), "xx.oo....")).contains("wins: leave 'xxxoo....'.\n"));
    for start in 24..34 {
        let reason = text(run(example("two-piles"), &format!("7 {start} --explain")));
        let (_, line) = reason.split_once("Best play goes: ").unwrap();
        assert!(line.trim_end().lines().rev().skip(1).all(|it| it.ends_with(',')), "{reason}");
    }
}

#[test]
#[ignore = "needs Python"]
fn one_parameter_gets_a_list_however_the_next_is_given() {
    for left in ["piles[1:]", "[piles[1:]]", "{'sum': [piles[1:]]}"] {
        let source = format!("def moves(piles):\n if piles + []: yield {left}");
        for (start, length) in [("[[3,4,5]]", 3), ("[[3,4]]", 2), ("[[3]]", 1)] {
            assert_keys(&source, start, json!({"length": length}));
        }
    }
    assert_keys(
        "def moves(piles): return [piles[1:]] * len(piles)",
        "3 4 5",
        json!({"move": [4, 5]}),
    );
}

#[test]
#[ignore = "needs Python"]
fn what_only_looks_like_a_mistake_is_answered() {
    for source in [
        "import functools\n@functools.lru_cache(None)\ndef moves(n): yield from range(n)",
        "import random\ndef moves(n): return random.sample(range(n), n)",
        "seen = {}\ndef moves(n): return seen.setdefault(n, list(range(n)))",
        "def moves(n): return [[k] for k in range(n)] * 2",
        "def ending(n, m): return n == m\ndef moves(n): return [] if ending(n, 0) else range(n)",
        "ending = 0\ndef moves(n, player=1): return range(ending, n)",
    ] {
        assert_keys(source, "40", json!({"grundy": 40, "move": [0]}));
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
    let game = text(run_with(example("candies"), &["1", "5", "2", "--play"], "1 5\n()\n"));
    assert!(game.contains("has 3, and the second 5.") && game.contains("I win."), "{game}");
    let game = text(run_with(example("noughts"), &["xoxxooox.", "--play"], "xoxxoooxx\n"));
    assert!(game.contains("It is a draw."), "{game}");
    let picture = text(run(example("candies"), "1 5 --dot"));
    assert!(picture.contains(r#"1 -> 3 [label=" 5" color=black"#), "{picture}");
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

#[test]
#[ignore = "needs Python"]
fn a_game_with_points_that_has_ended_is_a_tie() {
    let scores = "def moves(n): return [{'to': n - 1, 'points': 1}] * (n > 0)";
    assert_keys(scores, "0", json!({"winner": "draw", "difference": 0, "grundy": null}));
    assert_keys(scores, "0..0", json!({"winners": ["draw"], "lost": []}));
    let ignores = "ROADS = [[], [{'to': 0, 'points': 7}]]
def moves(n): return [road['to'] for road in ROADS[n]]";
    assert_keys(ignores, "1", json!({"winner": "first", "grundy": 1}));
}

#[test]
#[ignore = "needs Python"]
fn moves_may_be_a_built_in() {
    assert_keys("moves = range", "5", json!({"grundy": 5, "move": [0]}));
}
