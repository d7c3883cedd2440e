//! Texts of whole numbers: graphs that begin with their counts, and plain lists.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::RangeInclusive;

use super::{Forest, MAX_EDGES, MAX_VERTICES, Source, fault, starts_comment};
use crate::error::{bail, check_range, ensure, invalid};
use crate::games::bureaucracy::Signing;
use crate::games::graph_sum;
use crate::progress::Meter;
use crate::{Digraph, Error, MAX_NUMBER, Progress, Result, Vertex, memory};

const MAX_SIGNINGS: u32 = 1_000_000;
const MAX_LIST: usize = 1_000_000;
/// Enough of a wrong word to recognise it by.
const MAX_QUOTED: usize = 40;

/// Reads one graph.
pub fn read_graph<'s>(
    source: impl Into<Source<'s>>,
    progress: impl FnMut(Progress),
) -> Result<Digraph> {
    File::read(source.into(), |file| {
        file.counts().and_then(|size| file.graph(size, None, progress))
    })
}

/// Reads one graph whose edges, taken without their directions, must form a tree.
pub fn read_tree<'s>(source: impl Into<Source<'s>>) -> Result<Digraph> {
    File::read(source.into(), |file| {
        let size @ (vertices, edges) = file.counts()?;
        let (what, wanted) = (format!("a tree with {vertices} vertices"), vertices - 1);
        ensure!(edges == wanted, "the edge count of {what} is {wanted}, not {edges}");
        file.graph(size, Some(Forest::default()), drop)
    })
}

/// Reads two graphs, one after the other, within the limits of [`graph_sum::solve`].
pub fn read_graph_pair<'s>(
    source: impl Into<Source<'s>>,
    mut progress: impl FnMut(Progress),
) -> Result<[Digraph; 2]> {
    File::read(source.into(), |file| {
        let first_size = file.counts()?;
        let first = file.graph(first_size, None, &mut progress)?;
        file.suspect = Some(file.promise.clone());
        let size = file.counts()?;
        graph_sum::check_size([first_size, size]).map_err(|cause| invalid!("{cause}"))?;
        Ok([first, file.graph(size, None, progress)?])
    })
}

/// Reads a graph of documents, then a line `q` and `q` lines `time document` in order of time.
/// `q` is at most 10^6.
pub fn read_documents<'s>(
    source: impl Into<Source<'s>>,
    progress: impl FnMut(Progress),
) -> Result<(Digraph, Vec<Signing>)> {
    File::read(source.into(), |file| {
        let size @ (documents, _) = file.counts()?;
        let needs = file.graph(size, None, progress)?;
        file.suspect = Some(file.promise.clone());
        let [count] = file.required_row("a line with the signing count")?;
        let (count, mut latest) = (file.count("signing", count, MAX_SIGNINGS)?, 0);
        file.suspect = None;
        let given = file.section(count, "a signing `time document`", |_, [time, document]| {
            check_range("a time", time, 0..=MAX_NUMBER as i64)?;
            ensure!(time >= latest, "times must not decrease, but {time} follows {latest}");
            latest = time;
            Ok(Signing { time: time as u64, document: vertex(document, documents)? })
        })?;
        Ok((needs, given))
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
        let text = String::from_utf8_lossy(text);
        for word in words(&text, |blank| blank.is_ascii() && blank.is_whitespace()) {
            let number = number(word).map_err(|cause| fault(line, cause))?;
            check_range("a number", number, range.clone()).map_err(|cause| fault(line, cause))?;
            if list.len() == MAX_LIST {
                return Err(fault(line, format!("a list holds at most {MAX_LIST} numbers")));
            }
            list.push(number);
        }
    }
    if list.is_empty() { Err(fault(1, "the list is empty")) } else { Ok(list) }
}

/// The sections of a graph file, each checked line by line. Its methods fail with
/// [`Error::Invalid`], to which [`Self::read`] adds the place.
struct File<'s> {
    source: Source<'s>,
    /// The last line that held a word, and its numbers.
    line: u64,
    numbers: Vec<i64>,
    /// The memory for the graphs so far: each as a list of edges, and built.
    bytes: u64,
    /// The latest count of lines that the file has announced, in words.
    promise: String,
    /// An earlier one. If it is wrong, that shows only as nonsense in the next section.
    suspect: Option<String>,
    /// How the first line was taken. A file without counts shows that only by some later fault.
    first_line: Option<String>,
}

impl<'s> File<'s> {
    /// Runs `sections` on the text, and checks that nothing follows them.
    fn read<T>(source: Source<'s>, sections: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (numbers, promise, suspect, first_line) = Default::default();
        let mut file = Self { source, line: 1, numbers, bytes: 0, promise, suspect, first_line };
        let (line, cause) = match sections(&mut file).and_then(|read| file.end().map(|()| read)) {
            Err(Error::Invalid(cause)) => (file.line, cause.to_string()),
            Err(Error::Input { line, cause }) => (line, cause),
            other => return other,
        };
        let check = file.suspect.map(|promise| format!(" (check {promise})")).unwrap_or_default();
        let itself = || format!("line {line} was read as the counts of vertices and edges");
        Err(fault(line, format!("{cause}{check}; {}", file.first_line.unwrap_or_else(itself))))
    }

