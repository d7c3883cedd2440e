//! Bureaucracy: when does each document get signed?
//!
//! - **Rule.** An edge from `u` to `v` says that document `v` needs `u`. A signature takes effect
//!   after a fixed delay. A document is signed as soon as all that it needs have taken effect,
//!   so at time 0 if it needs none, or at a time given for it, if that is earlier.
//! - **Result.** The time of each signature. Documents that wait for each other in a cycle stay
//!   unsigned until one of them is given a time.
//! - **Reason.** This is retrograde analysis with a clock. The delay is fixed, so documents fall
//!   due in the order in which they are released, and a plain queue serves for a heap.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::Digraph;
//! use chomp_games::games::bureaucracy::{self, Signing};
//!
//! let needs = Digraph::new(3, &[(0, 1), (1, 0), (2, 2)])?;
//! let times = bureaucracy::solve(&needs, &[Signing { time: 5, document: 0 }], 1)?;
//! assert_eq!(times, [Some(5), Some(6), None]);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::collections::{HashSet, VecDeque};

use chomp_text::counted;
use indexmap::IndexSet;

use crate::error::{check_range, ensure};
use crate::graphs::MAX_SHOWN;
use crate::lesson::text::listed;
use crate::lesson::{Text, cells};
use crate::{Digraph, MAX_NUMBER, Result, Vertex};

const MAX_DELAY: u64 = 1_000_000_000;

/// A time at which a document is signed, unless it already is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signing {
    /// When.
    pub time: u64,
    /// Which document.
    pub document: Vertex,
}

/// The time at which each document is signed, or `None` for never.
///
/// # Errors
/// If `given` is out of order or names no document, or `delay` is above 10^9.
pub fn solve(needs: &Digraph, given: &[Signing], delay: u64) -> Result<Vec<Option<u64>>> {
    check_range("the delay", delay, 0..=MAX_DELAY)?;
    for signing in given {
        check_range("a time", signing.time, 0..=MAX_NUMBER)?;
        needs.check_vertex(signing.document)?;
    }
    ensure!(given.is_sorted_by_key(|it| it.time), "the signings must be in order of time");

    let documents = 0..needs.vertex_count();
    let mut missing: Vec<u32> =
        documents.clone().map(|document| needs.predecessors(document).len() as u32).collect();
    let mut due: VecDeque<Signing> = documents
        .filter(|&document| missing[document as usize] == 0)
        .map(|document| Signing { time: 0, document })
        .collect();
    let mut given = given.iter().copied().peekable();
    let mut times = vec![None; missing.len()];
    while let Some(Signing { time, document }) = given
        .next_if(|given| due.front().is_none_or(|due| given.time < due.time))
        .or_else(|| due.pop_front())
    {
        if times[document as usize].is_some() {
            continue;
        }
        times[document as usize] = Some(time);
        for &dependent in needs.successors(document) {
            missing[dependent as usize] -= 1;
            if missing[dependent as usize] == 0 {
                due.push_back(Signing { time: time + delay, document: dependent });
            }
        }
    }
    Ok(times)
}

/// Gives each signing its cause.
///
/// # Errors
/// As [`solve`].
pub fn explain(text: &mut Text, graph: &Digraph, given: &[Signing], delay: u64) -> Result<()> {
    let times = solve(graph, given, delay)?;
    text.say(format!(
        "This is retrograde analysis with a clock. Each document counts the signatures that it \
         still needs. A signing lowers the counts of the documents that need it, and one whose count \
         reaches 0 joins a queue, due {} later. The delay is always the same, so the queue stays in \
         order of time. The next signing is the earlier of its front and the next given one.",
        counted(delay, "time unit")
    ));
    let time = |document: Vertex| times[document as usize];
    let is_given: HashSet<_> =
        given.iter().map(|signing| (signing.document, Some(signing.time))).collect();
    let row = |document| {
        let needs = graph.predecessors(document);
        let unsigned: Vec<_> = needs.iter().copied().filter(|&need| time(need).is_none()).collect();
        let because = match (time(document), needs.iter().max_by_key(|&&need| time(need))) {
            (None, _) => format!("it waits for ever for {}", graph.listed(&unsigned)),
            (_, None) => "it needs nothing".into(),
            (time, _) if is_given.contains(&(document, time)) => "that time is given for it".into(),
            (_, Some(&last)) => format!(
                "the last that it needs, {}, is signed at {}",
                graph.name(last),
                listed(time(last))
            ),
        };
        cells![
            time(document).map_or("never".into(), |time| time.to_string()),
            graph.name(document),
            because
        ]
    };
    let mut documents: Vec<Vertex> = (0..graph.vertex_count()).collect();
    documents.sort_by_key(|&document| time(document).unwrap_or(u64::MAX));
    let shown = documents.iter().copied().take(MAX_SHOWN as usize).map(row);
    let more = (documents.len() > MAX_SHOWN as usize).then(|| cells!["..."]);
    text.table(cells!["time", "document", "because"], shown.chain(more));
    if let Some(&stuck) = documents.last().filter(|&&document| time(document).is_none()) {
        let waits_for = |document| {
            graph.predecessors(document).iter().copied().find(|&need| time(need).is_none())
        };
        let mut met = IndexSet::new();
        let mut chain = std::iter::successors(Some(stuck), |&document| waits_for(document));
        let again = chain.find(|&document| !met.insert(document));
        let cycle = met.into_iter().skip_while(|&document| Some(document) != again);
        text.say(format!(
            "What is never signed waits, directly or not, for a cycle that no given signing breaks. \
             In one such cycle, each of these needs the next, and the last needs the first: {}.",
            listed(cycle.map(|document| graph.name(document)))
        ));
    }
    Ok(())
}
