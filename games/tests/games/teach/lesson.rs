//! An explanation taken apart, beside a plain search of the same position.

use std::collections::{BTreeSet, HashMap};

use chomp_games::lesson::{Playable, Text};

use super::rules::{self, Game, Position};

pub type Table = Vec<Vec<String>>;

pub fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

pub fn spaced(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn xor(values: &[u64]) -> u64 {
    values.iter().fold(0, |total, value| total ^ value)
}

/// The set that is written like `0..4, 6`.
pub fn runs(text: &str) -> BTreeSet<u64> {
    let run = |run: Vec<u64>| run.first().map(|&first| first..=run[run.len() - 1]);
    text.split(',').map(numbers).filter_map(run).flatten().collect()
}

/// Grundy values by the rules that the tests state.
pub struct Oracle {
    pub game: Game,
    values: HashMap<Position, u64>,
}

impl Oracle {
    pub fn new(game: Game) -> Self {
        Self { game, values: HashMap::new() }
    }

    pub fn value_of(command: &str) -> u64 {
        let mut oracle = Self::new(rules::parse(command));
        oracle.value(&oracle.game.start.clone())
    }

    pub fn options(&mut self, position: &Position) -> BTreeSet<u64> {
        let moves = (self.game.moves)(position);
        moves.iter().map(|chosen| self.value(&(self.game.apply)(position, chosen))).collect()
    }

    pub fn value(&mut self, position: &Position) -> u64 {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let options = self.options(position);
        let is_won_end = options.is_empty() && (self.game.end)(position) > 0;
        let value = (is_won_end.into()..).find(|value| !options.contains(value)).unwrap();
        self.values.insert(position.clone(), value);
        value
    }
}

pub struct Lesson {
    pub text: String,
    /// The same in one line, with single spaces.
    pub line: String,
}

impl Lesson {
    pub fn new(explain: impl FnOnce(&mut Text) -> chomp_games::Result<()>) -> Self {
        let mut text = Text::default();
        explain(&mut text).unwrap();
        let text = text.to_string();
        Self { line: text.split_whitespace().collect::<Vec<_>>().join(" "), text }
    }

    /// The rows of each table whose heading holds `title`.
    pub fn tables(&self, title: &str) -> Vec<Table> {
        let is_wanted =
            |block: &&str| block.starts_with("  ") && block.lines().next().unwrap().contains(title);
        let cells = |line: &str| {
            line.split("  ")
                .map(str::trim)
                .filter(|cell| !cell.is_empty())
                .map(String::from)
                .collect()
        };
        self.text
            .split("\n\n")
            .filter(is_wanted)
            .map(|block| block.lines().skip(1).map(cells).collect())
            .collect()
    }

    pub fn table(&self, title: &str) -> Table {
        self.tables(title).pop().unwrap_or_else(|| panic!("no {title:?} in\n{}", self.text))
    }

    /// What stands between `from` and the next `to`.
    pub fn between(&self, from: &str, to: &str) -> Option<&str> {
        Some(self.line.split_once(from)?.1.split_once(to)?.0)
    }

    /// The terms of the binary table, whose digits and xor must be right.
    pub fn terms(&self) -> Option<Vec<u64>> {
        let value = |row: &Vec<String>| {
            assert_eq!(u64::from_str_radix(&row[2], 2).ok(), row[1].parse().ok(), "{}", self.text);
            row[1].parse().unwrap()
        };
        let mut terms: Vec<u64> = self.tables("value  binary").pop()?.iter().map(value).collect();
        assert_eq!(terms.pop(), Some(xor(&terms)), "{}", self.text);
        Some(terms)
    }
}

/// Checks what all lessons share: the verdict, the move, and every claim about the whole value.
/// Gives the lesson, and the position after its move.
pub fn check<G: Playable>(
    game: &G,
    oracle: &mut Oracle,
    position: &Position,
) -> (Lesson, Option<Position>) {
    let (lesson, solution) = (Lesson::new(|text| game.explain(text)), game.solve().unwrap());
    let context = format!("{} at {position:?}:\n{}", oracle.game.command, lesson.text);
    let value = oracle.value(position);
    assert_eq!(super::explain::conclusion(&lesson.text) > 0, value > 0, "{context}");
    assert!(solution.grundy.is_none_or(|grundy| grundy.0 == value), "{context}");
    let after: HashMap<String, Position> = (oracle.game.moves)(position)
        .iter()
        .map(|chosen| {
            (
                game.describe(&game.read(&spaced(chosen)).unwrap()),
                (oracle.game.apply)(position, chosen),
            )
        })
        .collect();

    if let Some(step) = lesson.between("goes from ", ":").or(lesson.between("The gap of ", ":")) {
        let [from, again, total, to] = numbers(step)[..] else { panic!("{context}") };
        assert!(from == again && total == value && to == from ^ total && to < from, "{context}");
    }
    for claim in [("The xor is ", ","), ("The mex is ", "."), (") has the value ", " ")] {
        let stated = lesson.between(claim.0, claim.1);
        assert!(stated.is_none_or(|stated| numbers(stated) == [value]), "{context}");
    }
    for row in lesson.tables("value after it").concat().iter().filter(|row| row[0] != "...") {
        assert_eq!(numbers(&row[1]), [oracle.value(&after[&row[0]])], "{context}");
    }
    assert_eq!(
        solution.winning_move.is_some() && !after.is_empty(),
        value > 0 && !after.is_empty()
    );
    let best = solution
        .winning_move
        .filter(|_| !after.is_empty())
        .map(|best| after[&game.describe(&best)].clone());
    assert!(best.as_ref().is_none_or(|best| oracle.value(best) == 0), "{context}");
    (lesson, best)
}

/// The same from the start of `command`.
pub fn check_start(game: &impl Playable, command: &str) -> (Lesson, Option<Position>) {
    let mut oracle = Oracle::new(rules::parse(command));
    let start = oracle.game.start.clone();
    check(game, &mut oracle, &start)
}
