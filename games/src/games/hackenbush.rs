//! Green Hackenbush on a tree.
//!
//! - **Rule.** A move cuts an edge of a rooted tree, and the part without the root vanishes.
//! - **Result.** A vertex has the xor of (value + 1) over its children.
//! - **Reason.** The branches at a vertex are a sum. A stem under a branch adds one move, to the
//!   empty tree, and so raises every value above it by one.
//! - **Cost.** Linear, at any depth.
//!
//! ```
//! use chomp_games::Digraph;
//! use chomp_games::games::hackenbush;
//!
//! let tree = Digraph::new(4, &[(0, 1), (0, 2), (3, 2)])?;
//! assert_eq!(hackenbush::solve(&tree)?.winning_move, Some((2, 3)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use chomp_text::counted;

use crate::error::ensure;
use crate::graphs::{MAX_SHOWN, read_vertices};
use crate::lesson::text::listed;
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{Digraph, Nimber, Result, Solution, Vertex};

/// The path to the winning cut is told for so many edges.
const MAX_STEPS: usize = 8;

/// Solves a tree rooted at vertex 0, whose edges may point either way. The move is the edge to
/// cut, as `(parent, child)`.
///
/// # Errors
/// If the graph is no tree.
pub fn solve(tree: &Digraph) -> Result<Solution<(Vertex, Vertex)>> {
    Tree::new(tree, 0)?.solve()
}

/// A root that gives Hackenbush on `tree` another winner than vertex 0 does, if there is one.
///
/// # Errors
/// If the graph is no tree.
pub fn rival_root(tree: &Digraph) -> Result<Option<Vertex>> {
    let rooted = Tree::new(tree, 0)?;
    let mut as_root = vec![rooted.value(0); tree.vertex_count() as usize];
    for &(parent, child) in rooted.links() {
        let rest_of_tree = as_root[parent as usize] + rooted.branch(child);
        as_root[child as usize] = rooted.value(child) + on_stem(rest_of_tree);
    }
    let is_lost = |root: Vertex| as_root[root as usize] == Nimber::ZERO;
    Ok((1..tree.vertex_count()).find(|&root| is_lost(root) != is_lost(0)))
}

/// A position. A move is the edge to cut, as `(parent, child)`.
#[derive(Clone, Debug)]
pub struct Tree<'g> {
    graph: &'g Digraph,
    root: Vertex,
    links: Vec<(Vertex, Vertex)>,
    values: Vec<Nimber>,
}

/// An edge on the way to the winning cut. For `parent` to get the value `wanted`, the branch to
/// `child` must get the value `after`.
struct Step {
    parent: Vertex,
    child: Vertex,
    wanted: Nimber,
    after: Nimber,
}

impl<'g> Tree<'g> {
    /// Finds the values in a whole tree, whose edges may point either way.
    ///
    /// # Errors
    /// If the graph is no tree, or lacks the vertex `root`.
    pub fn new(graph: &'g Digraph, root: Vertex) -> Result<Self> {
        Ok(Self::valued(graph, root, links_from_root(graph, root)?))
    }

    fn valued(graph: &'g Digraph, root: Vertex, links: Vec<(Vertex, Vertex)>) -> Self {
        let mut values = vec![Nimber::ZERO; graph.vertex_count() as usize];
        for &(parent, child) in links.iter().rev() {
            values[parent as usize] = values[parent as usize] + on_stem(values[child as usize]);
        }
        Self { graph, root, links, values }
    }

    /// Every edge as `(parent, child)`, each after the edge to its parent.
    pub fn links(&self) -> &[(Vertex, Vertex)] {
        &self.links
    }

    /// The Grundy value of the tree that grows from `vertex`. Panics if there is no such vertex.
    pub fn value(&self, vertex: Vertex) -> Nimber {
        self.values[vertex as usize]
    }

    /// The edge whose cut wins, as `(parent, child)`.
    pub fn winning_cut(&self) -> Option<(Vertex, Vertex)> {
        self.way_to_cut().last().map(|step| (step.parent, step.child))
    }

    /// Climbs from the root, always into a branch that can take the wanted change of value. The way
    /// is empty if the tree is lost.
    fn way_to_cut(&self) -> impl Iterator<Item = Step> {
        let mut goal = Some((self.root, Nimber::ZERO));
        self.links.iter().filter_map(move |&(parent, child)| {
            let (_, wanted) = goal.filter(|&(vertex, _)| vertex == parent)?;
            let after = self.branch(child) + self.value(parent) + wanted;
            (after < self.branch(child)).then(|| {
                goal = after.0.checked_sub(1).map(|above_stem| (child, Nimber(above_stem)));
                Step { parent, child, wanted, after }
            })
        })
    }

    fn children(&self, vertex: Vertex) -> Vec<Vertex> {
        let links = self.links.iter();
        links.filter(|&&(parent, _)| parent == vertex).map(|&(_, child)| child).collect()
    }

