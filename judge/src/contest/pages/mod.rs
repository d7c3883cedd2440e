//! A contest's pages, in English and Russian. They need no script but the switch between the two.

pub mod entry;
pub mod index;

use chomp_jury::fault::Verdict;
use chomp_page::{both, number};

const STYLE: &str = include_str!("style.css");

/// In English and in Russian.
fn meaning(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Ok => ("accepted", "принято"),
        Verdict::WrongAnswer => ("wrong answer", "неправильный ответ"),
        Verdict::RuntimeError => ("runtime error", "ошибка исполнения"),
        Verdict::TimeLimit => ("time limit exceeded", "превышено время"),
        Verdict::MemoryLimit => ("memory limit exceeded", "превышена память"),
        Verdict::IdleLimit => ("idle for too long", "превышено время простоя"),
        Verdict::CompileError => ("compilation error", "ошибка компиляции"),
        Verdict::Stopped => ("not played by the judge", "не сыграно судьёй"),
    }
}

fn badge(verdict: Verdict) -> String {
    let (class, text) = match verdict {
        Verdict::Ok => ("passed", verdict.code()),
        Verdict::Stopped => ("unplayed", "?"),
        _ => ("failed", verdict.code()),
    };
    format!("<span class=\"verdict {class}\">{text}</span>")
}

fn explained_badge(verdict: Verdict) -> String {
    let (english, russian) = meaning(verdict);
    format!("{} {}", badge(verdict), both(english, russian))
}

fn bits_a_game(bits: Option<f64>) -> String {
    bits.map_or("–".to_owned(), |bits| number(bits, 1))
}

fn card(heading: &str, content: &str) -> String {
    format!("<section class=\"card\"><h2>{heading}</h2>\n{content}</section>\n")
}

/// It scrolls sideways on a phone, also from the keyboard.
fn table(class: &str, head: &str, rows: &str) -> String {
    format!(
        "<div class=\"scroller\" tabindex=\"0\"><table class=\"{class}\">\n\
         <thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>\n"
    )
}

fn headings(words: &[(&str, &str)]) -> String {
    let heading = |(en, ru): &(&str, &str)| format!("<th scope=\"col\">{}</th>", both(en, ru));
    words.iter().map(heading).collect()
}
