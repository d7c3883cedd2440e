//! Plain lists of edges between named vertices.

use chomp_text::TextError;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::cells::{Line, Row, Splitter, is_number, plain_number};
use super::layout::{Columns, EdgeListFormat, Names, read_head, skip_preamble};
use super::{Forest, MAX_EDGES, MAX_VERTICES, Source, fault};
use crate::error::{bail, ensure};
use crate::{Digraph, Result, Vertex, memory};

/// Far more than a row of names and attributes takes.
const MAX_ROW_BYTES: usize = 1 << 16;
const MAX_NAME_LENGTH: usize = 1000;
/// Its place in a hash table, and the allocator's overhead.
const BYTES_PER_NAME: u64 = 64;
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

impl From<EdgeList> for Digraph {
    fn from(EdgeList { mut graph, names }: EdgeList) -> Self {
        graph.names = Some(names);
        graph
    }
}

/// With a `forest`, the edges must form a tree.
fn read(mut source: Source, format: EdgeListFormat, forest: Option<Forest>) -> Result<EdgeList> {
    let limit = source.memory;
    let mut rest = std::iter::from_fn(|| next_line(&mut source).transpose());
    let mut head = read_head(&mut rest, format)?;
    let (mut splitter, above) = skip_preamble(&mut head, format)?;
    let (separator, mut lines) = (splitter.separator, head.into_iter().map(Ok).chain(rest));
    let mut rows = std::iter::from_fn(|| next_row(&mut lines, &mut splitter).transpose());
    let first = rows.next().ok_or_else(|| fault(1, NO_EDGE))??;
    let columns = Columns::new(&first, above, separator, format)?;

    let mut graph = Builder { forest, has_exact_names: format.exact_names, ..Builder::default() };
    let mut line = first.line;
    for row in (!columns.has_header()).then(|| Ok(first.clone())).into_iter().chain(rows) {
        let row = row?;
        line = row.line;
        graph.add(columns.ends(&row)?).map_err(|cause| fault(line, cause))?;
        memory::check("the graph", graph.bytes(), limit)?;
    }
    let Builder { edges, names, forest, .. } = graph;
    let doubt = columns.doubt_of_first_row(&edges, &names);
    if let Some(cause) = doubt.or_else(|| edges.is_empty().then(|| NO_EDGE.into())) {
        return Err(fault(first.line, cause));
    }
    let count = names.len() as u32;
    if let Some(apart) = forest.and_then(|mut forest| (0..count).find(|&to| forest.root(to) != 0)) {
        let (one, other) = (&names[0], &names[apart as usize]);
        let cause = format!("no path joins {one:?} and {other:?}, so the graph is no tree");
        return Err(fault(line, cause));
    }
    Ok(EdgeList { graph: Digraph::new(count, &edges)?, names: names.into_iter().collect() })
}

/// The edges so far, between vertices that are numbered by their names.
#[derive(Default)]
struct Builder {
    edges: Vec<(Vertex, Vertex)>,
    forest: Option<Forest>,
    names: Names,
    has_exact_names: bool,
    /// The plain spelling of each name that has another, with that name's number.
    respelled: FxHashMap<String, usize>,
    bytes_of_names: u64,
}

impl Builder {
    fn add(&mut self, [from, to]: [&str; 2]) -> Result<()> {
        let edge = (self.vertex(from)?, self.vertex(to)?);
        self.forest.iter_mut().try_for_each(|forest| forest.join(edge))?;
        ensure!(self.edges.len() < MAX_EDGES as usize, "a graph holds at most {MAX_EDGES} edges");
        self.edges.push(edge);
        Ok(())
    }

    /// The memory for all this, and for the finished graph.
    fn bytes(&self) -> u64 {
        let graph = Digraph::bytes(self.names.len() as u32, self.edges.len() as u32);
        graph + self.bytes_of_names + size_of_val(&self.edges[..]) as u64
    }

    /// The vertex called `name`, which may be a new one.
    fn vertex(&mut self, name: &str) -> Result<Vertex> {
        if let Some(vertex) = self.names.get_index_of(name) {
            return Ok(vertex as Vertex);
        }
        let (vertex, length) = (self.names.len(), name.chars().count());
        ensure!(vertex < MAX_VERTICES as usize, "a graph holds at most {MAX_VERTICES} vertices");
        ensure!(length <= MAX_NAME_LENGTH, "a name is longer than {MAX_NAME_LENGTH} characters");
        if name.contains(char::REPLACEMENT_CHARACTER) {
            bail!("the name {name:?} is not valid UTF-8; save the file as UTF-8");
        } else if name.contains(char::is_control) {
            bail!("the name {name:?} holds a line break or another control character");
        }
        if !self.has_exact_names {
            let plain = plain_number(name).unwrap_or_else(|| plain_word(name));
            let twin = self.respelled.get(&plain).map(|&twin| &self.names[twin]);
            if let Some(twin) = twin.or_else(|| self.names.get(&plain)) {
                let what = if is_number(name) {
                    "the number's spelling"
                } else if name.to_lowercase() == twin.to_lowercase() {
                    "letter case"
                } else {
                    "how its accents are encoded"
                };
                bail!(
                    "{name:?} differs from the earlier {twin:?} only in {what}; write them alike, \
                     or add --exact-names if they are two vertices"
                );
            } else if plain != name {
                self.bytes_of_names += BYTES_PER_NAME + plain.len() as u64;
                self.respelled.insert(plain, vertex);
            }
        }
        self.bytes_of_names += BYTES_PER_NAME + name.len() as u64;
        self.names.insert(name.into());
        Ok(vertex as Vertex)
    }
}

/// In small letters, each joined with its accent: text from macOS may hold `й` as two characters.
fn plain_word(name: &str) -> String {
    let small = name.to_lowercase();
    if is_nfc(&small) { small } else { small.nfc().collect() }
}

fn next_line(source: &mut Source) -> Result<Option<Line>> {
    let Some((number, text)) = source.next_line()? else { return Ok(None) };
    if text.len() > MAX_ROW_BYTES {
        return Err(fault(number, TextError::LongLine(MAX_ROW_BYTES)));
    }
    Ok(Some(Line { number, text: String::from_utf8_lossy(text).into() }))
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
