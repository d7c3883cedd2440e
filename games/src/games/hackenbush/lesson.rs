//! Hackenbush played and explained.

use chomp_text::counted;

use super::{Rooted, on_stem};
use crate::error::ensure;
use crate::graphs::{MAX_SHOWN, read_vertices};
use crate::lesson::text::listed;
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{NamedGraph, Nimber, Result, Solution, Vertex};

/// The path to the winning cut is told for so many edges.
const MAX_STEPS: usize = 8;

/// A position. A move is the edge to cut, as `(parent, child)`.
#[derive(Clone, Debug)]
pub struct Tree<'g> {
    named: &'g NamedGraph,
    rooted: Rooted,
}

impl<'g> Tree<'g> {
    /// A whole tree.
    ///
    /// # Errors
    /// As [`Rooted::new`].
    pub fn new(named: &'g NamedGraph, root: Vertex) -> Result<Self> {
        Ok(Self { named, rooted: Rooted::new(&named.graph, root)? })
    }

    fn children(&self, vertex: Vertex) -> Vec<Vertex> {
        let links = self.rooted.links().iter();
        links.filter(|&&(parent, _)| parent == vertex).map(|&(_, child)| child).collect()
    }

    fn name(&self, vertex: Vertex) -> Word<'g> {
        self.named.name(vertex)
    }

    /// The value of the edge to `child`, with all that grows on it.
    fn branch(&self, child: Vertex) -> Nimber {
        on_stem(self.rooted.value(child))
    }

    fn is_drawn(&self) -> bool {
        self.rooted.links.len() < MAX_SHOWN as usize
    }

    /// A line for `vertex` and for each vertex under it.
    fn outline(&self, vertex: Vertex, label: &dyn Fn(Vertex) -> String) -> Vec<String> {
        let mut lines = vec![label(vertex)];
        let children = self.children(vertex);
        for &child in &children {
            let below = if Some(&child) == children.last() { "   " } else { "|  " };
            let stems = std::iter::once("+- ").chain(std::iter::repeat(below));
            lines.extend(
                stems.zip(self.outline(child, label)).map(|(stem, line)| format!("{stem}{line}")),
            );
        }
        lines
    }

    fn value_line(&self, vertex: Vertex) -> String {
        let terms: Vec<_> = self
            .children(vertex)
            .into_iter()
            .map(|child| format!("({} + 1)", self.rooted.value(child)))
            .collect();
        let (name, value) = (self.name(vertex), self.rooted.value(vertex));
        match terms.len() {
            1..=6 => format!("{name}: {} = {value}", terms.join(" xor ")),
            _ => format!("{name}: {value}"),
        }
    }

    /// Follows the wanted value from the root down to the edge above `last`.
    fn explain_cut(&self, text: &mut Text, last: Vertex) {
        let mut path = vec![last];
        for &(parent, child) in self.rooted.links().iter().rev() {
            path.extend((path.last() == Some(&child)).then_some(parent));
        }
        path.reverse();
        let (mut wanted, mut lines) = (Nimber::ZERO, Vec::new());
        for (depth, edge) in path.windows(2).enumerate() {
            let (parent, child) = (edge[0], edge[1]);
            let after = self.branch(child) + self.rooted.value(parent) + wanted;
            let step = || {
                let (parent, now, child) =
                    (self.name(parent), self.branch(child), self.name(child));
                format!(
                    "To give {parent} the value {wanted}, the branch to {child} must go from {now} to {after}"
                )
            };
            match depth {
                _ if child == last => lines.push(format!("{}: cut it.", step())),
                ..MAX_STEPS => lines.push(format!("{}.", step())),
                MAX_STEPS => lines.push("...".into()),
                _ => {}
            }
            wanted = Nimber(after.0.saturating_sub(1));
        }
        text.say("The root's value is not 0, so the player to move wins. To find the cut, go down from the root:");
        text.show(lines);
    }
}

impl Playable for Tree<'_> {
    type Move = (Vertex, Vertex);

    fn rules(&self) -> String {
        format!(
            "A move cuts an edge of the tree, and the part without the root, {}, vanishes. Whoever \
             cannot move loses.",
            self.name(self.rooted.root)
        )
    }

    fn play(&mut self, cut @ &(parent, child): &(Vertex, Vertex)) -> Result<()> {
        self.named.graph.check_vertex(parent.max(child))?;
        let (one, other) = (self.name(parent), self.name(child));
        ensure!(self.rooted.links.contains(cut), "the tree has no edge between {one} and {other}");
        self.rooted = self.rooted.cut(child);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.rooted.links().is_empty().then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<(Vertex, Vertex)>> {
        Ok(self.rooted.solve())
    }

    fn fallback(&self) -> (Vertex, Vertex) {
        *self.rooted.links.last().expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        text.say(
            "A branch is an edge with all that grows on it. The branches at a vertex are separate \
             games, so the vertex's Grundy value is the xor of theirs, and a leaf has 0. A branch has \
             the value of its far vertex plus 1: it offers the same moves, each worth 1 more by \
             induction, and one new move, to nothing, which is worth 0.",
        );
        if self.is_drawn() {
            text.show(self.outline(self.rooted.root, &|vertex| self.value_line(vertex)));
        }
        let children = self.children(self.rooted.root);
        if children.len() > 1 {
            text.say("The branches at the root:");
            let label = |index: usize| format!("to {}", self.name(children[index]));
            let values = children.iter().map(|&child| self.branch(child)).collect();
            Sum { noun: "branch", values, label: &label }.tabulate(text, None);
        }
        match self.rooted.solve().winning_move {
            Some((_, child)) => self.explain_cut(text, child),
            None => text.say(
                "The root's value is 0, so the player to move loses. Any cut changes the value, and \
                 the opponent makes it 0 again.",
            ),
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        if self.is_drawn() {
            return text
                .show(self.outline(self.rooted.root, &|vertex| self.name(vertex).to_string()));
        }
        text.say(format!(
            "The tree is too large to draw. It has {}.",
            counted(self.rooted.links.len() as u64, "edge")
        ));
    }

    fn choices(&self) -> String {
        format!(
            "Type the two ends of an edge: {}.",
            listed(self.rooted.links().iter().map(|link| format!("`{}`", self.typed(link))))
        )
    }

    fn read(&self, typed: &str) -> Result<(Vertex, Vertex)> {
        let [one, other] = read_vertices(typed, [self.named; 2], "the two ends of an edge")?;
        Ok(if self.rooted.links.contains(&(other, one)) { (other, one) } else { (one, other) })
    }

    fn spell(&self, &(parent, child): &(Vertex, Vertex)) -> Vec<Word<'_>> {
        vec![self.name(parent), self.name(child)]
    }

    fn describe(&self, &(parent, child): &(Vertex, Vertex)) -> String {
        format!("cut the edge between {} and {}", self.name(parent), self.name(child))
    }
}
