//! Chords of a circle, or Dawson's Kayles.
//!
//! - **Rule.** A move joins two of the points on a circle by a chord that meets no other, not
//!   even at an end.
//! - **Result.** The values are those of the octal game 0.07: period 34, from 53 points on.
//! - **Reason.** A chord uses up two points, and those on its two sides never meet again.
//! - **Cost.** Constant.
//!
//! ```
//! use chomp_games::games::chords;
//!
//! assert_eq!(chords::solve(4)?.winning_move, Some((0, 2)));
//! assert_eq!(chords::solve(5)?.winning_move, None);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::ops::Range;
use std::sync::LazyLock;

use super::rows::{Ends, RowGame, RowMove};
use crate::error::ensure;
use crate::heaps::HeapGame;
use crate::lesson::Text;
use crate::{Result, Solution};

/// Circles of so many points are drawn, and so many circles.
const MAX_DRAWN_POINTS: u64 = 26;
const MAX_DRAWN_CIRCLES: usize = 5;

/// Solves a circle without chords. The move is the two points to join, the lower first.
pub fn solve(points: u64) -> Result<Solution<(u64, u64)>> {
    Ok(GAME.values.solve(&[points])?.map_move(|best| locate(points, &best.parts).into()))
}

/// The game on any number of circles, for [`Rows`](super::rows::Rows).
pub static GAME: RowGame = RowGame {
    values: LazyLock::new(|| HeapGame::octal("0.07", drop).expect("the code is well formed")),
    places: 2,
    nouns: ["circle", "point", "group"],
    rule: "joins two points of a circle by a chord that meets no other, not even at an end",
    preface: "A group is a set of points that can all still be joined. A chord uses up two of \
        them, and the points on its two sides become groups that no longer affect each other.",
    legend: "A circle is drawn cut open, with its chords as arches.",
    syntax: ["the numbers of two points", "the number of a circle and those of two points"],
    free: "points that can be joined",
    locate,
    check,
    split,
    describe: |[from, to]| format!("join points {} and {}", from + 1, to + 1),
    draw,
};

fn locate(_: u64, parts: &[u64]) -> Ends {
    match *parts {
        [between, _] => [0, between + 1],
        _ => [0, 1],
    }
}

fn check(ends: Ends, earlier: Ends) -> Result<()> {
    let [ends, [from, to]] = [ends, earlier].map(|ends| ends.map(|end| end + 1));
    ensure!(
        !ends.contains(&from) && !ends.contains(&to),
        "that shares an end with the chord from {from} to {to}"
    );
    let [one, other] = ends.map(|end| (from..to).contains(&end));
    ensure!(one == other, "that crosses the chord from {from} to {to}");
    Ok(())
}

fn split([from, to]: Ends) -> [Vec<Range<u64>>; 2] {
    let inside = from + 1..to;
    [vec![0..from, to + 1..u64::MAX], vec![inside]]
}

fn draw(text: &mut Text, lengths: &[u64], made: &[RowMove]) -> bool {
    if lengths.len() <= MAX_DRAWN_CIRCLES && lengths.iter().all(|&n| n <= MAX_DRAWN_POINTS) {
        for (row, &points) in lengths.iter().enumerate() {
            let chords = made.iter().filter(|made| made.row == row).map(|made| made.ends);
            let title = (lengths.len() > 1).then(|| format!(" of circle {}", row + 1));
            draw_circle(text, points, chords.collect(), &title.unwrap_or_default());
        }
    }
    false
}

/// The circle is cut open, so that chords which do not cross become nested arches.
fn draw_circle(text: &mut Text, points: u64, mut chords: Vec<Ends>, title: &str) {
    chords.sort_by_key(|[from, to]| to - from);
    let column = |point: u64| 3 * point as usize + 1;
    let mut levels: Vec<Vec<char>> = Vec::new();
    for [from, to] in chords.into_iter().map(|ends| ends.map(column)) {
        let level = levels.iter().take_while(|line| line[from..to].contains(&'+')).count();
        if level == levels.len() {
            levels.push(vec![' '; 3 * points as usize]);
        }
        levels[level][from..to].fill('-');
        for (below, line) in levels[..=level].iter_mut().enumerate() {
            [line[from], line[to]] = [if below == level { '+' } else { '|' }; 2];
        }
    }
    let points: String = (1..=points).map(|point| format!("{point:2} ")).collect();
    text.show(levels.into_iter().rev().map(String::from_iter).chain([points + title]));
}
