//! Joins the sources in `web/` into pages. Each is one HTML file that makes no request, and is in
//! English and Russian.

mod parts;
mod text;

use parts::{
    BOARD, COACH, DOCUMENT, FRAME, KIT, PLAY, Part, REPLAY, SCRIPTED_BOT, SITE, VIEWS, WRITTEN,
};
pub use text::{both, escape, number, prose, say};

/// Stands once in [`viewer_template`]. JSON takes its place, with each `<` written as `\u003c`.
pub const DATA_SLOT: &str = "/* data */";

/// The page of `chomp-judge replay` or `play`, from the JSON of chomp-review's `PageData`.
pub fn written(json: &str) -> String {
    with_data(&application(&[BOARD, REPLAY, COACH, PLAY, SCRIPTED_BOT, WRITTEN]), json)
}

/// The page that does the work itself. `core` is chomp-site's WebAssembly, as base64 of gzip.
pub fn site(core: &str) -> String {
    let page = application(&[BOARD, REPLAY, COACH, PLAY, SITE]);
    let page = fill(&page, "/* worker */", &join(parts::WORKER.iter().copied()));
    with_data(&page, &format!("\"{}\"", core.split_whitespace().collect::<String>()))
}

/// A page that replays games and gives nothing of the problem away.
/// `web/kit/main.js` describes the data that it takes at [`DATA_SLOT`].
pub fn viewer_template() -> String {
    application(&[BOARD, REPLAY, SCRIPTED_BOT, KIT])
}

/// A page of fixed content, with the others' theme, header and switch of language.
/// `title` and `body` are HTML: see [`both`] and [`escape`].
pub fn document(title: &str, css: &str, body: &str) -> String {
    let header = fill(parts::HEADER, "<!-- title -->", title);
    page(&[FRAME, DOCUMENT], css, &format!("<main>\n{header}{body}\n</main>"))
}

fn application(parts: &[Part]) -> String {
    let parts = [&[FRAME, VIEWS], parts].concat();
    let html: String = parts.iter().flat_map(|part| part.html).copied().collect();
    let data = format!(r#"<script id="data" type="application/json">{DATA_SLOT}</script>"#);
    page(&parts, "", &(fill(&html, "<!-- header -->", parts::HEADER) + &data))
}

fn page(parts: &[Part], more_css: &str, body: &str) -> String {
    let css: String = parts.iter().flat_map(|part| part.css).copied().chain([more_css]).collect();
    let script = join(parts.iter().flat_map(|part| part.scripts).copied());
    let page = fill(&fill(parts::PAGE, "/* script */", &script), "/* style */", &css);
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

/// Modules as one script. Each must follow those whose names it uses as it loads.
fn join<'a>(modules: impl IntoIterator<Item = &'a str>) -> String {
    let without_imports = |module: &'a str| {
        let mut pieces = module.split("\nimport ");
        let opening = pieces.next();
        let rest = pieces.map(|piece| piece.split_once(';').expect("an import ends in `;`").1);
        opening.into_iter().chain(rest)
    };
    modules.into_iter().flat_map(without_imports).collect::<String>().replace("\nexport ", "\n")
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
    fn users_text_that_looks_like_a_slot_stays() {
        let slots = "/* style *//* script *//* data */<!-- body --><!-- title -->";
        assert!(document(slots, "", slots).matches(slots).count() == 2);
        assert!(written(&format!("\"{slots}\"")).contains(&slots.replace('<', "\\u003c")));
    }
}