    /// The numbers of vertices and of edges.
    fn counts(&mut self) -> Result<(u32, u32)> {
        let ([vertices, edges], line) = (self.required_row("a line `vertices edges`")?, self.line);
        check_range("the vertex count", vertices, 1..=MAX_VERTICES.into())?;
        let edges = self.count("edge", edges, MAX_EDGES)?;
        self.first_line.get_or_insert(format!(
            "line {line} was read as the counts of vertices ({vertices}) and edges ({edges})"
        ));
        Ok((vertices as u32, edges))
    }

    /// Takes `number` as the count of the lines that follow, each of which is one `item`.
    fn count(&mut self, item: &str, number: i64, most: u32) -> Result<u32> {
        check_range(&format!("the {item} count"), number, 0..=most.into())?;
        self.promise = format!("the {item} count of {number} on line {}", self.line);
        Ok(number as u32)
    }

    /// Reads the edges. With a `forest`, none may close a cycle.
    fn graph(
        &mut self,
        (vertices, edges): (u32, u32),
        mut forest: Option<Forest>,
        progress: impl FnMut(Progress),
    ) -> Result<Digraph> {
        self.bytes += u64::from(edges) * size_of::<(Vertex, Vertex)>() as u64;
        self.bytes += Digraph::bytes(vertices, edges);
        memory::check("the graph", self.bytes, self.source.memory)?;
        let mut meter = Meter::start(edges.into(), self.bytes, progress);
        let edges = self.section(edges, "an edge `from to`", |index, [from, to]| {
            meter.reach(index.into());
            let edge = (vertex(from, vertices)?, vertex(to, vertices)?);
            forest.iter_mut().try_for_each(|forest| forest.join(edge)).map(|()| edge)
        })?;
        meter.finish();
        Digraph::new(vertices, &edges)
    }

    fn end(&mut self) -> Result<()> {
        let is_ended = self.next_numbers(1)?.is_empty();
        ensure!(is_ended, "this line is one more than {} allows", self.promise);
        Ok(())
    }

    /// Reads the `count` rows that were promised. `convert` is given each with its index.
    fn section<T>(
        &mut self,
        count: u32,
        shape: &str,
        mut convert: impl FnMut(u32, [i64; 2]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let item = |index| match self.row(shape)? {
            Some(row) => convert(index, row),
            None => bail!("the file ends after {index}, short of {}", self.promise),
        };
        (0..count).map(item).collect()
    }

    fn required_row<const N: usize>(&mut self, shape: &str) -> Result<[i64; N]> {
        self.row(shape)?.ok_or_else(|| invalid!("expected {shape}, but the file ends"))
    }

    /// The next line that is not blank, which must hold exactly `N` numbers.
    fn row<const N: usize>(&mut self, shape: &str) -> Result<Option<[i64; N]>> {
        let numbers = self.next_numbers(N + 1)?;
        let amount = if numbers.len() < N { "few" } else { "many" };
        let fits = numbers.is_empty() || numbers.len() == N;
        ensure!(fits, "expected {shape}, but the line has too {amount} numbers");
        Ok(numbers.try_into().ok())
    }

    /// The numbers of the next line that has any. Those after the first `most` may be left unread.
    fn next_numbers(&mut self, most: usize) -> Result<&[i64]> {
        // Spreadsheets write commas, semicolons and quotes around their cells.
        let separates = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"');
        self.numbers.clear();
        while self.numbers.is_empty()
            && let Some((line, text)) = self.source.next_line()?
        {
            // Nearly every line of a large file is this plain, and needs no decoding.
            if let Some(edge @ [..=MAX_NUMBER, ..=MAX_NUMBER]) = chomp_text::numbers(text) {
                self.line = line;
                self.numbers.extend(edge.map(u64::cast_signed));
                break;
            }
            let text = String::from_utf8_lossy(text);
            let text = &text[..text.find(starts_comment).unwrap_or(text.len())];
            for word in words(text, separates).take(most) {
                self.line = line;
                self.numbers.push(number(word)?);
            }
        }
        Ok(&self.numbers)
    }
}

fn words(text: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    // Joining two files, as for a sum of graphs, leaves a byte-order mark in the middle.
    let words = text.split(separates).map(|word| word.trim_start_matches('\u{feff}'));
    words.filter(|word| !word.is_empty())
}

fn number(word: &str) -> Result<i64> {
    word.parse().map_err(|error: std::num::ParseIntError| {
        let start: String = word.chars().take(MAX_QUOTED).collect();
        let word = if start == word { start } else { start + "…" };
        match error.kind() {
            PosOverflow | NegOverflow => {
                invalid!("the number {} is out of range", word.escape_debug())
            }
            _ if word.contains(',') => invalid!(
                "{word:?} is not a whole number; write numbers without commas, between spaces"
            ),
            _ => invalid!("{word:?} is not a whole number"),
        }
    })
}

fn vertex(number: i64, vertices: u32) -> Result<Vertex> {
    check_range("a vertex", number, 1..=vertices.into()).map(|()| number as Vertex - 1)
}
