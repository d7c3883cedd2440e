//! The largest Grundy value in an acyclic graph with a given number of edges.
//!
//! - **Result.** The greatest `g` with `g(g + 1)/2` within the edge count.
//! - **Reason.** A value `g` needs vertices of all the values from 0 to `g`, and each has at least
//!   as many edges as its value. A Nim pile of `g` stones has no more.
//! - **Cost.** Constant for the value, and linear for a graph that attains it.
//!
//! ```
//! use chomp_games::games::max_grundy;
//! use chomp_games::{Nimber, retrograde};
//!
//! assert_eq!(max_grundy::solve(7)?, Nimber(3));
//! let graph = max_grundy::witness(7).unwrap();
//! assert_eq!(retrograde::grundy_values(&graph).unwrap()[0], Nimber(3));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use chomp_text::counted;

use crate::error::check_range;
use crate::lesson::{Text, cells};
use crate::{Digraph, MAX_NUMBER, Nimber, Result};

const MAX_WITNESS_EDGES: u64 = 1_000_000;

/// The largest value that so many edges allow.
pub fn solve(edges: u64) -> Result<Nimber> {
    check_range("the edge count", edges, 0..=MAX_NUMBER)?;
    Ok(Nimber(largest_value(edges)))
}

/// An acyclic graph with exactly so many distinct edges, and that value at vertex 0; `None` for
/// more than 10^6 edges.
pub fn witness(edges: u64) -> Option<Digraph> {
    if edges > MAX_WITNESS_EDGES {
        return None;
    }
    let pile = largest_value(edges) as u32 + 1;
    let mut list: Vec<_> =
        (0..pile).flat_map(|from| (from + 1..pile).map(move |to| (from, to))).collect();
    // Spare edges leave one more vertex, which nothing leads to, so no other value changes.
    let spare = edges as u32 - list.len() as u32;
    list.extend((0..spare).map(|to| (pile, to)));
    Some(
        Digraph::new(pile + u32::from(spare > 0), &list).expect("the spare edges are under `pile`"),
    )
}

fn largest_value(edges: u64) -> u64 {
    ((8 * edges + 1).isqrt() - 1) / 2
}

/// Proves the bound for so many edges.
///
/// # Errors
/// As [`solve`].
pub fn explain(text: &mut Text, edges: u64) -> Result<()> {
    let value = solve(edges)?.0;
    let needed = |value: u64| value * (value + 1) / 2;
    text.say(
        "A vertex's Grundy value is the least number that is missing among the values of the \
         vertices it leads to. So a vertex of value g leads to vertices of all the values from 0 to \
         g - 1, and has at least g edges. Each of those has at least as many edges as its own value. \
         That is at least 1 + 2 + ... + g = g(g + 1)/2 different edges.",
    );
    let row = |value: u64| {
        cells![value, needed(value), if needed(value) <= edges { "yes" } else { "no" }]
    };
    text.table(
        cells!["value", "edges needed", format!("within {edges}")],
        (value.saturating_sub(1)..=value + 1).map(row),
    );
    text.say(format!(
        "So no graph with {} has a value above {value}. A Nim pile of {} reaches it: take a vertex \
         for each size from 0 to {value}, with an edge to every smaller size. That uses {}, and any \
         others can start at an extra vertex that nothing leads to.",
        counted(edges, "edge"),
        counted(value, "stone"),
        counted(needed(value), "edge")
    ));
    Ok(())
}
