//! The statement: written once for each language in Markdown, and turned into what a system shows.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chomp_jury::olympiad;
use minijinja::{Value, context};
use pulldown_cmark::{Options, Parser};
use serde::Serialize;

use super::Problem;
use super::templates::{Templates, embedded};

pub const PICTURE_NAME: &str = "game.png";
pub const PICTURE: &[u8] = include_bytes!("../../package/statement/game.png");
/// The statement's example. A line starts with `<` if it is read, and `>` if it is printed.
pub const EXAMPLE: &str = embedded!("statement/example.interaction");

/// A statement, and the few words that stand around it.
#[derive(Serialize)]
pub struct Language {
    pub code: &'static str,
    /// As Polygon has it.
    pub name: &'static str,
    pub title: &'static str,
    limits: &'static str,
    seconds: &'static str,
    megabytes: &'static str,
    input: &'static str,
    output: &'static str,
    #[serde(skip)]
    template: &'static str,
}

pub const LANGUAGES: &[Language] = &[
    Language {
        code: "en",
        name: "english",
        title: "A game with a secret meaning",
        limits: "Limits for each run",
        seconds: "seconds",
        megabytes: "megabytes",
        input: "standard input",
        output: "standard output",
        template: embedded!("statement/en.md"),
    },
    Language {
        code: "ru",
        name: "russian",
        title: "Игра с тайным смыслом",
        limits: "Ограничения на каждый запуск",
        seconds: "секунды",
        megabytes: "мегабайта",
        input: "стандартный ввод",
        output: "стандартный вывод",
        template: embedded!("statement/ru.md"),
    },
];

impl Language {
    pub fn markdown(&self, templates: &Templates) -> anyhow::Result<String> {
        templates.fill(self.template)
    }
}

pub fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// One page that needs no other file, with the statement in each of `languages`.
pub fn page(languages: &[Language], templates: &Templates) -> anyhow::Result<String> {
    let picture = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(PICTURE));
    let mut pages = Vec::new();
    for language in languages {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, parse(&language.markdown(templates)?));
        pages.push(context! { language, html => html.replace(PICTURE_NAME, &picture) });
    }
    templates.fill_with(embedded!("statement/page.html"), context! { pages })
}

/// The numbers of the section on scoring.
pub fn score_table(problem: &Problem) -> Value {
    let steps = problem.scale.steps();
    let mut shown = steps.map(four_digits);
    // Full marks are decided by the last step, so it is given exactly.
    shown[steps.len() - 1] = problem.scale.full_marks();
    context! {
        shown_steps => shown.map(|step| step.to_string()),
        is_rounded => shown.iter().zip(steps).any(|(shown, step)| (shown - step).abs() > step * 1e-9),
        olympiad_steps => olympiad::STEPS.map(|step| step.to_string()),
        halfway => four_digits(steps[4].midpoint(steps[5])).to_string(),
        most_games => problem.most_games(),
    }
}

fn four_digits(number: f64) -> f64 {
    format!("{number:.3e}").parse().expect("a number reads back")
}
