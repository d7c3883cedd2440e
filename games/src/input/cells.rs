//! Splits a row of an edge list into cells, as spreadsheets and graph libraries write them, and
//! knows the spellings of a number.

use std::fmt;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{fault, starts_comment};
use crate::Result;

/// The cell that stands for the attributes that networkx writes in braces after an edge.
pub(super) const ATTRIBUTES: &str = "{}";

/// What stands between the columns of an edge list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[repr(u8)]
pub enum Separator {
    /// One tab.
    Tab = b'\t',
    /// One semicolon.
    Semicolon = b';',
    /// One comma.
    Comma = b',',
    /// Any run of spaces and tabs.
    Space = b' ',
}

impl Separator {
    pub(super) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Space];

    pub(super) fn character(self) -> char {
        char::from(self as u8)
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A line, or several if a quoted cell goes on over them.
pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub line: u64,
    /// Without the spaces around them.
    pub cells: Vec<String>,
    /// Whether the first cell is in quotes, and no other is.
    pub quotes_only_first: bool,
}

impl Row {
    /// The cell in `column`, which is empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The columns that have anything in them.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cells[column].is_empty())
    }

    /// The number of cells, less the empty ones at the end.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether it has a cell for each title of `header`, if only an empty one, and fills no others.
    pub fn fits_under(&self, header: &Self) -> bool {
        (self.width()..=self.cells.len()).contains(&header.width())
    }
}

/// Hands a row to the CSV reader cell by cell, and takes out between them what CSV does not know:
/// blanks before a quote, attributes and comments.
pub(super) struct Splitter {
    pub separator: Separator,
    has_comments: bool,
    reader: Reader,
    cell: Vec<u8>,
}

impl Splitter {
    pub fn new(separator: Separator, has_comments: bool) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator as u8).build();
        Self { separator, has_comments, reader, cell: Vec::new() }
    }

    /// The cells of a line taken alone; none if it is no whole row.
    pub fn alone(&mut self, line: &Line) -> Row {
        self.split(line.number, &line.text).ok().flatten().unwrap_or_default()
    }

    /// The row that starts on `line`; `None` if a quote is open at the end of `typed`.
    pub fn split(&mut self, line: u64, typed: &str) -> Result<Option<Row>> {
        let kept = [self.separator.character(), '\n'];
        let plain = |mark| if is_blank(mark) && !kept.contains(&mark) { ' ' } else { mark };
        let mut text = String::with_capacity(typed.len() + 1);
        text.extend(typed.chars().map(plain).chain(['\n']));
        let has_mark = self.has_comments && text.bytes().any(|byte| starts_comment(byte.into()));
        let (mut row, mut rest) = (Row { line, ..Row::default() }, text.trim_start_matches(' '));
        self.reader.reset();
        self.cell.resize(text.len(), 0);
        while !rest.is_empty() && (rest != "\n" || !row.cells.is_empty()) {
            if row.cells.len() >= 2 && starts_attributes(rest) {
                row.cells.push(ATTRIBUTES.into());
                break;
            }
            let (result, read, written) = self.reader.read_field(rest.as_bytes(), &mut self.cell);
            let ReadFieldResult::Field { .. } = result else { return Ok(None) };
            let is_quoted = rest.starts_with('"');
            let is_outside = |&at: &usize| !is_quoted || rest[..at].matches('"').count() % 2 == 0;
            let mut marks = rest[..read].match_indices(starts_comment).map(|(at, _)| at);
            if has_mark && let Some(at) = marks.find(is_outside) {
                let (before, comment) = text.split_at(text.len() - rest.len() + at);
                self.check_comment(line, before, comment)?;
                return self.split(line, before);
            }
            if is_quoted {
                row.quotes_only_first = row.cells.is_empty();
            }
            let cell = str::from_utf8(&self.cell[..written]).expect("only ASCII was taken out");
            row.cells.push(cell.trim().into());
            rest = rest[read..].trim_start_matches(' ');
        }
        Ok(Some(row))
    }

    /// `a,b # note` has a comment, but the mark in `C#` or `a,Room #1` may belong to a name.
    fn check_comment(&self, line: u64, before: &str, comment: &str) -> Result<()> {
        let (mark, after) = comment.split_at(1);
        let ends_word = after.starts_with(is_blank) || self.separator == Separator::Space;
        if before.chars().all(is_blank) || before.ends_with(is_blank) && ends_word {
            return Ok(());
        }
        let cause = format!(
            "`{mark}` may start a comment here, or belong to a name; add --no-comments if it is \
             text, or put spaces around it if it starts a comment"
        );
        Err(fault(line, cause))
    }
}

/// Joining two files leaves a byte-order mark in the middle of the text.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

pub(super) fn starts_attributes(text: &str) -> bool {
    text.starts_with(ATTRIBUTES) || text.starts_with("{'")
}

pub(super) fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() || plain_number(text).is_some()
}

/// The one spelling that `2000`, `+02000.0`, `2,000` and `2e3` share. It is made of their digits,
/// since a float would confuse long identifiers.
pub(super) fn plain_number(text: &str) -> Option<String> {
    let sign = if text.starts_with('-') { "-" } else { "" };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let is_grouped = mantissa.split([',', ' ']).skip(1).all(|group| group.len() == 3);
    let mantissa = if is_grouped { mantissa.replace([',', ' '], "") } else { mantissa.into() };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((&mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    let exponent = i64::from(exponent.parse::<i16>().ok()?) + zeros as i64 - fraction.len() as i64;
    Some(match (digits.trim_matches('0'), exponent) {
        ("", _) => "0".into(),
        (digits, 0..=20) => format!("{sign}{digits}{}", "0".repeat(exponent as usize)),
        (digits, _) => format!("{sign}{digits}e{exponent}"),
    })
}
