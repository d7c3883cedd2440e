//! A list of edges names no root, which matters only if the winner depends on it.

use crate::games::hackenbush::Rooted;
use crate::{Digraph, Nimber, Result, Vertex};

/// A root that gives Hackenbush on `tree` another winner than vertex 0 does, if there is one.
///
/// # Errors
/// If the graph is no tree.
pub fn rival_root(tree: &Digraph) -> Result<Option<Vertex>> {
    let rooted = Rooted::new(tree, 0)?;
    let on_stem = |value: Nimber| Nimber(value.0 + 1);
    let mut as_root = vec![rooted.value(0); tree.vertex_count() as usize];
    for &(parent, child) in rooted.links() {
        let rest_of_tree = as_root[parent as usize] + on_stem(rooted.value(child));
        as_root[child as usize] = rooted.value(child) + on_stem(rest_of_tree);
    }
    let is_lost = |root: Vertex| as_root[root as usize] == Nimber::ZERO;
    Ok((1..tree.vertex_count()).find(|&root| is_lost(root) != is_lost(0)))
}
