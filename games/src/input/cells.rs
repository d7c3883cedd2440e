//! Splits a row into cells, as spreadsheets and graph libraries write them.

use std::fmt;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::text::{MAX_ROW_BYTES, is_blank, starts_comment};

/// The cell that stands for the attributes that networkx writes in braces after an edge.
pub(super) const ATTRIBUTES: &str = "{}";

/// What stands between the columns of an edge list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// One tab.
    Tab,
    /// One semicolon.
    Semicolon,
    /// One comma.
    Comma,
    /// Any run of spaces and tabs.
    Space,
}

impl Separator {
    pub(super) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Space];

    fn character(self) -> char {
        match self {
            Self::Tab => '\t',
            Self::Semicolon => ';',
            Self::Comma => ',',
            Self::Space => ' ',
        }
    }

    /// The separators that a line holds, apart from its quoted text, attributes and comment.
    pub(super) fn found_in(line: &str, has_comments: bool) -> Vec<Self> {
        let line = line.replace(|character| character != '\t' && is_blank(character), " ");
        let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join("\"");
        let ends_names = |&(place, character): &(usize, char)| {
            let (before, rest) = unquoted.split_at(place);
            place > 0 && starts_attributes(rest)
                || has_comments && starts_comment(character) && before.ends_with(is_blank)
        };
        let end = unquoted.char_indices().find(ends_names).map_or(unquoted.len(), |found| found.0);
        let names = unquoted[..end].trim();
        let is_held = |separator: &Self| match separator {
            Self::Space => names.split(['\t', ';', ',']).any(|cell| cell.trim().contains(' ')),
            mark => names.contains(mark.character()),
        };
        Self::ALL.into_iter().filter(is_held).collect()
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tab => "tab",
            Self::Semicolon => "semicolon",
            Self::Comma => "comma",
            Self::Space => "space",
        })
    }
}

/// The cells of one row at a time. A quoted cell may go on over several lines.
pub(super) struct Cells {
    pub separator: Separator,
    has_comments: bool,
    reader: Reader,
    strict_line: String,
    /// The cells, end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    filled: usize,
    count: usize,
    pub in_quotes: bool,
}

impl Cells {
    pub fn new(separator: Separator, has_comments: bool) -> Self {
        Self {
            separator,
            has_comments,
            reader: ReaderBuilder::new().delimiter(separator.character() as u8).build(),
            strict_line: String::new(),
            bytes: vec![0; MAX_ROW_BYTES],
            ends: vec![0; MAX_ROW_BYTES],
            filled: 0,
            count: 0,
            in_quotes: false,
        }
    }

    /// The cells of the row, without the spaces around them.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends[..self.count]).map(|(start, &end)| {
            let cell = std::str::from_utf8(&self.bytes[start..end]);
            cell.expect("valid text was split at ASCII characters").trim()
        })
    }

    /// Whether the first cell is in quotes, and no other is.
    pub fn quotes_only_first(&self) -> bool {
        self.strict_line.starts_with('"') && self.strict_line.matches('"').count() == 2
    }

    /// The cells of a line taken alone; none if it is no whole row.
    pub fn of_line(&mut self, line: &str) -> Vec<String> {
        let is_whole = self.add_line(line).is_ok() && !self.in_quotes;
        self.reader.reset();
        self.in_quotes = false;
        if is_whole { self.iter().map(String::from).collect() } else { Vec::new() }
    }

    /// Starts a row with `line`, or continues one whose quote is open.
    pub fn add_line(&mut self, line: &str) -> Result<(), String> {
        if !self.in_quotes {
            (self.filled, self.count) = (0, 0);
        }
        self.make_strict(line)?;
        if self.strict_line.is_empty() && !self.in_quotes {
            return Ok(());
        }
        self.strict_line.push('\n');
        let (bytes, ends) = (&mut self.bytes[self.filled..], &mut self.ends[self.count..]);
        let (result, _, filled, count) =
            self.reader.read_record(self.strict_line.as_bytes(), bytes, ends);
        self.filled += filled;
        self.count += count;
        self.in_quotes = match result {
            ReadRecordResult::Record => false,
            ReadRecordResult::InputEmpty => true,
            _ => {
                return Err(format!(
                    "the row is over {MAX_ROW_BYTES} bytes; is a quote left open?"
                ));
            }
        };
        Ok(())
    }

    /// Makes a line strict CSV: without a comment or blanks before a cell, and with plain spaces.
    fn make_strict(&mut self, line: &str) -> Result<(), String> {
        let separator = self.separator.character();
        let mut in_quotes = self.in_quotes;
        let (mut at_cell, mut quoted_cell, mut cells_done) = (!in_quotes, in_quotes, 0);
        self.strict_line.clear();
        for (place, found) in line.char_indices() {
            let character = if found != separator && is_blank(found) { ' ' } else { found };
            if character == ' ' && at_cell {
                continue;
            }
            if at_cell && cells_done >= 2 && starts_attributes(&line[place..]) {
                self.strict_line.push_str(ATTRIBUTES);
                break;
            }
            if self.has_comments && starts_comment(character) && !in_quotes {
                return self.check_comment(&line[..place], &line[place..]);
            }
            if at_cell {
                quoted_cell = character == '"';
            }
            in_quotes ^= quoted_cell && character == '"';
            at_cell = character == separator && !in_quotes;
            cells_done += usize::from(at_cell);
            self.strict_line.push(character);
        }
        Ok(())
    }

    /// `a,b # note` has a comment, but the mark in `C#` or `a,Room #1` may belong to a name.
    fn check_comment(&self, before: &str, comment: &str) -> Result<(), String> {
        let (mark, after) = comment.split_at(1);
        let ends_word = after.chars().next().is_none_or(is_blank);
        if before.chars().all(is_blank)
            || before.ends_with(is_blank) && (ends_word || self.separator == Separator::Space)
        {
            return Ok(());
        }
        Err(format!(
            "`{mark}` may start a comment here, or belong to a name; add --no-comments if it is \
             text, or put spaces around it if it starts a comment"
        ))
    }
}

fn starts_attributes(text: &str) -> bool {
    text.starts_with(ATTRIBUTES) || text.starts_with("{'")
}
