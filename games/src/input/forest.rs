use crate::Vertex;

/// Disjoint sets of vertices, to find the very line at which a tree's file goes wrong.
#[derive(Default)]
pub(super) struct Forest {
    parents: Vec<Vertex>,
}

impl Forest {
    /// Connects two vertices, and says whether they were apart.
    pub fn join(&mut self, one: Vertex, other: Vertex) -> bool {
        self.parents.extend(self.parents.len() as Vertex..=one.max(other));
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    fn root(&mut self, mut vertex: Vertex) -> Vertex {
        while self.parents[vertex as usize] != vertex {
            let grandparent = self.parents[self.parents[vertex as usize] as usize];
            self.parents[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }
}
