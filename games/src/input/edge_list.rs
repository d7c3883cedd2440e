//! Plain lists of edges between named vertices.

use chomp_text::TextError;

use super::cells::{Line, Row, Splitter};
use super::columns::Columns;
use super::head::{EdgeListFormat, Head};
use super::names::Names;
use super::{Forest, MAX_EDGES, Source, fault};
use crate::{Digraph, Result, memory};

/// Far more than a row of names and attributes takes.
const MAX_ROW_BYTES: usize = 1 << 16;
const NO_EDGE: &str = "the file holds no edge";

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
    pub fn read<'s>(source: impl Into<Source<'s>>, format: EdgeListFormat) -> Result<Self> {
        read(source.into(), format, None)
    }

    /// Reads edges that, taken without their directions, must form a tree.
    ///
    /// # Errors
    /// As [`Self::read`], and if they form none.
    pub fn read_tree<'s>(source: impl Into<Source<'s>>, format: EdgeListFormat) -> Result<Self> {
        read(source.into(), format, Some(Forest::default()))
    }
}

/// With a `forest`, the edges must form a tree.
fn read(
    mut source: Source,
    format: EdgeListFormat,
    mut forest: Option<Forest>,
) -> Result<EdgeList> {
    let limit = source.memory;
    let mut rest = std::iter::from_fn(|| next_line(&mut source).transpose());
    let Head { lines, mut splitter, header } = Head::read(&mut rest, format)?;
    let (separator, mut lines) = (splitter.separator, lines.into_iter().map(Ok).chain(rest));
    let mut rows = std::iter::from_fn(|| next_row(&mut lines, &mut splitter).transpose());
    let first = rows.next().ok_or_else(|| fault(1, NO_EDGE))??;
    let columns = Columns::new(&first, header, separator, format)?;

    let (mut names, mut edges, mut line) = (Names::new(format.exact_names), Vec::new(), first.line);
    for row in (!columns.has_header()).then(|| Ok(first.clone())).into_iter().chain(rows) {
        let row = row?;
        line = row.line;
        let [from, to] = columns.ends(&row)?;
        let mut vertex = |name| names.vertex(name).map_err(|cause| fault(line, cause));
        let edge = (vertex(from)?, vertex(to)?);
        forest.iter_mut().try_for_each(|forest| forest.join(edge, line))?;
        if edges.len() == MAX_EDGES as usize {
            return Err(fault(line, format!("a graph holds at most {MAX_EDGES} edges")));
        }
        edges.push(edge);
        let bytes = Digraph::bytes(names.count(), edges.len() as u32) + names.bytes;
        memory::check("the graph", bytes + size_of_val(&edges[..]) as u64, limit)?;
    }
    let doubt = columns.doubt_of_first_row(&edges, &names);
    if let Some(cause) = doubt.or_else(|| edges.is_empty().then(|| NO_EDGE.into())) {
        return Err(fault(first.line, cause));
    }
    if let Some(apart) = forest.and_then(|mut it| (0..names.count()).find(|&to| it.root(to) != 0)) {
        let [one, other] = [0, apart].map(|vertex| names.name(vertex));
        let cause = format!("no path joins {one:?} and {other:?}, so the graph is no tree");
        return Err(fault(line, cause));
    }
    Ok(EdgeList { graph: Digraph::new(names.count(), &edges)?, names: names.into_list() })
}

fn next_line(source: &mut Source) -> Result<Option<Line>> {
    let Some((number, text)) = source.next_line()? else { return Ok(None) };
    if text.len() > MAX_ROW_BYTES {
        return Err(fault(number, TextError::LongLine(MAX_ROW_BYTES)));
    }
    Ok(Some(Line { number, text: text.into_owned() }))
}

/// The next row that has anything in it.
fn next_row(
    lines: &mut impl Iterator<Item = Result<Line>>,
    splitter: &mut Splitter,
) -> Result<Option<Row>> {
    while let Some(Line { number, mut text }) = lines.next().transpose()? {
        let mut row = splitter.split(number, &text)?;
        while row.is_none() {
            let more = lines.next().ok_or_else(|| fault(number, "a quote is never closed"))??.text;
            text.extend(["\n", &more]);
            if text.len() > MAX_ROW_BYTES {
                let cause = format!("the row is over {MAX_ROW_BYTES} bytes; is a quote left open?");
                return Err(fault(number, cause));
            } else if more.contains('"') {
                row = splitter.split(number, &text)?;
            }
        }
        if row.as_ref().is_some_and(|row| row.width() > 0) {
            return Ok(row);
        }
    }
    Ok(None)
}
