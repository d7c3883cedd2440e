//! Picks the two ends of an edge out of a row, and refuses a row that may mean something else.

use super::cells::{ATTRIBUTES, Row, Separator};
use super::fault;
use super::head::{EdgeListFormat, Header, TITLES, is_comment};
use super::names::{Names, is_number};
use crate::{Result, Vertex};

/// What arrows and the lines of a drawn table are made of.
const STROKES: [char; 12] = ['-', '=', '<', '>', '|', ':', '–', '—', '─', '→', '←', '↔'];
/// The titles of a column that says which way an edge goes.
const DIRECTION_TITLES: [&str; 7] =
    ["dir", "direction", "directed", "undirected", "bidirectional", "oneway", "направление"];
/// What says under any title, such as Gephi's `Type`, that an edge also or only goes backwards.
const OTHER_WAYS: [&str; 9] = [
    "undirected",
    "mutual",
    "bidirectional",
    "both",
    "both ways",
    "two-way",
    "reverse",
    "backward",
    "неориентированное",
];

/// What the first row, be it a header or an edge, leads the reader to expect of all rows.
pub(super) struct Columns<'r> {
    first: &'r Row,
    header: Option<Header>,
    separator: Separator,
    format: EdgeListFormat,
    ends: [usize; 2],
}

impl<'r> Columns<'r> {
    pub fn new(
        first: &'r Row,
        header: Option<Header>,
        separator: Separator,
        format: EdgeListFormat,
    ) -> Result<Self> {
        let ends = format.columns.or(header.as_ref().map(|header| header.columns));
        let filled: Vec<usize> = first.filled().collect();
        if let (Some(true), None, count @ 3..) = (format.header, ends, filled.len()) {
            let cause = format!(
                "these {count} titles do not say where an edge starts and ends; number those \
                 columns with --columns FROM,TO"
            );
            return Err(fault(first.line, cause));
        }
        let ends = ends.unwrap_or([filled[0], filled.get(1).copied().unwrap_or(filled[0] + 1)]);
        Ok(Self { first, header, separator, format, ends })
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some() || self.format.header == Some(true)
    }

