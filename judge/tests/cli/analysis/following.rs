//! Advice is tested by following it: each step must gain what it promised, up to full marks.

use chomp_spy::{Move, Staircase};
use serde_json::Value;

use super::assert_kept;
use super::players::{Choice, play};
use crate::support::Desk;

/// Says whether a move, with this index in the list of its position, is ever played.
type Habit = fn(&Staircase, Move, usize) -> bool;

const ANYWHERE: Habit = |_, _, _| true;
const TOP_ROW: Habit = |board, bite, _| bite.y + 1 == board.heights()[0];

/// A solution, as the few decisions that its author has made.
#[derive(Clone, Copy)]
struct Pupil {
    habit: Habit,
    largest_bite: usize,
    /// What each cell of a bite multiplies its weight by.
    ratio: f64,
    /// The same for each corner that the bite leaves.
    corner_ratio: f64,
    spends_whole_bits: bool,
    is_safe: bool,
}

/// The editorial's `arithmetic.cpp`.
const PLAIN: Pupil = Pupil {
    habit: ANYWHERE,
    largest_bite: 3,
    ratio: 1.0,
    corner_ratio: 1.0,
    spends_whole_bits: false,
    is_safe: false,
};

impl Pupil {
    fn choices(self, board: &Staircase, safe: &[Choice]) -> Vec<Choice> {
        let listed = board.moves(self.largest_bite).into_iter().enumerate();
        let mut moves: Vec<_> = listed
            .filter_map(|(index, bite)| (self.habit)(board, bite, index).then_some(bite))
            .filter(|&bite| !self.is_safe || safe.iter().any(|it| it.bite == bite))
            .collect();
        if moves.is_empty() {
            moves.push(safe[0].bite);
        }
        if self.spends_whole_bits {
            moves.truncate(1 << moves.len().ilog2());
        }
        let choices = moves.into_iter().map(|bite| Choice::new(board, bite, 1.0));
        let weigh = |it: Choice| {
            let corners = board.play(it.bite).unwrap().heights().chunk_by(u8::eq).count();
            let weight = self.ratio.powi(it.size as _) * self.corner_ratio.powi(corners as _);
            Choice { weight, ..it }
        };
        choices.map(weigh).collect()
    }

    /// Does what the advice says, and no more.
    fn follow(&mut self, advice: &Value) {
        match advice["change"].as_str().unwrap() {
            "region" | "small_bites" => {
                self.habit = ANYWHERE;
                // Weights keep the bites small already.
                if self.ratio == 1.0 {
                    self.largest_bite = 3;
                }
            }
            "coding" => self.spends_whole_bits = false,
            "bite_sizes" => {
                (self.largest_bite, self.ratio) = (12, advice["ratio"].as_f64().unwrap());
                self.spends_whole_bits = false;
            }
            "placement" => self.corner_ratio = 1.5,
            "safety" => self.is_safe = true,
            other => panic!("this pupil cannot follow {other}"),
        }
    }

    fn analyse(self, desk: &Desk) -> Value {
        let games = play(desk, |board, safe, _| self.choices(board, safe));
        desk.write("a.log", games.log(games.bits));
        desk.succeed("analyse --json --tables tables a.log").json()
    }
}

fn score(report: &Value) -> f64 {
    report["logs"][0]["score"].as_f64().unwrap()
}

/// Follows these steps of advice, the first of which must say `words`. Returns the last report.
#[track_caller]
fn follow(mut pupil: Pupil, words: &str, steps: &[&str]) -> Value {
    let desk = Desk::with_tables();
    let mut report = pupil.analyse(&desk);
    let text = desk.succeed("analyse --tables tables a.log").stdout;
    assert!(text.replace('\n', " ").contains(words), "{text}");
    for step in steps {
        let (advice, before) = (report["advice"].take(), score(&report));
        assert_eq!(advice["change"], *step);
        pupil.follow(&advice);
        report = pupil.analyse(&desk);
        assert_kept(&advice, score(&report) - before, 1);
    }
    report
}

#[test]
fn the_starters_habits_lead_to_full_marks() {
    let starter = Pupil { habit: TOP_ROW, largest_bite: 32, spends_whole_bits: true, ..PLAIN };
    let report = follow(starter, "in the top row", &["region", "coding", "bite_sizes", "safety"]);
    assert_eq!((&report["logs"][0]["score"], &report["advice"]), (&10.0.into(), &Value::Null));
}

#[test]
fn exact_coding_in_the_top_row_is_not_charged_to_coding() {
    let pupil = Pupil { habit: TOP_ROW, largest_bite: 32, ..PLAIN };
    super::assert_near(&pupil.analyse(&Desk::with_tables())["waste"]["coding"], 0.0, 3.0);
    follow(pupil, "in the top row", &["region"]);
}

#[test]
fn weights_in_the_last_columns() {
    let habit: Habit = |board, bite, _| usize::from(bite.x) + 4 >= board.heights().len();
    let pupil = Pupil { habit, largest_bite: 12, ratio: 0.55, ..PLAIN };
    follow(pupil, "in the last 4 columns", &["region", "safety"]);
}

#[test]
fn a_few_corners() {
    let habit: Habit = |_, _, index| index < 3;
    follow(Pupil { habit, largest_bite: 1, ..PLAIN }, "at the 3 leftmost corners", &["region"]);
}

#[test]
fn the_start_of_a_list() {
    let habit: Habit = |_, _, index| index < 6;
    follow(Pupil { habit, largest_bite: 4, ..PLAIN }, "the 6 leftmost cells", &["region"]);
}

#[test]
fn whole_bits_cannot_follow_weights_and_are_told_to_shorten_the_list() {
    let pupil = Pupil { largest_bite: 12, spends_whole_bits: true, ..PLAIN };
    follow(pupil, "up to three cells", &["small_bites"]);
}

#[test]
fn flattening_the_edge() {
    let pupil = Pupil { largest_bite: 12, ratio: 0.55, corner_ratio: 0.5, is_safe: true, ..PLAIN };
    follow(pupil, "more corners", &["placement"]);
}

#[test]
fn a_promise_that_an_unseen_habit_may_outdo_says_so() {
    let habit: Habit = |board, _, index| index < 3 || index + 3 >= board.moves(3).len();
    let report = follow(Pupil { habit, ..PLAIN }, "It may gain much more", &[]);
    let freed = PLAIN.analyse(&Desk::with_tables());
    assert!(report["advice"]["points"].as_f64().unwrap() < score(&freed) - score(&report));
}

#[test]
fn a_habit_that_the_fit_cannot_see_is_not_blamed_on_coding_alone() {
    let habit: Habit = |_, bite, _| (bite.x + bite.y) % 2 == 0;
    let pupil = Pupil { habit, largest_bite: 12, ratio: 0.55, ..PLAIN };
    let report = follow(pupil, "or the spy has a habit", &[]);
    let freed = Pupil { habit: ANYWHERE, ..pupil }.analyse(&Desk::with_tables());
    assert_kept(&report["advice"], score(&freed) - score(&report), 1);
}

#[test]
fn safe_play_is_advised_only_where_it_is_known_to_work() {
    let desk = Desk::new();
    for (n, k, is_advised) in [(5, 1, true), (3, 1, false), (5, 20, false)] {
        desk.write("a.log", format!("2\n{n} {k} 8\n2\n1 1\n{n} {n}\n1 1\n"));
        let report = desk.succeed("analyse --json a.log").json();
        assert_eq!(report["advice"]["change"] == "safety", is_advised, "{n} {k}");
    }
}
