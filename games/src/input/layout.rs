//! What the first lines of an edge list say about its separator, its header and its columns. A row
//! that may mean something else than it seems is refused.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::cells::{
    ATTRIBUTES, Line, Row, Separator, Splitter, is_blank, is_number, starts_attributes,
};
use super::{fault, starts_comment};
use crate::{Result, Vertex};

/// How far down a header is looked for. Blank lines and the comments at the top do not count.
const HEAD_LINES: usize = 100;

/// Titles that make a row a header, in any case and any columns: those of an edge's start, and of
/// its end. Words such as `start`, `end`, `u` and `v` are left out, since vertices are called so too.
const TITLES: [&[&str]; 2] = [
    &["source", "src", "from", "fromnodeid", "parent", "откуда", "источник"],
    &["target", "destination", "dest", "dst", "to", "tonodeid", "child", "куда", "цель"],
];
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

impl EdgeListFormat {
    fn skips(self, line: &Line) -> bool {
        !self.no_comments && is_comment(&line.text)
    }
}

/// The name of each vertex.
pub(super) type Names = IndexSet<String, FxBuildHasher>;

/// The lines that decide the layout.
pub(super) fn read_head(
    lines: impl Iterator<Item = Result<Line>>,
    format: EdgeListFormat,
) -> Result<Vec<Line>> {
    let (mut head, mut at_top) = (Vec::new(), true);
    for line in lines {
        let line = line?;
        if line.text.chars().all(|mark| is_blank(mark) || matches!(mark, ',' | ';')) {
            continue;
        }
        // Of the comments at the top only the last is kept: it may be a header, as `#,from,to`.
        at_top &= format.skips(&line);
        if at_top {
            head.clear();
        }
        head.push(line);
        if head.len() == HEAD_LINES {
            break;
        }
    }
    Ok(head)
}

/// Takes from `head` all that stands before the header or the first edge, and says how to split
/// the rest. If the header has known titles, this also gives the rows above it.
pub(super) fn skip_preamble(
    head: &mut Vec<Line>,
    format: EdgeListFormat,
) -> Result<(Splitter, Option<Vec<Row>>)> {
    if format.header != Some(false)
        && let Some((index, separator)) = find_header(head, format)
    {
        // `# from to` may stand over numbered rows, or over edges with weights.
        if is_comment(&head[index].text) && separator == Separator::Space && format.header.is_none()
        {
            return Err(fault(head[index].number, COMMENT_OR_HEADER));
        }
        let mut splitter = Splitter::new(separator, false);
        let above = head.drain(..index).map(|line| splitter.alone(&line)).collect();
        return Ok((splitter, Some(above)));
    }
    let has_comments = format.header != Some(true) && !format.no_comments;
    let separator = match (format.separator, head.iter().find(|line| !format.skips(line))) {
        (None, Some(first)) => separator_of(first, has_comments)?,
        (given, _) => given.unwrap_or(Separator::Space),
    };
    let starts_with_comment = head.first().is_some_and(|line| format.skips(line));
    if starts_with_comment && !starts_with_titles(head, separator, format)? {
        head.remove(0);
    }
    Ok((Splitter::new(separator, has_comments), None))
}

/// The place and the separator of the first row with known titles that is as wide as the row below
/// it; failing that, of the first. So the title `Moves from hall to attic` hides no header.
fn find_header(lines: &[Line], format: EdgeListFormat) -> Option<(usize, Separator)> {
    let mut found = Vec::new();
    for separator in format.separator.map_or(Separator::ALL.into(), |given| vec![given]) {
        let mut splitter = Splitter::new(separator, false);
        let rows: Vec<_> = lines.iter().map(|line| splitter.alone(line)).collect();
        for (index, (line, row)) in lines.iter().zip(&rows).enumerate() {
            let below = rows[index + 1..].iter().find(|below| below.width() > 0);
            let below = below.filter(|below| below.fits_under(row) && below.width() >= 2);
            let has_comment = |below: &Row| below.cells.iter().any(|cell| is_comment(cell));
            let is_remark = || {
                is_comment(&line.text) && below.is_none_or(has_comment)
                    || !format.no_comments && has_titles_in_comment(line, separator)
            };
            if titled_columns(row).is_some() && !is_remark() {
                found.push((below.is_none(), index, separator));
            }
        }
    }
    let best = found.into_iter().min_by_key(|&(is_alone, index, _)| (is_alone, index));
    best.map(|(_, index, separator)| (index, separator))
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

fn is_comment(text: &str) -> bool {
    text.trim_start_matches(is_blank).starts_with(starts_comment)
}

/// What the first row, be it a header or an edge, leads the reader to expect of all rows.
pub(super) struct Columns<'r> {
    first: &'r Row,
    /// The rows above it, if it has known titles.
    above: Option<Vec<Row>>,
    separator: Separator,
    format: EdgeListFormat,
    ends: [usize; 2],
}

impl<'r> Columns<'r> {
    pub fn new(
        first: &'r Row,
        above: Option<Vec<Row>>,
        separator: Separator,
        format: EdgeListFormat,
    ) -> Result<Self> {
        let ends = format.columns.or(above.as_ref().and(titled_columns(first)));
        let filled: Vec<usize> = first.filled().collect();
        if let (Some(true), None, count @ 3..) = (format.header, ends, filled.len()) {
            let cause = format!(
                "these {count} titles do not say where an edge starts and ends; number those \
                 columns with --columns FROM,TO"
            );
            return Err(fault(first.line, cause));
        }
        let ends = ends.unwrap_or([filled[0], filled.get(1).copied().unwrap_or(filled[0] + 1)]);
        Ok(Self { first, above, separator, format, ends })
    }

    pub fn has_header(&self) -> bool {
        self.above.is_some() || self.format.header == Some(true)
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
        let may_have_header = self.above.is_none() && self.format.header.is_none();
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
            true => row.fits_under(self.first),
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
        match &self.above {
            _ if self.format.header.is_some() => None,
            None => self.doubt_of_first_edge(edges, names),
            Some(_) if edges.is_empty() => {
                Some("no edge follows this header; add --no-header if it is an edge itself".into())
            }
            Some(above) => {
                let mut skipped = above.iter().chain([self.first]);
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
        let (start, end) = (&names[from as usize], &names[to as usize]);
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
        let number = |vertex: Vertex| names[vertex as usize].parse::<usize>().ok();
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
