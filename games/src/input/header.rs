//! Finds the row of titles among the first lines of an edge list.

use super::EdgeListFormat;
use super::cells::{ATTRIBUTES, Cells, Separator};
use super::names::is_number;
use super::rows::{Line, is_comment};
use crate::{Error, Result};

/// Titles that make a row a header, in any case and any columns. Words such as `start`, `end`, `u`
/// and `v` are left out, since vertices are called so too.
const FROM_TITLES: [&str; 7] =
    ["source", "src", "from", "fromnodeid", "parent", "откуда", "источник"];
const TO_TITLES: [&str; 9] =
    ["target", "destination", "dest", "dst", "to", "tonodeid", "child", "куда", "цель"];

/// A row with a known title for each end of an edge.
pub(super) struct Header {
    pub line: u64,
    pub separator: Separator,
    pub columns: [usize; 2],
    /// The two titles, and the cells in their columns above. If one of these is a vertex too, the
    /// header may be an edge like any other.
    pub skipped_names: Vec<String>,
}

/// The first header among `lines` that is as wide as the row below it; failing that, the first.
/// So the title `Moves from hall to attic` does not hide the header under it.
pub(super) fn find(lines: &[Line], format: EdgeListFormat) -> Result<Option<Header>> {
    let mut headers = Vec::new();
    let is_allowed = |kind: &Separator| format.separator.is_none_or(|given| given == *kind);
    for separator in Separator::ALL.into_iter().filter(is_allowed) {
        let mut cells = Cells::new(separator, false);
        let rows = lines.iter().map(|line| (line, cells.of_line(&line.text)));
        let rows: Vec<_> = rows.filter(|(_, row)| width(row) > 0).collect();
        for (index, (line, row)) in rows.iter().enumerate() {
            let Some(columns) = titled_columns(row) else { continue };
            if !format.no_comments && has_titles_in_comment(&line.text, separator) {
                continue;
            }
            let fits = rows.get(index + 1).is_some_and(|(_, below)| {
                (width(below)..=below.len()).contains(&width(row)) && width(below) >= 2
            });
            let has_comment = |(_, row): &(_, Vec<String>)| row.iter().any(|cell| is_comment(cell));
            if is_comment(&line.text) && (!fits || has_comment(&rows[index + 1])) {
                continue;
            }
            let alike = rows[..=index].iter().filter(|(_, above)| width(above) == width(row));
            let skipped = alike.flat_map(|(_, row)| columns.map(|column| row[column].clone()));
            let header =
                Header { line: line.number, separator, columns, skipped_names: skipped.collect() };
            headers.push((!fits, *line, header));
        }
    }
    let best = headers.into_iter().min_by_key(|(misfits, line, _)| (*misfits, line.number));
    let Some((_, line, header)) = best else { return Ok(None) };
    // `# from to` may stand over numbered rows, or over edges with weights.
    if is_comment(&line.text) && header.separator == Separator::Space && format.header.is_none() {
        return Err(comment_or_header(line));
    }
    Ok(Some(header))
}

/// Whether `comment`, which stands right above the `first` row, is a header with unknown titles.
pub(super) fn is_in_comment(
    comment: &Line,
    first: &Line,
    separator: Separator,
    format: EdgeListFormat,
) -> Result<bool> {
    let titles = Cells::new(separator, false).of_line(&comment.text);
    let row = Cells::new(separator, format.header.is_none()).of_line(&first.text);
    let fits = width(&titles) == width(&row) && row.first().is_some_and(|cell| is_number(cell));
    let may_be_numbered = || titles[0] == "#" && width(&row) > 2 && row[2] != ATTRIBUTES;
    match format.header {
        // Given columns make the same edges of either reading.
        None if fits && format.columns.is_none() && may_be_numbered() => {
            Err(comment_or_header(comment))
        }
        given => Ok(fits && given == Some(true)),
    }
}

fn comment_or_header(line: &Line) -> Error {
    let cause = "this may be a comment, or a header whose first title is its mark; add \
                 --no-header if it is a comment, or else --header";
    Error::Input { line: line.number, cause: cause.into() }
}

/// As `2 3 # from here to there` has. Between tabs, `Edge #` is rather a title than half an edge.
fn has_titles_in_comment(line: &str, separator: Separator) -> bool {
    let before = Cells::new(separator, true).of_line(line);
    let least = if separator == Separator::Space { 1 } else { 2 };
    width(&before) >= least && titled_columns(&before).is_none()
}

fn titled_columns(row: &[String]) -> Option<[usize; 2]> {
    let column =
        |titles: &[&str]| row.iter().position(|cell| titles.contains(&&*cell.to_lowercase()));
    Some([column(&FROM_TITLES)?, column(&TO_TITLES)?])
}

/// The number of cells, less the empty ones at the end.
fn width(row: &[String]) -> usize {
    row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
