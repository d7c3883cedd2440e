//! What the first lines of an edge list say: which separator it has, and where its header is.

use super::cells::{ATTRIBUTES, Line, Row, Separator, Splitter, is_blank, starts_attributes};
use super::names::is_number;
use super::{fault, starts_comment};
use crate::Result;

/// How far down a header is looked for. Blank lines and the comments at the top do not count.
const HEAD_LINES: usize = 100;

/// Titles that make a row a header, in any case and any columns: those of an edge's start, and of
/// its end. Words such as `start`, `end`, `u` and `v` are left out, since vertices are called so too.
pub(super) const TITLES: [&[&str]; 2] = [
    &["source", "src", "from", "fromnodeid", "parent", "откуда", "источник"],
    &["target", "destination", "dest", "dst", "to", "tonodeid", "child", "куда", "цель"],
];

const COMMENT_OR_HEADER: &str = "this may be a comment, or a header whose first title is its \
    mark; add --no-header if it is a comment, or else --header";

/// How an edge list is laid out. By default, its first rows decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeListFormat {
    /// By default the one that the header or the first row holds.
    pub separator: Option<Separator>,
    /// Whether a row of titles comes first. By default only known titles make one, such as
    /// `source` and `target`.
    pub header: Option<bool>,
    /// The columns of an edge's start and end, from 0. All else in a row is then ignored. By
    /// default they are the titled ones or the first two, and no other may change the edge.
    pub columns: Option<[usize; 2]>,
    /// Whether `#` and `%` are text even in a list without a header.
    pub no_comments: bool,
    /// Whether `a` and `A`, or `2` and `2.0`, are different vertices rather than an error.
    pub exact_names: bool,
}

/// A row with a known title for each end of an edge.
pub(super) struct Header {
    line: u64,
    separator: Separator,
    pub columns: [usize; 2],
    /// The rows above it, which are skipped.
    pub above: Vec<Row>,
}

pub(super) struct Head {
    /// The lines that were read, from the header or the first edge on.
    pub lines: Vec<Line>,
    pub splitter: Splitter,
    pub header: Option<Header>,
}

impl Head {
    pub fn read(rest: impl Iterator<Item = Result<Line>>, format: EdgeListFormat) -> Result<Self> {
        let is_skipped = |line: &Line| !format.no_comments && is_comment(&line.text);
        let (mut lines, mut at_top) = (Vec::new(), true);
        for line in rest {
            let line = line?;
            if line.text.chars().all(|mark| is_blank(mark) || matches!(mark, ',' | ';')) {
                continue;
            }
            // Of the comments at the top only the last is kept: it may be a header, as `#,from,to`.
            at_top &= is_skipped(&line);
            if at_top {
                lines.clear();
            }
            lines.push(line);
            if lines.len() == HEAD_LINES {
                break;
            }
        }
        if format.header != Some(false)
            && let Some(header) = find_header(&lines, format)?
        {
            lines.retain(|line| line.number >= header.line);
            let splitter = Splitter::new(header.separator, false);
            return Ok(Self { lines, splitter, header: Some(header) });
        }
        let has_comments = format.header != Some(true) && !format.no_comments;
        let separator = match (format.separator, lines.iter().find(|line| !is_skipped(line))) {
            (None, Some(first)) => separator_of(first, has_comments)?,
            (given, _) => given.unwrap_or(Separator::Space),
        };
        if lines.first().is_some_and(is_skipped) && !starts_with_titles(&lines, separator, format)?
        {
            lines.remove(0);
        }
        Ok(Self { lines, splitter: Splitter::new(separator, has_comments), header: None })
    }
}

