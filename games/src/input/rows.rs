//! The rows of an edge list, from its header or its first edge on.

use std::collections::VecDeque;
use std::io::Read;

use chomp_text::Lines;

use super::EdgeListFormat;
use super::cells::{Cells, Separator};
use super::header::{self, Header};
use super::text::{MAX_ROW_BYTES, is_blank, starts_comment, with_line};
use crate::{Error, Result};

/// How far down a header is looked for. Blank lines and the comments at the top do not count.
const HEAD_LINES: usize = 100;

pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

pub(super) struct Rows<'s> {
    /// The lines that were read in search of a header, and are yet to be split.
    head: VecDeque<Line>,
    rest: Lines<'s>,
    pub cells: Cells,
    /// The line on which the row starts.
    pub line: u64,
}

impl<'s> Rows<'s> {
    /// Chooses the separator, and skips what stands above a header with known titles.
    pub fn open(source: impl Read + 's, format: EdgeListFormat) -> Result<(Self, Option<Header>)> {
        let mut rest = Lines::new(source, MAX_ROW_BYTES);
        let mut head = read_head(&mut rest, format)?;
        let header = match format.header {
            Some(false) => None,
            _ => header::find(&head, format)?,
        };
        let has_header = header.is_some() || format.header == Some(true);
        let first = head.iter().position(|line| match &header {
            Some(header) => line.number == header.line,
            None => format.no_comments || !is_comment(&line.text),
        });
        let above = head.drain(..first.unwrap_or(head.len())).next_back();
        let separator = match (&header, head.first()) {
            (Some(header), _) => header.separator,
            (None, Some(first)) => separator_of(first, format, has_header)?,
            (None, None) => Separator::Space,
        };
        if let (None, Some(comment), Some(first)) = (&header, above, head.first())
            && header::is_in_comment(&comment, first, separator, format)?
        {
            head.insert(0, comment);
        }
        let cells = Cells::new(separator, !has_header && !format.no_comments);
        Ok((Self { head: head.into(), rest, cells, line: 1 }, header))
    }

    pub fn error(&self, cause: String) -> Error {
        Error::Input { line: self.line, cause }
    }

    /// Moves to the next row that has anything in it, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            let starts_row = !self.cells.in_quotes;
            let (number, added) = if let Some(line) = self.head.pop_front() {
                (line.number, self.cells.add_line(&line.text))
            } else if let Some(added) =
                with_line(&mut self.rest, |text| self.cells.add_line(&text))?
            {
                (self.rest.number(), added)
            } else if starts_row {
                return Ok(false);
            } else {
                return Err(self.error("a quote is never closed".into()));
            };
            let line = if starts_row { number } else { self.line };
            added.map_err(|cause| Error::Input { line, cause })?;
            if self.cells.in_quotes || self.cells.iter().any(|cell| !cell.is_empty()) {
                self.line = line;
                if !self.cells.in_quotes {
                    return Ok(true);
                }
            }
        }
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start_matches(is_blank).starts_with(starts_comment)
}

/// Of the comments at the top, only the last is kept: it may be a header such as `#,from,to`.
fn read_head(lines: &mut Lines, format: EdgeListFormat) -> Result<Vec<Line>> {
    let (mut head, mut at_top) = (Vec::new(), true);
    while head.len() < HEAD_LINES {
        let Some(text) = with_line(lines, |text| text.into_owned())? else { break };
        if text.chars().all(|character| is_blank(character) || matches!(character, ',' | ';')) {
            continue;
        }
        at_top &= !format.no_comments && is_comment(&text);
        if at_top {
            head.clear();
        }
        head.push(Line { number: lines.number(), text });
    }
    Ok(head)
}

fn separator_of(first: &Line, format: EdgeListFormat, is_header: bool) -> Result<Separator> {
    if let Some(given) = format.separator {
        return Ok(given);
    }
    match Separator::found_in(&first.text, !is_header && !format.no_comments)[..] {
        [] => Ok(Separator::Space),
        [only] => Ok(only),
        [one, other, ..] => Err(Error::Input {
            line: first.number,
            cause: format!(
                "the columns may be split at {one}s or at {other}s; add --separator {one} or \
                 --separator {other}, and quote any name that holds the separator; put `#` before \
                 a line that is no edge"
            ),
        }),
    }
}