    /// The names of the start and the end.
    pub fn ends<'c>(&self, row: &'c Row) -> Result<[&'c str; 2]> {
        let (first_line, ends) = (self.first.line, self.ends.map(|column| row.cell(column)));
        let if_no_edge = if self.has_header() {
            "delete any line under the header that is no edge, even a comment"
        } else if row.line == first_line {
            "add --header if this row holds titles, and put `#` before any other that is no edge"
        } else {
            "put `#` before a line that is no edge"
        };
        let may_have_header = self.header.is_none() && self.format.header.is_none();
        let cause = if may_have_header && row.filled().next() < self.first.filled().next() {
            format!(
                "line {first_line} starts with an empty cell where this row has none, so it may be \
                 a header over numbered rows; add --header or --no-header"
            )
        } else if let Some(side) = ends.iter().position(|name| name.is_empty()) {
            format!(
                "expected an edge `from to`, but column {} is empty; the rows from line \
                 {first_line} on are split at {}s; {if_no_edge}",
                self.ends[side] + 1,
                self.separator
            )
        } else if let Some(doubt) = self.doubt_of_row(row) {
            format!(
                "{doubt}; if each row is one directed edge, number the columns of its start and \
                 end with --columns FROM,TO; {if_no_edge}"
            )
        } else {
            return Ok(ends);
        };
        Err(fault(row.line, cause))
    }

    fn doubt_of_row(&self, row: &Row) -> Option<String> {
        let is_alike = match self.has_header() {
            _ if self.format.columns.is_some() => return None,
            // A cell may be left empty under its title.
            true => (row.width()..=row.cells.len()).contains(&self.first.width()),
            false => row.filled().eq(self.first.filled()),
        };
        let (here, line) = (row.filled().count(), self.first.line);
        if !is_alike {
            return Some(match self.first.filled().count() {
                there if there != here => {
                    format!("this row has {here} cells, but line {line} has {there}")
                }
                _ => format!("this row does not fill the same columns as line {line}"),
            });
        }
        let is_all_numbers = || row.filled().all(|column| is_number(row.cell(column)));
        if !self.has_header() && here > 2 && row.quotes_only_first && is_all_numbers() {
            return Some("only the first number is quoted, so it may be the row's name".into());
        }
        row.filled().find_map(|column| {
            let doubt = self.doubt_of_cell(row.cell(column), column)?;
            let start: String = row.cell(column).chars().take(40).collect();
            Some(format!("{start:?} in column {} {doubt}", column + 1))
        })
    }

    fn doubt_of_cell(&self, cell: &str, column: usize) -> Option<&'static str> {
        let is_drawn = cell.chars().all(|character| STROKES.contains(&character));
        if self.ends.contains(&column) {
            return is_drawn.then_some("looks like an arrow or a rule, not a name");
        } else if !self.has_header() {
            return (!is_weight(cell)).then_some("is no weight, so it may change the edge");
        }
        let [title, cell] = [self.first.cell(column), cell].map(str::to_lowercase);
        match (&*title, &*cell) {
            (_, "directed" | "forward") | ("directed" | "oneway", "1" | "true" | "yes") => None,
            (title, _) if TITLES.iter().any(|titles| titles.contains(&title)) => {
                Some("has the title of an edge's end too")
            }
            (title, cell) => (DIRECTION_TITLES.contains(&title)
                || OTHER_WAYS.contains(&cell)
                || is_drawn && cell.contains(['<', '←', '↔']))
            .then_some("may say which way the edge goes"),
        }
    }

    /// Only the whole list shows whether its first row may be something other than it seemed.
    pub fn doubt_of_first_row(&self, edges: &[(Vertex, Vertex)], names: &Names) -> Option<String> {
        match &self.header {
            _ if self.format.header.is_some() => None,
            None => self.doubt_of_first_edge(edges, names),
            Some(_) if edges.is_empty() => {
                Some("no edge follows this header; add --no-header if it is an edge itself".into())
            }
            Some(header) => {
                let mut skipped = header.above.iter().chain([self.first]);
                let name = skipped.find_map(|row| self.vertex_in_skipped(row, names))?;
                Some(format!(
                    "this row may be a header or an edge, since {name:?}, in it or above it, is \
                     also a vertex; add --header or --no-header"
                ))
            }
        }
    }

    /// A vertex that makes a skipped row look like an edge. One may stand there by chance, but only
    /// in a title that runs on in words, or at the end of a short note such as `Edges:,3`.
    fn vertex_in_skipped<'c>(&self, row: &'c Row, names: &Names) -> Option<&'c str> {
        let ([from, to], width) = (self.ends.map(|column| row.cell(column)), self.first.width());
        let mut beyond = row.cells.iter().take_while(|cell| !is_comment(cell)).skip(width);
        let is_wordy = beyond.any(|cell| !cell.is_empty() && !is_weight(cell));
        match [from, to].map(|name| names.contains(name)) {
            [true, true] => Some(from),
            [true, false] if !is_wordy && !to.is_empty() => Some(from),
            [false, true] if !is_wordy && row.width() >= width => Some(to),
            _ => None,
        }
    }

    fn doubt_of_first_edge(&self, edges: &[(Vertex, Vertex)], names: &Names) -> Option<String> {
        let (&(from, to), others) = edges.split_first().filter(|_| edges.len() > 1)?;
        let (start, end) = (names.name(from), names.name(to));
        // No header has a weight or attributes after the ends.
        let mut after_ends = self.first.cells.iter().skip(self.ends[0].max(self.ends[1]) + 1);
        let has_weight = after_ends.any(|cell| is_weight(cell));
        let stands_apart = others.iter().all(|&(one, other)| one.min(other) > to);
        if stands_apart && !has_weight && !is_number(start) && !is_number(end) {
            return Some(format!(
                "this row may be a header, since {start:?} and {end:?} occur nowhere else; add \
                 --no-header if it is an edge, or else --header, with --columns 2,1 if edges start \
                 in the second column"
            ));
        }
        let number = |vertex| names.name(vertex).parse::<usize>().ok();
        let is_counted = |vertex| (Some(1)..=number(from)).contains(&number(vertex));
        let (counted, remedy) = if !has_weight
            && number(to) == Some(others.len())
            && others.iter().all(|&(one, other)| is_counted(one) && is_counted(other))
        {
            ("vertices and the edges", "leave out --edges")
        } else if from == to && self.first.cell(2).parse() == Ok(others.len()) {
            // The line of sizes above a square matrix reads as a loop with a weight.
            ("rows", "delete it")
        } else {
            return None;
        };
        Some(format!(
            "this row may be an edge, or may count the {counted} below it; add --no-header if it \
             is an edge, or else {remedy}"
        ))
    }
}

fn is_weight(cell: &str) -> bool {
    cell == ATTRIBUTES || is_number(cell)
}
