//! Joins the sources in `web/` into pages. Each is one HTML file that makes no request, and is in
//! English and Russian.

use chomp_text::Words;

/// Files of `web/`, each as its name and its text.
type Part = &'static [(&'static str, &'static str)];

macro_rules! web {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../web/", $folder, "/", $name)))),*]
    };
}

// List a new file here. Later style sheets override earlier ones. All of a page's scripts become one
// module, so no two may use the same top-level name.
const FRAME: Part = web!("frame": "theme.css", "frame.css", "controls.css", "language.js");
const DOCUMENT: Part = web!("frame": "document.css");
const VIEWS: Part = web!("frame": "views.html", "view.js");
const BOARD: Part = web!("board": "board.html", "board.css", "screens.css", "cells.js", "board.js");
const REPLAY: Part = web!("replay": "replay.html", "replay.css", "log.js", "failure.js",
    "commentator.js", "transport.js", "chart.js", "replay.js");
/// All that would spoil the problem for a contestant.
const COACH: Part = web!("coach": "coach.html", "coach.css", "data.js", "marks.js",
    "waste.js", "coach.js");
const PLAY: Part = web!("play": "play.html", "play.css", "match.js", "play.js");
const WRITTEN: Part = web!("written": "main.js");
const KIT: Part = web!("kit": "main.js");
const SITE: Part =
    web!("site": "site.html", "site.css", "jobs.js", "core.js", "cards.js", "site.js");
const WORKER: Part = web!("site": "core.js", "worker.js");

const PAGE: &str = include_str!("../web/frame/page.html");
const HEADER: &str = include_str!("../web/frame/header.html");

/// Stands once in [`viewer_template`]. JSON takes its place, with each `<` written as `\u003c`.
pub const DATA_SLOT: &str = "/* data */";

/// The page of `chomp-judge replay` or `play`, from the JSON of chomp-review's `PageData`.
pub fn written(json: &str) -> String {
    with_data(&application(&[BOARD, REPLAY, COACH, PLAY, WRITTEN]), json)
}

/// The same as one of several pages, with a link back to the page at `href`.
pub fn written_under(href: &str, json: &str) -> String {
    fill(&written(json), "<body>", &format!(r#"<body data-back="{}">"#, escape(href)))
}

/// The page that does the work itself. `core` is chomp-site's WebAssembly, as base64 of gzip.
pub fn site(core: &str) -> String {
    let page = application(&[BOARD, REPLAY, COACH, PLAY, SITE]);
    let page = fill(&page, "/* worker */", &script(&[WORKER]));
    with_data(&page, &format!("\"{}\"", core.split_whitespace().collect::<String>()))
}

/// A page that replays games and gives nothing of the problem away.
/// `web/kit/main.js` describes the data that it takes at [`DATA_SLOT`].
pub fn viewer_template() -> String {
    application(&[BOARD, REPLAY, KIT])
}

/// A page of fixed content, with the others' theme, header and switch of language.
/// `title` and `body` are HTML: see [`say`] and [`escape`].
pub fn document(title: &str, css: &str, body: &str) -> String {
    let header = fill(HEADER, "<!-- title -->", title);
    page(&[FRAME, DOCUMENT], css, &format!("<main>\n{header}{body}\n</main>"))
}

/// Someone's text as HTML, also for an attribute in quotes.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(sign, entity))
}

/// A text as HTML, in which what stood in backquotes is code.
pub fn prose(text: &str) -> String {
    let (mut html, mut rest) = (String::new(), text);
    while let Some((before, opened)) = rest.split_once('`')
        && let Some((code, after)) = opened.split_once('`')
    {
        html += &format!("{}<code>{}</code>", escape(before), escape(code));
        rest = after;
    }
    html + &escape(rest)
}

/// Words as HTML, of which the page shows one language.
pub fn say(words: &Words) -> String {
    format!(
        r#"<span lang="en">{}</span><span lang="ru">{}</span>"#,
        prose(&words.en),
        prose(&words.ru)
    )
}

/// A number, with a decimal comma in Russian.
pub fn number(value: f64, decimals: usize) -> String {
    let english = format!("{value:.decimals$}");
    if decimals == 0 { english } else { say(&Words::new(&english, english.replace('.', ","))) }
}

fn application(parts: &[Part]) -> String {
    let parts = [&[FRAME, VIEWS], parts].concat();
    let html: String = files(&parts, ".html").collect();
    let data = format!(r#"<script id="data" type="application/json">{DATA_SLOT}</script>"#);
    page(&parts, "", &(fill(&html, "<!-- header -->", HEADER) + &data))
}

fn page(parts: &[Part], more_css: &str, body: &str) -> String {
    let css = files(parts, ".css").collect::<String>() + more_css;
    let page = fill(&fill(PAGE, "/* script */", &script(parts)), "/* style */", &css);
    // The body goes in last, since users' text in it may look like a slot.
    fill(&page, "<!-- body -->", body)
}

/// With no `<`, users' text in the data cannot end its element.
fn with_data(page: &str, json: &str) -> String {
    fill(page, DATA_SLOT, &json.replace('<', "\\u003c"))
}

fn fill(text: &str, slot: &str, content: &str) -> String {
    let (before, after) = text.split_once(slot).expect("our sources have their slots");
    [before, content, after].concat()
}

fn files(parts: &[Part], ending: &str) -> impl Iterator<Item = &'static str> {
    parts.iter().copied().flatten().filter(move |file| file.0.ends_with(ending)).map(|file| file.1)
}

/// The parts' modules as one script. Each must follow those whose names it uses as it loads.
fn script(parts: &[Part]) -> String {
    let without_imports = |module: &'static str| {
        let mut pieces = module.split("\nimport ");
        let opening = pieces.next();
        let rest = pieces.map(|piece| piece.split_once(';').expect("an import ends in `;`").1);
        opening.into_iter().chain(rest)
    };
    files(parts, ".js").flat_map(without_imports).collect::<String>().replace("\nexport ", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_viewer_gives_nothing_away() {
        let (viewer, full) = (viewer_template().to_lowercase(), written("{}").to_lowercase());
        for spoiler in [
            "safe",
            "blunder",
            "heat",
            "waste",
            "advice",
            "our spy",
            "tables",
            "chance",
            "force a win",
            "опасн",
            "зев",
            "таблиц",
            "вероятност",
            "стратег",
        ] {
            assert!(full.contains(spoiler), "{spoiler} tests nothing");
            let lines: Vec<_> = viewer.lines().filter(|line| line.contains(spoiler)).collect();
            assert!(lines.iter().all(|line| line.contains("unsafe-inline")), "{lines:?}");
        }
        assert_eq!(viewer.matches(DATA_SLOT).count(), 1);
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(escape("<a b='c\">&lt;"), "&lt;a b=&#39;c&quot;&gt;&amp;lt;");
        assert_eq!(prose("<`<1 1>` and `"), "&lt;<code>&lt;1 1&gt;</code> and `");
        assert_eq!(number(9.5, 2), r#"<span lang="en">9.50</span><span lang="ru">9,50</span>"#);
    }

    #[test]
    fn users_text_that_looks_like_a_slot_stays() {
        let slots = "/* style *//* script *//* data */<!-- body --><!-- title -->";
        assert!(document(slots, "", slots).matches(slots).count() == 2);
        assert!(written(&format!("\"{slots}\"")).contains(&slots.replace('<', "\\u003c")));
    }
}
