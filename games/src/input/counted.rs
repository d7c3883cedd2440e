//! Texts of whole numbers: graphs that begin with their counts, and plain lists.

use std::fmt;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::RangeInclusive;

use super::{Forest, MAX_EDGES, MAX_VERTICES, Source, fault, starts_comment};
use crate::error::check_range;
use crate::games::bureaucracy::Signing;
use crate::games::graph_sum;
use crate::progress::Meter;
use crate::{Digraph, Error, MAX_NUMBER, Progress, Result, Vertex, memory};

const MAX_SIGNINGS: i64 = 1_000_000;
const MAX_LIST: usize = 1_000_000;
/// Enough of a wrong word to recognise it by.
const MAX_QUOTED: usize = 40;

/// Reads one graph.
pub fn read_graph<'s>(
    source: impl Into<Source<'s>>,
    progress: impl FnMut(Progress),
) -> Result<Digraph> {
    File::read(source.into(), |file| {
        let (vertices, edges) = file.counts()?;
        let graph = file.graph(vertices, &edges, None, progress)?;
        file.end(&edges).map(|()| graph)
    })
}

/// Reads one graph whose edges, taken without their directions, must form a tree.
pub fn read_tree<'s>(source: impl Into<Source<'s>>) -> Result<Digraph> {
    File::read(source.into(), |file| {
        let (vertices, edges @ Promise { count, line, .. }) = file.counts()?;
        let wanted = vertices - 1;
        if count != wanted {
            let what = format!("the edge count of a tree with {vertices} vertices");
            return Err(fault(line, format!("{what} is {wanted}, not {count}")));
        }
        let tree = file.graph(vertices, &edges, Some(Forest::default()), drop)?;
        file.end(&edges).map(|()| tree)
    })
}

/// Reads two graphs, one after the other, within the limits of [`graph_sum::solve`].
pub fn read_graph_pair<'s>(
    source: impl Into<Source<'s>>,
    mut progress: impl FnMut(Progress),
) -> Result<[Digraph; 2]> {
    File::read(source.into(), |file| {
        let (first_vertices, first_edges) = file.counts()?;
        let first = file.graph(first_vertices, &first_edges, None, &mut progress)?;
        let (vertices, edges) = first_edges.suspect(file.counts())?;
        graph_sum::check_size([(first_vertices, first_edges.count), (vertices, edges.count)])
            .map_err(|error| fault(edges.line, error))?;
        let second = first_edges.suspect(file.graph(vertices, &edges, None, progress))?;
        first_edges.suspect(file.end(&edges)).map(|()| [first, second])
    })
}

/// Reads a graph of documents, then a line `q` and `q` lines `time document` in order of time.
/// `q` is at most 10^6.
pub fn read_documents<'s>(
    source: impl Into<Source<'s>>,
    progress: impl FnMut(Progress),
) -> Result<(Digraph, Vec<Signing>)> {
    File::read(source.into(), |file| {
        let (documents, edges) = file.counts()?;
        let needs = file.graph(documents, &edges, None, progress)?;
        let [count] = edges.suspect(file.required_row("a line with the signing count"))?;
        let count =
            edges.suspect(within("the signing count", count, 0..=MAX_SIGNINGS, file.line))?;
        let promise = Promise { count: count as u32, what: "signing", line: file.line };
        let mut latest = 0;
        let given =
            file.section(&promise, "a signing `time document`", |[time, number], line| {
                let time = within("a time", time, 0..=MAX_NUMBER as i64, line)? as u64;
                if time < latest {
                    let cause = format!("times must not decrease, but {time} follows {latest}");
                    return Err(fault(line, cause));
                }
                latest = time;
                Ok(Signing { time, document: vertex(number, documents, line)? })
            })?;
        file.end(&promise).map(|()| (needs, given))
    })
}

/// Reads from 1 to 10^6 numbers within `range`, separated by white space. Commas and no-break
/// spaces are refused, since `1,500` could be one number or two.
pub fn read_list<'s>(
    source: impl Into<Source<'s>>,
    range: RangeInclusive<i64>,
) -> Result<Vec<i64>> {
    let (mut source, mut list) = (source.into(), Vec::new());
    while let Some((line, text)) = source.next_line()? {
        for number in numbers(&text, |blank| blank.is_ascii() && blank.is_whitespace(), line) {
            list.push(within("a number", number?, range.clone(), line)?);
            if list.len() > MAX_LIST {
                return Err(fault(line, format!("a list holds at most {MAX_LIST} numbers")));
            }
        }
    }
    if list.is_empty() { Err(fault(1, "the list is empty")) } else { Ok(list) }
}

/// A number of lines that the file has announced.
struct Promise {
    count: u32,
    what: &'static str,
    line: u64,
}

impl Promise {
    /// A wrong count shows only as nonsense in the next section, so errors there mention it.
    fn suspect<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error {
            Error::Input { line, cause } => fault(line, format!("{cause} (check {self})")),
            other => other,
        })
    }
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} count of {} on line {}", self.what, self.count, self.line)
    }
}

/// The sections of a graph file, each checked line by line.
struct File<'s> {
    source: Source<'s>,
    /// The last line that held a number.
    line: u64,
    /// The memory for the graphs so far: each as a list of edges, and built.
    bytes: u64,
    /// How the first line was taken, once it has been.
    first_line: Option<String>,
}

