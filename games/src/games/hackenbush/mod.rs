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

mod lesson;

pub use lesson::Tree;

use crate::error::invalid;
use crate::{Digraph, Nimber, Result, Solution, Vertex};

/// Solves a tree rooted at vertex 0, whose edges may point either way. The move is the edge to
/// cut, as `(parent, child)`.
///
/// # Errors
/// If the graph is no tree.
pub fn solve(tree: &Digraph) -> Result<Solution<(Vertex, Vertex)>> {
    Ok(Rooted::new(tree, 0)?.solve())
}

/// A root that gives Hackenbush on `tree` another winner than vertex 0 does, if there is one.
///
/// # Errors
/// If the graph is no tree.
pub fn rival_root(tree: &Digraph) -> Result<Option<Vertex>> {
    let rooted = Rooted::new(tree, 0)?;
    let mut as_root = vec![rooted.value(0); tree.vertex_count() as usize];
    for &(parent, child) in rooted.links() {
        let rest_of_tree = as_root[parent as usize] + on_stem(rooted.value(child));
        as_root[child as usize] = rooted.value(child) + on_stem(rest_of_tree);
    }
    let is_lost = |root: Vertex| as_root[root as usize] == Nimber::ZERO;
    Ok((1..tree.vertex_count()).find(|&root| is_lost(root) != is_lost(0)))
}

/// A tree with any root, and the value of what grows from each vertex.
#[derive(Clone, Debug)]
pub struct Rooted {
    root: Vertex,
    links: Vec<(Vertex, Vertex)>,
    values: Vec<Nimber>,
}

impl Rooted {
    /// Finds the values in a tree whose edges may point either way.
    ///
    /// # Errors
    /// If the graph is no tree, or lacks the vertex `root`.
    pub fn new(tree: &Digraph, root: Vertex) -> Result<Self> {
        Ok(Self::valued(root, links_from_root(tree, root)?, tree.vertex_count() as usize))
    }

    fn valued(root: Vertex, links: Vec<(Vertex, Vertex)>, vertices: usize) -> Self {
        let mut values = vec![Nimber::ZERO; vertices];
        for &(parent, child) in links.iter().rev() {
            values[parent as usize] = values[parent as usize] + on_stem(values[child as usize]);
        }
        Self { root, links, values }
    }

    /// What is left after cutting the edge above `lowest`. The vertices keep their numbers.
    fn cut(&self, lowest: Vertex) -> Self {
        let mut is_gone = vec![false; self.values.len()];
        let mut links = self.links.clone();
        links.retain(|&(parent, child)| {
            is_gone[child as usize] = child == lowest || is_gone[parent as usize];
            !is_gone[child as usize]
        });
        Self::valued(self.root, links, self.values.len())
    }

    /// Every edge as `(parent, child)`, each after the edge to its parent.
    pub fn links(&self) -> &[(Vertex, Vertex)] {
        &self.links
    }

    /// The Grundy value of the tree that grows from `vertex`. Panics if there is no such vertex.
    pub fn value(&self, vertex: Vertex) -> Nimber {
        self.values[vertex as usize]
    }

    /// The result for the whole tree. The move is the edge to cut, as `(parent, child)`.
    pub fn solve(&self) -> Solution<(Vertex, Vertex)> {
        Solution::from_grundy(self.value(self.root), || {
            // Climb from the root, always into a branch that can take the wanted change of value.
            let (mut vertex, mut wanted) = (self.root, Nimber::ZERO);
            for &(parent, child) in &self.links {
                let now = on_stem(self.value(child));
                let after = now + self.value(vertex) + wanted;
                if parent == vertex && after < now {
                    match after.0.checked_sub(1) {
                        Some(above_stem) => (vertex, wanted) = (child, Nimber(above_stem)),
                        None => return Some((parent, child)),
                    }
                }
            }
            None
        })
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
    if links.len() + 1 != reached.len() || links.len() != tree.edge_count() as usize {
        return Err(invalid!("the graph is no tree: it has a cycle or falls apart"));
    }
    Ok(links)
}
