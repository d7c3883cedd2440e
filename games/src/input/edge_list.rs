//! Plain lists of edges between named vertices.

use std::io::Read;

use super::cells::Separator;
use super::columns::Columns;
use super::forest::Forest;
use super::header::Header;
use super::names::{Names, is_number};
use super::rows::Rows;
use super::{MAX_EDGES, check_memory};
use crate::{Digraph, Error, Result, Vertex};

/// How an edge list is laid out. By default, its first rows decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeListFormat {
    /// By default the one that the header or the first row holds.
    pub separator: Option<Separator>,
    /// Whether a row of titles comes first. By default only known titles make one, such as
    /// `source` and `target`.
    pub header: Option<bool>,
    /// The columns of an edge's start and end, from 0. All else in a row is then ignored. By
    /// default they are the titled ones or the first two, and other columns may hold only numbers.
    pub columns: Option<[usize; 2]>,
    /// Whether `#` and `%` are text even in a list without a header.
    pub no_comments: bool,
    /// Whether `a` and `A`, or `2` and `2.0`, are different vertices rather than an error.
    pub exact_names: bool,
}

/// A graph read from a row for each edge, as SNAP, networkx and spreadsheets write it.
///
/// There are no counts, and any text names a vertex. Vertices are numbered in the order in which
/// they first appear. A list that can be read in two ways is refused, and the error names the
/// option of `solve-game` that settles it. [`EdgeListFormat`] has a field for each.
///
/// ```
/// use chomp_games::input::EdgeList;
///
/// let text = "source,target\n0,\"Rome, Italy\"\n";
/// let list = EdgeList::read(text.as_bytes(), Default::default())?;
/// assert_eq!(list.names, ["0", "Rome, Italy"]);
/// assert_eq!(list.graph.successors(0), [1]);
/// # Ok::<(), chomp_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeList {
    /// The edges.
    pub graph: Digraph,
    /// The name of each vertex.
    pub names: Vec<String>,
}

impl EdgeList {
    /// Reads any graph.
    ///
    /// # Errors
    /// As [every reader](super), and if there is no edge.
    pub fn read(source: impl Read, format: EdgeListFormat) -> Result<Self> {
        Ok(read(source, format, |_, _| None)?.0)
    }

    /// Reads edges that, taken without their directions, must form a tree.
    ///
    /// # Errors
    /// As [`Self::read`], and if they form none.
    pub fn read_tree(source: impl Read, format: EdgeListFormat) -> Result<Self> {
        let mut forest = Forest::default();
        let (list, line) = read(source, format, |from, to| forest.objection(from, to))?;
        let Some(apart) = forest.apart_from_first() else { return Ok(list) };
        let (first, apart) = (&list.names[0], &list.names[apart as usize]);
        let cause = format!("no path joins {first:?} and {apart:?}, so the graph is no tree");
        Err(Error::Input { line, cause })
    }
}

/// The list, and the line of its last edge. `objection` may refuse an edge, with its reason.
fn read(
    source: impl Read,
    format: EdgeListFormat,
    mut objection: impl FnMut(Vertex, Vertex) -> Option<&'static str>,
) -> Result<(EdgeList, u64)> {
    const NO_EDGE: &str = "the file holds no edge";
    let (mut rows, header) = Rows::open(source, format)?;
    if !rows.advance()? {
        return Err(rows.error(NO_EDGE.into()));
    }
    let first_line = rows.line;
    let first_row: Vec<String> = rows.cells.iter().map(String::from).collect();
    let columns = Columns::new(&first_row, first_line, header.as_ref(), format)
        .map_err(|cause| rows.error(cause))?;
    let (mut names, mut edges) = (Names::new(format.exact_names), Vec::new());
    let mut has_row = !columns.has_header || rows.advance()?;
    while has_row {
        let fault = |cause| rows.error(cause);
        let [from, to] = columns.ends(&rows.cells, rows.line).map_err(fault)?;
        let edge = (names.vertex(from).map_err(fault)?, names.vertex(to).map_err(fault)?);
        if let Some(cause) = objection(edge.0, edge.1) {
            return Err(fault(cause.into()));
        }
        if edges.len() == MAX_EDGES as usize {
            return Err(fault(format!("a graph holds at most {MAX_EDGES} edges")));
        }
        edges.push(edge);
        let graph_bytes = Digraph::bytes(names.count(), edges.len() as u32);
        check_memory(names.bytes + graph_bytes + size_of_val(&edges[..]) as u64)?;
        has_row = rows.advance()?;
    }
    let doubt = match &header {
        _ if format.header.is_some() => None,
        Some(header) => doubt_of_header(header, &names, edges.is_empty()),
        None => doubt_of_first_edge(&first_row, &columns, &edges, &names),
    };
    if let Some(cause) = doubt.or_else(|| edges.is_empty().then(|| NO_EDGE.into())) {
        return Err(Error::Input { line: first_line, cause });
    }
    let graph = Digraph::new(names.count(), &edges)?;
    Ok((EdgeList { graph, names: names.into_list() }, rows.line))
}

fn doubt_of_header(header: &Header, names: &Names, is_last_row: bool) -> Option<String> {
    if is_last_row {
        return Some("no edge follows this header; add --no-header if it is an edge itself".into());
    }
    let name = header.skipped_names.iter().find(|name| names.contains(name))?;
    Some(format!(
        "this row may be a header or an edge, since {name:?}, in it or above it, is also a vertex; \
         add --header or --no-header"
    ))
}

fn doubt_of_first_edge(
    row: &[String],
    columns: &Columns,
    edges: &[(Vertex, Vertex)],
    names: &Names,
) -> Option<String> {
    let (&(from, to), others) = edges.split_first().filter(|_| edges.len() > 1)?;
    let stands_apart = others.iter().all(|&(one, other)| one.min(other) > to);
    let (start, end) = (names.name(from), names.name(to));
    let has_weight = columns.has_weight(row);
    if stands_apart && !has_weight && !is_number(start) && !is_number(end) {
        return Some(format!(
            "this row may be a header, since {start:?} and {end:?} occur nowhere else; add \
             --no-header if it is an edge, or else --header, with --columns 2,1 if edges start in \
             the second column"
        ));
    }
    let number = |vertex| names.name(vertex).parse::<usize>().ok();
    let is_counted = |vertex| number(vertex).is_some_and(|it| it > 0 && Some(it) <= number(from));
    if !has_weight
        && number(to) == Some(others.len())
        && others.iter().all(|&(one, other)| is_counted(one) && is_counted(other))
    {
        return Some(
            "this row may be an edge, or may count the vertices and the edges below it; add \
             --no-header if it is an edge, or else leave out --edges"
                .into(),
        );
    }
    // The line of sizes above a square matrix reads as a loop with a weight.
    let counts_others = row.get(2).is_some_and(|cell| cell.parse() == Ok(others.len()));
    (from == to && counts_others).then(|| {
        "this row may be an edge, or may count the rows below it; add --no-header if it is an \
         edge, or else delete it"
            .into()
    })
}