    fn name(&self, vertex: Vertex) -> Word<'g> {
        self.graph.name(vertex)
    }

    /// The value of the edge to `child`, with all that grows on it.
    fn branch(&self, child: Vertex) -> Nimber {
        on_stem(self.value(child))
    }

    fn is_drawn(&self) -> bool {
        self.links.len() < MAX_SHOWN as usize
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
        let term = |&child: &Vertex| format!("({} + 1)", self.value(child));
        let terms: Vec<_> = self.children(vertex).iter().map(term).collect();
        let (name, value) = (self.name(vertex), self.value(vertex));
        match terms.len() {
            1..=6 => format!("{name}: {} = {value}", terms.join(" xor ")),
            _ => format!("{name}: {value}"),
        }
    }

    /// Follows the wanted value from the root down to the cut.
    fn explain_cut(&self, text: &mut Text) {
        let mut lines = Vec::new();
        for (depth, Step { parent, child, wanted, after }) in self.way_to_cut().enumerate() {
            let step = || {
                let (parent, now, child) =
                    (self.name(parent), self.branch(child), self.name(child));
                format!(
                    "To give {parent} the value {wanted}, the branch to {child} must go from {now} to {after}"
                )
            };
            match depth {
                _ if after == Nimber::ZERO => lines.push(format!("{}: cut it.", step())),
                ..MAX_STEPS => lines.push(format!("{}.", step())),
                MAX_STEPS => lines.push("...".into()),
                _ => {}
            }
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
            self.name(self.root)
        )
    }

    fn play(&mut self, cut @ &(parent, child): &(Vertex, Vertex)) -> Result<()> {
        self.graph.check_vertex(parent.max(child))?;
        let (one, other) = (self.name(parent), self.name(child));
        ensure!(self.links.contains(cut), "the tree has no edge between {one} and {other}");
        let (mut links, mut is_gone) = (self.links.clone(), vec![false; self.values.len()]);
        links.retain(|&(above, below)| {
            is_gone[below as usize] = below == child || is_gone[above as usize];
            !is_gone[below as usize]
        });
        *self = Self::valued(self.graph, self.root, links);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.links.is_empty().then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<(Vertex, Vertex)>> {
        Ok(Solution::from_grundy(self.value(self.root), || self.winning_cut()))
    }

    fn fallback(&self) -> (Vertex, Vertex) {
        *self.links.last().expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        text.say(
            "A branch is an edge with all that grows on it. The branches at a vertex are separate \
             games, so the vertex's Grundy value is the xor of theirs, and a leaf has 0. A branch has \
             the value of its far vertex plus 1: it offers the same moves, each worth 1 more by \
             induction, and one new move, to nothing, which is worth 0.",
        );
        if self.is_drawn() {
            text.show(self.outline(self.root, &|vertex| self.value_line(vertex)));
        }
        let children = self.children(self.root);
        if children.len() > 1 {
            text.say("The branches at the root:");
            let label = |index: usize| format!("to {}", self.name(children[index]));
            let values = children.iter().map(|&child| self.branch(child)).collect();
            Sum { noun: "branch", values, label: &label }.tabulate(text, None);
        }
        match self.winning_cut() {
            Some(_) => self.explain_cut(text),
            None => text.say(
                "The root's value is 0, so the player to move loses. Any cut changes the value, and \
                 the opponent makes it 0 again.",
            ),
        }
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        if self.is_drawn() {
            return text.show(self.outline(self.root, &|vertex| self.name(vertex).to_string()));
        }
        text.say(format!(
            "The tree is too large to draw. It has {}.",
            counted(self.links.len() as u64, "edge")
        ));
    }

    fn choices(&self) -> String {
        format!(
            "Type the two ends of an edge: {}.",
            listed(self.links.iter().map(|link| format!("`{}`", self.typed(link))))
        )
    }

    fn read(&self, typed: &str) -> Result<(Vertex, Vertex)> {
        let [one, other] = read_vertices(typed, [self.graph; 2], "the two ends of an edge")?;
        Ok(if self.links.contains(&(other, one)) { (other, one) } else { (one, other) })
    }

    fn spell(&self, &(parent, child): &(Vertex, Vertex)) -> Vec<Word<'_>> {
        vec![self.name(parent), self.name(child)]
    }

    fn describe(&self, &(parent, child): &(Vertex, Vertex)) -> String {
        format!("cut the edge between {} and {}", self.name(parent), self.name(child))
    }
}

fn on_stem(value: Nimber) -> Nimber {
    Nimber(value.0 + 1)
}

fn links_from_root(tree: &Digraph, root: Vertex) -> Result<Vec<(Vertex, Vertex)>> {
    tree.check_vertex(root)?;
    let mut reached = vec![false; tree.vertex_count() as usize];
    reached[root as usize] = true;
    let mut links = Vec::new();
    let mut stack = vec![root];
    while let Some(parent) = stack.pop() {
        for &child in tree.successors(parent).iter().chain(tree.predecessors(parent)) {
            if !std::mem::replace(&mut reached[child as usize], true) {
                links.push((parent, child));
                stack.push(child);
            }
        }
    }
    let is_tree = links.len() + 1 == reached.len() && links.len() == tree.edge_count() as usize;
    ensure!(is_tree, "the graph is no tree: it has a cycle or falls apart");
    Ok(links)
}
