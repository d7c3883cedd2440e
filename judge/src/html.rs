//! Joining the page's sources and its data into one file.

use chomp_review::page::PageData;

macro_rules! web {
    ($name:literal) => {
        include_str!(concat!("../web/", $name))
    };
}

/// Later sheets override earlier ones.
const STYLES: &[&str] = &[
    web!("style/theme.css"),
    web!("style/frame.css"),
    web!("style/board.css"),
    web!("style/controls.css"),
    web!("style/panels.css"),
    web!("style/chart.css"),
    web!("style/waste.css"),
    web!("style/guide.css"),
    web!("style/screens.css"),
];

/// The modules, each after those that it imports. They become one module, so no two may use the
/// same top-level name.
const SCRIPTS: &[&str] = &[
    web!("dom.js"),
    web!("keys.js"),
    web!("wording.js"),
    web!("rules.js"),
    web!("data.js"),
    web!("games.js"),
    web!("heat.js"),
    web!("board.js"),
    web!("aim.js"),
    web!("chart.js"),
    web!("moment.js"),
    web!("commentary.js"),
    web!("readout.js"),
    web!("address.js"),
    web!("transport.js"),
    web!("marks.js"),
    web!("summary.js"),
    web!("waste.js"),
    web!("replay.js"),
    web!("match.js"),
    web!("play.js"),
    web!("main.js"),
];

pub fn render(data: &PageData) -> String {
    let script: String = SCRIPTS.iter().copied().map(without_imports).collect();
    let json = serde_json::to_string(data).expect("plain data always serialises");
    web!("page.html")
        .replacen("<!-- guide -->", web!("guide.html"), 1)
        .replacen("/* style */", &STYLES.join("\n"), 1)
        .replacen("/* script */", &script, 1)
        // Users' text goes in last, and with no `<` it cannot end its element.
        .replacen("/* data */", &json.replace('<', "\\u003c"), 1)
}

fn without_imports(module: &str) -> String {
    let mut parts = module.split("\nimport ");
    let opening = parts.next();
    let after_imports = parts.map(|part| part.split_once(';').expect("an import ends in `;`").1);
    opening.into_iter().chain(after_imports).collect()
}
