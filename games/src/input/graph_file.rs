//! The sections of a graph file, each checked line by line.

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;

use super::scanner::{Scanner, Separators};
use super::{MAX_EDGES, MAX_VERTICES, check_memory};
use crate::error::range_fault;
use crate::games::bureaucracy::Signing;
use crate::progress::Meter;
use crate::{Digraph, Error, MAX_NUMBER, Progress, Result, Vertex};

const MAX_SIGNINGS: i64 = 1_000_000;

/// A number of lines that the file has announced.
pub(super) struct Promise {
    pub count: u32,
    what: &'static str,
    line: u64,
}

impl Promise {
    /// A wrong count shows only as nonsense in the next section, so errors there mention it.
    pub fn suspect(&self, error: Error) -> Error {
        match error {
            Error::Input { line, cause } => {
                Error::Input { line, cause: format!("{cause} (check {self})") }
            }
            other => other,
        }
    }
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} count of {} on line {}", self.what, self.count, self.line)
    }
}

pub(super) struct Header {
    pub vertices: u32,
    pub edges: Promise,
}

pub(super) struct GraphFile<'s> {
    scanner: Scanner<'s>,
    /// The memory for the graphs so far: each as a list of edges, and built.
    bytes: u64,
    /// How the first line was taken, once it has been.
    first_line: Option<String>,
}

impl<'s> GraphFile<'s> {
    /// Runs `sections` on the text. A file that has no counts shows it only by some later fault,
    /// so every error says what became of the first line.
    pub fn read<T>(
        source: impl Read + 's,
        sections: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let scanner = Scanner::new(source, Separators::Cells);
        let mut file = Self { scanner, bytes: 0, first_line: None };
        sections(&mut file).map_err(|error| match error {
            Error::Input { line, cause } => {
                let first_line = file.first_line.unwrap_or_else(|| {
                    format!("line {line} was read as the counts of vertices and edges")
                });
                Error::Input { line, cause: format!("{cause}; {first_line}") }
            }
            other => other,
        })
    }

    pub fn error(&self, cause: String) -> Error {
        self.scanner.error(cause)
    }

    pub fn header(&mut self) -> Result<Header> {
        let [vertices, edges] = self.required_row("a line `vertices edges`")?;
        let vertices = self.check("the vertex count", vertices, 1..=MAX_VERTICES.into())? as u32;
        let count = self.check("the edge count", edges, 0..=MAX_EDGES.into())? as u32;
        let line = self.scanner.word_line();
        self.first_line.get_or_insert_with(|| {
            format!(
                "line {line} was read as the counts of vertices ({vertices}) and edges ({count})"
            )
        });
        Ok(Header { vertices, edges: Promise { count, what: "edge", line } })
    }

    /// Reads the edges. `objection` may refuse one, with its reason.
    pub fn edges(
        &mut self,
        header: &Header,
        mut objection: impl FnMut(Vertex, Vertex) -> Option<&'static str>,
        progress: impl FnMut(Progress),
    ) -> Result<Vec<(Vertex, Vertex)>> {
        let total = u64::from(header.edges.count);
        self.bytes += total * size_of::<(Vertex, Vertex)>() as u64;
        self.bytes += Digraph::bytes(header.vertices, header.edges.count);
        check_memory(self.bytes)?;
        let mut meter = Meter::start(total, self.bytes, progress);
        let mut done = 0;
        let edges = self.section(&header.edges, "an edge `from to`", |file, [from, to]| {
            meter.reach(done);
            done += 1;
            let edge = (file.vertex(from, header.vertices)?, file.vertex(to, header.vertices)?);
            objection(edge.0, edge.1).map_or(Ok(edge), |cause| Err(file.error(cause.into())))
        })?;
        meter.finish();
        Ok(edges)
    }

    pub fn signing_count(&mut self) -> Result<Promise> {
        let [count] = self.required_row("a line with the signing count")?;
        let count = self.check("the signing count", count, 0..=MAX_SIGNINGS)? as u32;
        Ok(Promise { count, what: "signing", line: self.scanner.word_line() })
    }

    pub fn signings(&mut self, promise: &Promise, documents: u32) -> Result<Vec<Signing>> {
        let mut latest = 0;
        self.section(promise, "a signing `time document`", |file, [time, document]| {
            let time = file.check("a time", time, 0..=MAX_NUMBER as i64)? as u64;
            if time < latest {
                let cause = format!("times must not decrease, but {time} follows {latest}");
                return Err(file.error(cause));
            }
            latest = time;
            Ok(Signing { time, document: file.vertex(document, documents)? })
        })
    }

    /// Checks that nothing follows the `last` section.
    pub fn end(&mut self, last: &Promise) -> Result<()> {
        match self.scanner.number()? {
            Some(_) => Err(self.error(format!("this line is one more than {last} allows"))),
            None => Ok(()),
        }
    }

    fn section<T>(
        &mut self,
        promise: &Promise,
        shape: &str,
        mut convert: impl FnMut(&Self, [i64; 2]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for found in 0..promise.count {
            let row = self.row(shape)?.ok_or_else(|| {
                self.error(format!("the file ends after {found}, short of {promise}"))
            })?;
            items.push(convert(self, row)?);
        }
        Ok(items)
    }

    fn required_row<const N: usize>(&mut self, shape: &str) -> Result<[i64; N]> {
        self.row(shape)?.ok_or_else(|| self.error(format!("expected {shape}, but the file ends")))
    }

    /// The next line that is not blank, which must hold exactly `N` numbers.
    fn row<const N: usize>(&mut self, shape: &str) -> Result<Option<[i64; N]>> {
        let Some(first) = self.scanner.number()? else { return Ok(None) };
        let mut row = [first; N];
        for number in &mut row[1..] {
            *number = self.scanner.number_on_line()?.ok_or_else(|| {
                self.error(format!("expected {shape}, but the line has too few numbers"))
            })?;
        }
        match self.scanner.number_on_line()? {
            Some(_) => {
                Err(self.error(format!("expected {shape}, but the line has too many numbers")))
            }
            None => Ok(Some(row)),
        }
    }

    fn vertex(&self, number: i64, vertices: u32) -> Result<Vertex> {
        Ok(self.check("a vertex", number, 1..=vertices.into())? as Vertex - 1)
    }

    fn check(&self, what: &str, number: i64, range: RangeInclusive<i64>) -> Result<i64> {
        range_fault(what, number, &range).map_or(Ok(number), |cause| Err(self.error(cause)))
    }
}
