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

use crate::{Digraph, Error, Nimber, Result, Solution, Vertex};

const ROOT: Vertex = 0;

/// Solves a tree rooted at vertex 0, whose edges may point either way. The move is the edge to
/// cut, as `(parent, child)`.
///
/// # Errors
/// If the graph is no tree.
pub fn solve(tree: &Digraph) -> Result<Solution<(Vertex, Vertex)>> {
    let links = links_from_root(tree)?;
    let mut values = vec![Nimber::ZERO; links.len() + 1];
    let branch = |values: &[Nimber], child: Vertex| Nimber(values[child as usize].0 + 1);
    for &(parent, child) in links.iter().rev() {
        values[parent as usize] = values[parent as usize] + branch(&values, child);
    }
    Ok(Solution::from_grundy(values[ROOT as usize], || {
        // Climb from the root, always into a branch that can take the wanted change of value.
        let (mut vertex, mut wanted) = (ROOT, Nimber::ZERO);
        for &(parent, child) in &links {
            let now = branch(&values, child);
            let after = now + values[vertex as usize] + wanted;
            if parent == vertex && after < now {
                match after.0.checked_sub(1) {
                    Some(above_stem) => (vertex, wanted) = (child, Nimber(above_stem)),
                    None => return Some((parent, child)),
                }
            }
        }
        None
    }))
}

/// Every edge as `(parent, child)`, each after the edge to its parent.
fn links_from_root(tree: &Digraph) -> Result<Vec<(Vertex, Vertex)>> {
    tree.check_vertex(ROOT)?;
    let mut reached = vec![false; tree.vertex_count() as usize];
    reached[ROOT as usize] = true;
    let mut links = Vec::new();
    let mut stack = vec![ROOT];
    while let Some(parent) = stack.pop() {
        for &child in tree.successors(parent).iter().chain(tree.predecessors(parent)) {
            if !std::mem::replace(&mut reached[child as usize], true) {
                links.push((parent, child));
                stack.push(child);
            }
        }
    }
    if links.len() + 1 != reached.len() || links.len() != tree.edge_count() as usize {
        return Err(Error::Invalid("the graph is no tree: it has a cycle or falls apart".into()));
    }
    Ok(links)
}