/// The first header among `lines` that is as wide as the row below it; failing that, the first.
/// So the title `Moves from hall to attic` does not hide the header under it.
fn find_header(lines: &[Line], format: EdgeListFormat) -> Result<Option<Header>> {
    let mut found = Vec::new();
    for separator in format.separator.map_or(Separator::ALL.into(), |given| vec![given]) {
        let mut splitter = Splitter::new(separator, false);
        let rows = lines.iter().map(|line| (line, splitter.alone(line)));
        let rows: Vec<_> = rows.filter(|(_, row)| row.width() > 0).collect();
        for (index, (line, row)) in rows.iter().enumerate() {
            let Some(columns) = titled_columns(row) else { continue };
            let below = rows.get(index + 1).map(|(_, below)| below).filter(|below| {
                (below.width()..=below.cells.len()).contains(&row.width()) && below.width() >= 2
            });
            let has_comment = |below: &Row| below.cells.iter().any(|cell| is_comment(cell));
            let is_remark = is_comment(&line.text) && below.is_none_or(has_comment)
                || !format.no_comments && has_titles_in_comment(line, separator);
            if !is_remark {
                found.push(((below.is_none(), line.number), *line, separator, columns));
            }
        }
    }
    let best = found.into_iter().min_by_key(|&(rank, ..)| rank);
    let Some((_, line, separator, columns)) = best else { return Ok(None) };
    // `# from to` may stand over numbered rows, or over edges with weights.
    if is_comment(&line.text) && separator == Separator::Space && format.header.is_none() {
        return Err(fault(line.number, COMMENT_OR_HEADER));
    }
    let mut splitter = Splitter::new(separator, false);
    let above = lines.iter().take_while(|above| above.number < line.number);
    let above = above.map(|above| splitter.alone(above)).collect();
    Ok(Some(Header { line: line.number, separator, columns, above }))
}

/// As `2 3 # from here to there` has. Between tabs, `Edge #` is rather a title than half an edge.
fn has_titles_in_comment(line: &Line, separator: Separator) -> bool {
    let before = Splitter::new(separator, true).alone(line);
    let least = if separator == Separator::Space { 1 } else { 2 };
    before.width() >= least && titled_columns(&before).is_none()
}

fn titled_columns(row: &Row) -> Option<[usize; 2]> {
    let [from, to] = TITLES
        .map(|titles| row.cells.iter().position(|cell| titles.contains(&&*cell.to_lowercase())));
    Some([from?, to?])
}

/// Whether the comment that `lines` start with is a header with unknown titles.
fn starts_with_titles(
    lines: &[Line],
    separator: Separator,
    format: EdgeListFormat,
) -> Result<bool> {
    let [comment, first, ..] = lines else { return Ok(false) };
    let titles = Splitter::new(separator, false).alone(comment);
    let row = Splitter::new(separator, format.header.is_none()).alone(first);
    let fits = titles.width() == row.width() && is_number(row.cell(0));
    let may_be_numbered = titles.cell(0) == "#" && row.width() > 2 && row.cell(2) != ATTRIBUTES;
    // Given columns make the same edges of either reading.
    if fits && may_be_numbered && format.header.is_none() && format.columns.is_none() {
        return Err(fault(comment.number, COMMENT_OR_HEADER));
    }
    Ok(fits && format.header == Some(true))
}

/// The one separator that a line holds, apart from its quoted text, attributes and comment.
fn separator_of(line: &Line, has_comments: bool) -> Result<Separator> {
    let text = line.text.replace(|blank| blank != '\t' && is_blank(blank), " ");
    let unquoted = text.split('"').step_by(2).collect::<Vec<_>>().join("\"");
    let mut halves = unquoted.char_indices().skip(1).map(|(at, _)| unquoted.split_at(at));
    let end = halves.find(|(before, rest)| {
        starts_attributes(rest)
            || has_comments && rest.starts_with(starts_comment) && before.ends_with(is_blank)
    });
    let names = end.map_or(&*unquoted, |(before, _)| before).trim();
    let mut held = Separator::ALL.into_iter().filter(|separator| match separator {
        Separator::Space => names.split(['\t', ';', ',']).any(|cell| cell.trim().contains(' ')),
        mark => names.contains(mark.character()),
    });
    let one = held.next().unwrap_or(Separator::Space);
    let Some(other) = held.next() else { return Ok(one) };
    let cause = format!(
        "the columns may be split at {one}s or at {other}s; add --separator {one} or --separator \
         {other}, and quote any name that holds the separator; put `#` before a line that is no edge"
    );
    Err(fault(line.number, cause))
}

pub(super) fn is_comment(text: &str) -> bool {
    text.trim_start_matches(is_blank).starts_with(starts_comment)
}
