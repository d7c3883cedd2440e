//! Paragraphs, tables and boards as plain text.

use std::fmt::{self, Display};

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

const WIDTH: usize = 80;
/// Longer lists are cut short.
const MAX_LISTED: usize = 8;
/// A board of this side is about as wide as the text.
pub(crate) const MAX_DRAWN_SIDE: u64 = 40;

/// A space at which [`Text::say`] breaks no line. It prints as a plain one.
pub const GLUE: char = '\u{a0}';

/// Blocks of lines, printed with a blank line between them.
#[derive(Clone, Debug, Default)]
pub struct Text(Vec<String>);

/// A row of a table, from cells of any types that can be displayed. After `;` comes an iterator
/// over further cells.
macro_rules! cells {
    ($first:expr; $rest:expr) => {
        std::iter::once($first.to_string()).chain($rest.map(|cell| cell.to_string())).collect()
    };
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;

impl Text {
    /// Adds a paragraph.
    pub fn say(&mut self, paragraph: impl AsRef<str>) {
        let options =
            Options::new(WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
        // A line never breaks inside a formula.
        let glue =
            |text: String, sign| text.replace(&format!(" {sign} "), &glued(&format!(" {sign} ")));
        let paragraph =
            ['+', '-', '=', '<', '>', '≤'].into_iter().fold(paragraph.as_ref().into(), glue);
        self.0.push(textwrap::fill(&paragraph, options).replace(GLUE, " "));
    }

    /// Adds lines that are indented and not wrapped.
    pub fn show(&mut self, lines: impl IntoIterator<Item = String>) {
        let indent = |line| format!("  {line}").trim_end().to_owned();
        self.0.push(lines.into_iter().map(indent).collect::<Vec<_>>().join("\n"));
    }

    /// Adds rows under a heading. Columns of numbers are aligned to the right.
    pub fn table(&mut self, heading: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) {
        let rows: Vec<_> = std::iter::once(heading).chain(rows).collect();
        let mut lines = vec![String::new(); rows.len()];
        for column in 0..rows[0].len() {
            let cells = rows.iter().map(|row| row.get(column).map_or("", String::as_str));
            let width = cells.clone().map(display_width).max().unwrap_or(0);
            let is_number = |cell: &str| {
                cell.trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit())
            };
            let to_the_right = cells.clone().skip(1).all(is_number);
            for (line, cell) in lines.iter_mut().zip(cells) {
                let gap = " ".repeat(width - display_width(cell));
                let parts = if to_the_right { [&gap, cell, "  "] } else { [cell, &gap, "  "] };
                line.extend(parts);
            }
        }
        self.show(lines);
    }

    /// Adds a board, whose column numbers read downwards. `mark` gets a row and a column.
    pub fn board(
        &mut self,
        rows: impl Iterator<Item = u64>,
        columns: impl Iterator<Item = u64> + Clone,
        mark: impl Fn(u64, u64) -> char,
    ) {
        let line = |label: &dyn Display, mark: &dyn Fn(u64) -> char| {
            let marks: String = columns.clone().flat_map(|column| [' ', mark(column)]).collect();
            format!("{label:>2} {marks}")
        };
        let digit = |number: u64| char::from(b'0' + (number % 10) as u8);
        let tens = line(&"", &|column| if column < 10 { ' ' } else { digit(column / 10) });
        let heading = [tens, line(&"", &digit)].into_iter().filter(|line| !line.trim().is_empty());
        self.show(heading.chain(rows.map(|row| line(&row, &|column| mark(row, column)))));
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.join("\n\n").fmt(f)
    }
}

/// `words`, to stay on one line.
pub fn glued(words: &str) -> String {
    words.replace(' ', &GLUE.to_string())
}

/// `1, 2, 3`, or `none`; a long list ends in `...` and is read no further.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<_> =
        items.into_iter().take(MAX_LISTED + 1).map(|item| item.to_string()).collect();
    if let Some(last) = items.get_mut(MAX_LISTED) {
        *last = "...".into();
    }
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

/// `1`, `1 and 2`, or `1, 2 and 3`, if the `conjunction` is `and`.
pub fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A set of numbers in ascending order, with runs shortened: `0..4, 6, 7`.
pub(super) fn runs(numbers: impl IntoIterator<Item = u64>) -> String {
    let mut numbers: Vec<u64> = numbers.into_iter().collect();
    numbers.sort_unstable();
    numbers.dedup();
    listed(numbers.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
        [first, _, _, .., last] => format!("{first}..{last}"),
        _ => listed(run),
    }))
}