impl<'s> File<'s> {
    /// Runs `sections` on the text. A file that has no counts shows it only by some later fault,
    /// so every error says what became of the first line.
    fn read<T>(source: Source<'s>, sections: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut file = Self { source, line: 1, bytes: 0, first_line: None };
        sections(&mut file).map_err(|error| match error {
            Error::Input { line, cause } => {
                let itself = || format!("line {line} was read as the counts of vertices and edges");
                fault(line, format!("{cause}; {}", file.first_line.unwrap_or_else(itself)))
            }
            other => other,
        })
    }

    /// The numbers of vertices and of edges.
    fn counts(&mut self) -> Result<(u32, Promise)> {
        let ([vertices, count], line) = (self.required_row("a line `vertices edges`")?, self.line);
        let vertices = within("the vertex count", vertices, 1..=MAX_VERTICES.into(), line)? as u32;
        let count = within("the edge count", count, 0..=MAX_EDGES.into(), line)? as u32;
        self.first_line.get_or_insert(format!(
            "line {line} was read as the counts of vertices ({vertices}) and edges ({count})"
        ));
        Ok((vertices, Promise { count, what: "edge", line }))
    }

    /// Reads the edges. With a `forest`, none may close a cycle.
    fn graph(
        &mut self,
        vertices: u32,
        edges: &Promise,
        mut forest: Option<Forest>,
        progress: impl FnMut(Progress),
    ) -> Result<Digraph> {
        let total = u64::from(edges.count);
        self.bytes += total * size_of::<(Vertex, Vertex)>() as u64;
        self.bytes += Digraph::bytes(vertices, edges.count);
        memory::check("the graph", self.bytes, self.source.memory)?;
        let (mut meter, mut done) = (Meter::start(total, self.bytes, progress), 0);
        let edges = self.section(edges, "an edge `from to`", |[from, to], line| {
            meter.reach(done);
            done += 1;
            let edge = (vertex(from, vertices, line)?, vertex(to, vertices, line)?);
            forest.iter_mut().try_for_each(|forest| forest.join(edge, line)).map(|()| edge)
        })?;
        meter.finish();
        Digraph::new(vertices, &edges)
    }

    /// Checks that nothing follows the `last` section.
    fn end(&mut self, last: &Promise) -> Result<()> {
        match self.next_row::<0>()? {
            Some(_) => Err(fault(self.line, format!("this line is one more than {last} allows"))),
            None => Ok(()),
        }
    }

    /// Reads the promised rows. `convert` is given each with its line.
    fn section<T>(
        &mut self,
        promise: &Promise,
        shape: &str,
        mut convert: impl FnMut([i64; 2], u64) -> Result<T>,
    ) -> Result<Vec<T>> {
        let item = |found| match self.row(shape)? {
            Some(row) => convert(row, self.line),
            None => {
                Err(fault(self.line, format!("the file ends after {found}, short of {promise}")))
            }
        };
        (0..promise.count).map(item).collect()
    }

    fn required_row<const N: usize>(&mut self, shape: &str) -> Result<[i64; N]> {
        let row = self.row(shape)?;
        row.ok_or_else(|| fault(self.line, format!("expected {shape}, but the file ends")))
    }

    /// The next line that is not blank, which must hold exactly `N` numbers.
    fn row<const N: usize>(&mut self, shape: &str) -> Result<Option<[i64; N]>> {
        let amount = match self.next_row()? {
            Some((_, count)) if count < N => "few",
            Some((_, count)) if count > N => "many",
            found => return Ok(found.map(|(row, _)| row)),
        };
        Err(fault(self.line, format!("expected {shape}, but the line has too {amount} numbers")))
    }

    /// The first `N` numbers of the next line that has any, and their count, up to `N + 1`.
    fn next_row<const N: usize>(&mut self) -> Result<Option<([i64; N], usize)>> {
        // Spreadsheets write commas, semicolons and quotes around their cells.
        let separates = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"');
        while let Some((line, text)) = self.source.next_line()? {
            let text = &text[..text.find(starts_comment).unwrap_or(text.len())];
            let (mut row, mut count) = ([0; N], 0);
            for number in numbers(text, separates, line).take(N + 1) {
                let number = number?;
                if count < N {
                    row[count] = number;
                }
                count += 1;
            }
            if count > 0 {
                self.line = line;
                return Ok(Some((row, count)));
            }
        }
        Ok(None)
    }
}

fn numbers(
    text: &str,
    separates: impl Fn(char) -> bool,
    line: u64,
) -> impl Iterator<Item = Result<i64>> {
    // Joining two files, as for a sum of graphs, leaves a byte-order mark in the middle.
    let words = text.split(separates).map(|word| word.trim_start_matches('\u{feff}'));
    words.filter(|word| !word.is_empty()).map(move |word| {
        word.parse().map_err(|error: std::num::ParseIntError| {
            let start: String = word.chars().take(MAX_QUOTED).collect();
            let word = if start == word { start } else { start + "…" };
            let cause = match error.kind() {
                PosOverflow | NegOverflow => {
                    format!("the number {} is out of range", word.escape_debug())
                }
                _ if word.contains(',') => format!(
                    "{word:?} is not a whole number; write numbers without commas, between spaces"
                ),
                _ => format!("{word:?} is not a whole number"),
            };
            fault(line, cause)
        })
    })
}

fn vertex(number: i64, vertices: u32, line: u64) -> Result<Vertex> {
    Ok(within("a vertex", number, 1..=vertices.into(), line)? as Vertex - 1)
}

fn within(what: &str, number: i64, range: RangeInclusive<i64>, line: u64) -> Result<i64> {
    check_range(what, number, range).map(|()| number).map_err(|error| fault(line, error))
}
