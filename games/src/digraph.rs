use crate::Result;
use crate::error::{bail, ensure, too_large};

/// A vertex of a [`Digraph`], counted from 0.
pub type Vertex = u32;

/// A directed graph, which may have loops and repeated edges. It takes 8 bytes a vertex and
/// 8 bytes an edge.
///
/// ```
/// use chomp_games::Digraph;
///
/// let graph = Digraph::new(3, &[(0, 1), (0, 2), (1, 2)])?;
/// assert_eq!(graph.successors(0), [1, 2]);
/// assert_eq!(graph.predecessors(2), [0, 1]);
/// # Ok::<(), chomp_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digraph {
    forward: Adjacency,
    backward: Adjacency,
    /// A name for each vertex. Without them, players number the vertices from 1.
    pub names: Option<Vec<String>>,
}

impl Digraph {
    /// Builds the graph on `0..vertices` with the given `(from, to)` edges.
    ///
    /// # Errors
    /// If an edge names a vertex that the graph lacks, or there are 2^32 edges or more.
    pub fn new(vertices: u32, edges: &[(Vertex, Vertex)]) -> Result<Self> {
        if u32::try_from(edges.len()).is_err() {
            return Err(too_large!("a graph holds at most {} edges", u32::MAX));
        }
        if let Some(edge) = edges.iter().find(|(from, to)| *from.max(to) >= vertices) {
            bail!("edge {edge:?} leaves the vertices 0..{vertices}");
        }
        Ok(Self {
            forward: Adjacency::new(vertices, edges.iter().copied()),
            backward: Adjacency::new(vertices, edges.iter().map(|&(from, to)| (to, from))),
            names: None,
        })
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> u32 {
        (self.forward.starts.len() - 1) as u32
    }

    /// The number of edges.
    pub fn edge_count(&self) -> u32 {
        self.forward.neighbours.len() as u32
    }

    /// Where the edges from `vertex` lead, in the order given. Panics if there is no such vertex.
    pub fn successors(&self, vertex: Vertex) -> &[Vertex] {
        self.forward.of(vertex)
    }

    /// Where the edges to `vertex` start, in the order given. Panics if there is no such vertex.
    pub fn predecessors(&self, vertex: Vertex) -> &[Vertex] {
        self.backward.of(vertex)
    }

    /// The memory that a graph of this size takes.
    pub(crate) fn bytes(vertices: u32, edges: u32) -> u64 {
        8 * (u64::from(vertices) + u64::from(edges))
    }

    pub(crate) fn check_vertex(&self, vertex: Vertex) -> Result<()> {
        let vertices = self.vertex_count();
        ensure!(vertex < vertices, "vertex {vertex} is not among 0..{vertices}");
        Ok(())
    }
}

/// Every vertex's neighbours in one array: those of `v` lie at `starts[v]..starts[v + 1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<Vertex>,
}

impl Adjacency {
    fn new(
        vertices: u32,
        edges: impl DoubleEndedIterator<Item = (Vertex, Vertex)> + Clone,
    ) -> Self {
        let mut starts = vec![0; vertices as usize + 1];
        for (from, _) in edges.clone() {
            starts[from as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each entry now marks its list's end, and moves to the start as the list fills.
        let mut neighbours = vec![0; total as usize];
        for (from, to) in edges.rev() {
            starts[from as usize] -= 1;
            neighbours[starts[from as usize] as usize] = to;
        }
        Self { starts, neighbours }
    }

    fn of(&self, vertex: Vertex) -> &[Vertex] {
        let vertex = vertex as usize;
        &self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}
