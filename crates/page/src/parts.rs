//! The files in `web/`, by the part of a page that they make. List a new file here.
//!
//! Later style sheets override earlier ones. All of a page's scripts become one module, so no two
//! may use the same top-level name.

macro_rules! web {
    ($folder:literal: $($name:literal),*) => {
        &[$(include_str!(concat!("../web/", $folder, "/", $name))),*]
    };
}

#[derive(Clone, Copy)]
pub struct Part {
    pub html: &'static [&'static str],
    pub css: &'static [&'static str],
    pub scripts: &'static [&'static str],
}

const NOTHING: Part = Part { html: &[], css: &[], scripts: &[] };

pub const PAGE: &str = include_str!("../web/frame/page.html");
pub const HEADER: &str = include_str!("../web/frame/header.html");

pub const FRAME: Part = Part {
    css: web!("frame": "theme.css", "frame.css", "controls.css"),
    scripts: web!("frame": "language.js"),
    ..NOTHING
};

pub const DOCUMENT: Part = Part { css: web!("frame": "document.css"), ..NOTHING };

pub const VIEWS: Part = Part {
    html: web!("frame": "views.html"),
    scripts: web!("frame": "dom.js", "view.js", "keys.js", "wording.js"),
    ..NOTHING
};

pub const BOARD: Part = Part {
    html: web!("board": "board.html", "guide.html"),
    css: web!("board": "board.css", "panels.css", "guide.css", "screens.css"),
    scripts: web!("board": "cells.js", "board.js", "aim.js", "guide.js"),
};

pub const REPLAY: Part = Part {
    html: web!("replay": "replay.html"),
    css: web!("replay": "replay.css", "chart.css"),
    scripts: web!("replay": "log.js", "failure.js", "commentator.js", "address.js",
        "transport.js", "chart.js", "readout.js", "replay.js"),
};

/// All that would spoil the problem for a contestant.
pub const COACH: Part = Part {
    html: web!("coach": "coach.html", "lessons.html"),
    css: web!("coach": "coach.css", "waste.css"),
    scripts: web!("coach": "data.js", "heat.js", "turns.js", "layers.js", "marks.js",
        "remarks.js", "waste.js", "coach.js"),
};

pub const PLAY: Part = Part {
    html: web!("play": "play.html"),
    css: web!("play": "play.css"),
    scripts: web!("play": "match.js", "panels.js", "play.js"),
};

pub const SCRIPTED_BOT: Part = Part { scripts: web!("written": "bot.js"), ..NOTHING };
pub const WRITTEN: Part = Part { scripts: web!("written": "main.js"), ..NOTHING };
pub const KIT: Part = Part { scripts: web!("kit": "main.js"), ..NOTHING };

pub const SITE: Part = Part {
    html: web!("site": "site.html"),
    css: web!("site": "site.css"),
    scripts: web!("site": "core.js", "jobs.js", "files.js", "home.js", "message.js", "site.js",
        "main.js"),
};

pub const WORKER: &[&str] = web!("site": "core.js", "worker.js");
