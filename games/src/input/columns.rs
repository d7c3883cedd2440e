//! Picks the two ends of an edge out of a row, and refuses a row that may mean something else.

use super::EdgeListFormat;
use super::cells::{ATTRIBUTES, Cells};
use super::header::Header;
use super::names::is_number;

/// What arrows and the lines of a drawn table are made of.
const STROKES: [char; 12] = ['-', '=', '<', '>', '|', ':', '–', '—', '─', '→', '←', '↔'];

/// What the first row, be it a header or an edge, leads the reader to expect of all rows.
pub(super) struct Columns {
    pub has_header: bool,
    /// Whether neither known titles nor the user said what the first row is.
    may_have_header: bool,
    ends: [usize; 2],
    /// Whether the user named `ends`, which leaves no doubt about the other columns.
    are_given: bool,
    first_line: u64,
    /// The columns in which the first row has anything.
    filled: Vec<usize>,
}

impl Columns {
    pub fn new(
        row: &[String],
        line: u64,
        header: Option<&Header>,
        format: EdgeListFormat,
    ) -> Result<Self, String> {
        let filled: Vec<usize> = (0..row.len()).filter(|&at| !row[at].is_empty()).collect();
        let first_two = [filled[0], filled.get(1).copied().unwrap_or(filled[0] + 1)];
        let ends = format.columns.or(header.map(|header| header.columns));
        if format.header == Some(true) && ends.is_none() && filled.len() > 2 {
            return Err(format!(
                "these {} titles do not say where an edge starts and ends; number those columns \
                 with --columns FROM,TO",
                filled.len()
            ));
        }
        Ok(Self {
            has_header: header.is_some() || format.header == Some(true),
            may_have_header: header.is_none() && format.header.is_none(),
            ends: ends.unwrap_or(first_two),
            are_given: format.columns.is_some(),
            first_line: line,
            filled,
        })
    }

    /// Whether a weight or attributes follow the ends in `row`, as they do in no header.
    pub fn has_weight(&self, row: &[String]) -> bool {
        row.iter().skip(self.ends[0].max(self.ends[1]) + 1).any(|cell| is_weight(cell))
    }

    /// The names of the start and the end in the row on `line`.
    pub fn ends<'c>(&self, cells: &'c Cells, line: u64) -> Result<[&'c str; 2], String> {
        if self.may_have_header && cells.iter().take(self.filled[0]).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "line {} starts with an empty cell where this row has none, so it may be a header \
                 over numbered rows; add --header or --no-header",
                self.first_line
            ));
        }
        let ends = self.ends.map(|column| cells.iter().nth(column).unwrap_or_default());
        if let Some(side) = ends.iter().position(|name| name.is_empty()) {
            return Err(format!(
                "expected an edge `from to`, but column {} is empty; the rows from line {} on are \
                 split at {}s; {}",
                self.ends[side] + 1,
                self.first_line,
                cells.separator,
                self.if_no_edge(line)
            ));
        }
        match self.doubt(cells).filter(|_| !self.are_given) {
            None => Ok(ends),
            Some(doubt) => Err(format!(
                "{doubt}; if each row is one directed edge, number the columns of its start and \
                 end with --columns FROM,TO; {}",
                self.if_no_edge(line)
            )),
        }
    }

    fn doubt(&self, cells: &Cells) -> Option<String> {
        let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let is_alike = if self.has_header {
            // A cell may be left empty under its title.
            let last = self.filled[self.filled.len() - 1];
            cells.iter().count() > last && filled().all(|(column, _)| column <= last)
        } else {
            filled().map(|(column, _)| column).eq(self.filled.iter().copied())
        };
        if !is_alike {
            let (here, there, line) = (filled().count(), self.filled.len(), self.first_line);
            return Some(if here == there {
                format!("this row does not fill the same columns as line {line}")
            } else {
                format!("this row has {here} cells, but line {line} has {there}")
            });
        }
        if !self.has_header
            && self.filled.len() > 2
            && cells.quotes_only_first()
            && filled().all(|(_, cell)| is_number(cell))
        {
            return Some("only the first number is quoted, so it may be the row's name".into());
        }
        filled().find_map(|(column, cell)| {
            let (is_end, number) = (self.ends.contains(&column), column + 1);
            if is_end && cell.chars().all(|character| STROKES.contains(&character)) {
                Some(format!(
                    "{cell:?} in column {number} looks like an arrow or a rule, not a name"
                ))
            } else if !is_end && !is_weight(cell) {
                let start: String = cell.chars().take(40).collect();
                Some(format!(
                    "{start:?} in column {number} is no weight, so it may change the edge"
                ))
            } else {
                None
            }
        })
    }

    fn if_no_edge(&self, line: u64) -> &'static str {
        if self.has_header {
            "delete any line under the header that is no edge, even a comment"
        } else if line == self.first_line {
            "add --header if this row holds titles, and put `#` before any other that is no edge"
        } else {
            "put `#` before a line that is no edge"
        }
    }
}

fn is_weight(cell: &str) -> bool {
    cell == ATTRIBUTES || is_number(cell)
}
