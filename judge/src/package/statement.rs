//! The statement: written once for each language in Markdown, and turned into HTML and TeX.

use anyhow::bail;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chomp_jury::olympiad;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Problem, Values};
use crate::process::limits::Limits;

pub const PICTURE_NAME: &str = "game.png";
pub const PICTURE: &[u8] = include_bytes!("../../package/statement/game.png");
/// The statement's example. A line starts with `<` if it is read, and `>` if it is printed.
pub const EXAMPLE: &str = embedded!("statement/example.interaction");

/// A language of the statement and the guide.
#[derive(Serialize)]
pub struct Language {
    pub code: &'static str,
    /// As Polygon has it.
    pub name: &'static str,
    pub title: &'static str,
}

pub const LANGUAGES: &[Language] = &[
    Language { code: "en", name: "english", title: "A game with a secret meaning" },
    Language { code: "ru", name: "russian", title: "Игра с тайным смыслом" },
];

impl Language {
    pub fn say<'t>(&self, english: &'t str, russian: &'t str) -> &'t str {
        if self.code == "ru" { russian } else { english }
    }

    /// In Markdown.
    pub fn statement(&self, problem: &Problem) -> anyhow::Result<String> {
        let template = self.say(embedded!("statement/en.md"), embedded!("statement/ru.md"));
        self.values(problem).fill(template)
    }

    /// The statement under its limits, for a [`page`].
    pub fn statement_article(&self, problem: &Problem) -> anyhow::Result<Value> {
        let limits = self.values(problem).fill(embedded!("statement/limits.md"))?;
        Ok(self.article(self.title, &format!("{limits}\n{}", self.statement(problem)?)))
    }

    /// A text in this language, for a [`page`].
    pub fn article(&self, title: &str, markdown: &str) -> Value {
        let picture = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(PICTURE));
        let mut html = String::new();
        pulldown_cmark::html::push_html(
            &mut html,
            Parser::new_ext(markdown, Options::ENABLE_TABLES),
        );
        json!({ "code": self.code, "title": title, "html": html.replace(PICTURE_NAME, &picture) })
    }

    /// The problem's values, with numbers spelled as this language does.
    pub fn values(&self, problem: &Problem) -> Values {
        let spell = |number: f64| number.to_string().replace('.', self.say(".", ","));
        let steps = problem.scale.steps();
        let mut shown = steps.map(four_digits);
        // Full marks are decided by the last step, so it is given exactly.
        shown[steps.len() - 1] = problem.scale.full_marks();
        let is_rounded = shown.iter().zip(steps).any(|(it, step)| (it - step).abs() > step * 1e-9);
        problem.values().with(json!({
            "language": self,
            "limits": self.say("Limits for each run", "Ограничения на каждый запуск"),
            "input": self.say("standard input", "стандартный ввод"),
            "output": self.say("standard output", "стандартный вывод"),
            "time_unit": self.say("s", "с"),
            "memory_unit": self.say("MB", "МБ"),
            "seconds": spell(problem.seconds()),
            "wall_seconds": spell(four_digits(Limits::with_time(problem.seconds()).wall_seconds)),
            "is_one_test": problem.tests == 1,
            "steps": shown.map(spell),
            "is_rounded": is_rounded,
            "olympiad_steps": olympiad::STEPS.map(spell).join(", "),
            "olympiad_full_marks": spell(olympiad::FULL_MARKS_BITS),
            "halfway": spell(four_digits(steps[4].midpoint(steps[5]))),
            "most_games": problem.most_games(),
            "allows_one_game": problem.most_games() == 1,
        }))
    }
}

fn four_digits(number: f64) -> f64 {
    format!("{number:.3e}").parse().expect("a number reads back")
}

/// One page that needs no other file.
pub fn page(articles: &[Value]) -> anyhow::Result<String> {
    Values::default().with(json!({ "articles": articles })).fill(embedded!("statement/page.html"))
}

/// In the few commands that Polygon and BAPCtools both know.
pub fn to_tex(markdown: &str) -> anyhow::Result<String> {
    let mut tex = String::new();
    let mut cells_in_row = 0;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => tex += &escape_tex(&text),
            // A move must not be split between two lines.
            Event::Code(code) => {
                tex += &format!("\\texttt{{{}}}", escape_tex(&code).replace(' ', "~"))
            }
            Event::SoftBreak => tex += "\n",
            Event::Start(Tag::Emphasis) => tex += "\\textit{",
            Event::Start(Tag::Strong) => tex += "\\textbf{",
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => tex += "}",
            Event::Start(Tag::Heading { .. }) => tex += "\\subsection*{",
            Event::End(TagEnd::Heading(_)) => tex += "}\n",
            Event::End(TagEnd::Paragraph) => tex += "\n\n",
            Event::Start(Tag::Image { dest_url, .. }) => {
                tex += &format!("\\begin{{center}}\n\\includegraphics{{{dest_url}}}\n");
            }
            Event::End(TagEnd::Image) => tex += "\\end{center}",
            Event::Start(Tag::Table(columns)) => {
                let columns = "l|".repeat(columns.len());
                tex += &format!("\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
            }
            Event::End(TagEnd::Table) => tex += "\\end{tabular}\n\\end{center}\n\n",
            Event::Start(Tag::TableHead | Tag::TableRow) => cells_in_row = 0,
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => tex += " \\\\ \\hline\n",
            Event::Start(Tag::TableCell) if cells_in_row > 0 => tex += " & ",
            Event::End(TagEnd::TableCell) => cells_in_row += 1,
            Event::Start(Tag::Paragraph | Tag::TableCell) => {}
            other => bail!("the statement has Markdown with no TeX for it: {other:?}"),
        }
    }
    Ok(tex)
}

fn escape_tex(text: &str) -> String {
    // Braces keep `<<` from becoming a quotation mark.
    let escaped = text.chars().map(|character| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        '<' | '>' => format!("{character}{{}}"),
        '×' => "$\\times$".to_owned(),
        _ => character.to_string(),
    });
    escaped.collect()
}
