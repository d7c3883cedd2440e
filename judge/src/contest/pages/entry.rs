//! The page of one entry.

use std::path::Path;

use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::score::Tally;
use chomp_page::{both, document, escape, number};
use chomp_text::printable;

use super::{STYLE, badge, bits_a_game, card, explained_badge, headings, table};
use crate::contest::Outcome;
use crate::contest::review::{self, Findings};
use crate::contest::standings::{Standing, Terms};
use crate::judging::kept;
use crate::judging::test::TestResult;
use crate::process::limits::Usage;

/// Beside the entry's page.
pub const REPLAY: &str = "replay.html";

/// There are `findings` if any test was played.
pub fn render(
    entry: &Standing,
    outcome: &Outcome,
    findings: Option<&Findings>,
    terms: &Terms,
) -> String {
    let back = both("← Standings", "← Результаты");
    let mut body = format!("<p><a href=\"../../index.html\">{back}</a></p>\n");
    body += &summary(entry, outcome, terms);
    if let Some(message) = &outcome.compile_error {
        body += &card(&both("The compiler's message", "Сообщение компилятора"), &quoted(message));
    }
    if let Some(error) = &entry.error {
        let heading = both("The judge could not play every test", "Судья сыграл не все тесты");
        body += &card(&heading, &quoted(error));
    }
    let faults = faults(&outcome.tests);
    if !faults.is_empty() {
        body += &card(&both("Faults", "Сбои"), &faults);
    }
    if let Some(findings) = findings {
        let heading = both("The change that would gain most", "Что изменить в первую очередь");
        body += &card(&heading, &advice(findings, entry.score == terms.most_points()));
        body += &tests(&outcome.tests);
    }
    document(&escape(&printable(&entry.name)), STYLE, &body)
}

fn summary(entry: &Standing, outcome: &Outcome, terms: &Terms) -> String {
    let (score, most) = (entry.score, terms.most_points());
    let heading = both(&format!("Score: {score} of {most}"), &format!("Баллы: {score} из {most}"));
    let file = escape(&printable(&entry.file));
    let mut content = format!("<p class=\"hint\"><bdi>{file}</bdi> · {}</p>", entry.language);
    let worst = review::worst(&outcome.tests);
    if let Some(test) = worst.filter(|test| review::is_too_long(test, terms.params)) {
        let log = kept::log_path(Path::new(""), test.number);
        let command = format!("chomp-judge replay {} -o {REPLAY}", log.display());
        let words = both(
            &format!(
                "The worst test has too many games to show here. To watch them, run {command}"
            ),
            &format!(
                "В худшем тесте слишком много партий. Чтобы их посмотреть, запустите {command}"
            ),
        );
        content += &format!("<p>{words}</p>");
    } else if let Some(TestResult { number, .. }) = worst {
        let words = both(
            &format!("Watch the games of test {number}, the worst"),
            &format!("Посмотреть партии худшего теста, № {number}"),
        );
        content += &format!("<p><a href=\"{REPLAY}\">{words}</a></p>");
    }
    card(&heading, &content)
}

fn advice(findings: &Findings, has_full_marks: bool) -> String {
    let words = match findings {
        Findings::Advice(words) => chomp_page::say(words),
        _ if has_full_marks => both("None: this is full marks.", "Ничего: это полный балл."),
        Findings::Nothing => both(
            "None of the changes that are measured would raise this score.",
            "Ни одно из изменений, которые умеет оценивать судья, не повысит этот результат.",
        ),
        Findings::Unmeasured => both(
            "Unknown: there is no best play to compare these games with. --tables can name tables for \
             their n and k.",
            "Неизвестно: эти партии не с чем сравнить. Таблицы для их n и k можно \
             указать в --tables.",
        ),
        Findings::TooLong => both(
            "The games are too many to analyse here. Run chomp-judge analyse on this page's folder.",
            "Партий слишком много. Запустите chomp-judge analyse для папки с этой страницей.",
        ),
        Findings::Interrupted => both(
            "The contest was stopped. Run chomp-judge analyse on this page's folder.",
            "Проверка была прервана. Запустите chomp-judge analyse для папки с этой страницей.",
        ),
    };
    format!("<p>{words}</p>")
}

fn tests(tests: &[TestResult]) -> String {
    let head = headings(&[
        ("Test", "Тест"),
        ("Verdict", "Вердикт"),
        ("Score", "Баллы"),
        ("Bits a game", "Битов за партию"),
        ("Games", "Партий"),
        ("Lost", "Проиграно"),
        ("Time, s", "Время, с"),
        ("Memory, MB", "Память, МБ"),
        ("Log", "Лог"),
    ]);
    card(
        &both("Tests", "Тесты"),
        &table("tests", &head, &tests.iter().map(row).collect::<String>()),
    )
}

fn row(test: &TestResult) -> String {
    let Tally { games, lost, bits_per_game, score } = test.tally;
    let usage = test.runs.iter().map(|run| run.usage).fold(Usage::default(), Usage::max);
    let log = kept::log_path(Path::new(""), test.number);
    let cells = [
        test.number.to_string(),
        badge(test.verdict),
        number(score, 2),
        bits_a_game((test.verdict == Verdict::Ok).then_some(bits_per_game)),
        games.to_string(),
        lost.to_string(),
        number(usage.cpu_seconds, 2),
        number(usage.memory_mb, 1),
        format!("<a href=\"{0}\">{0}</a>", log.display()),
    ];
    format!("<tr>{}</tr>\n", cells.map(|cell| format!("<td>{cell}</td>")).concat())
}

/// Tests that failed in the same way are shown once.
fn faults(tests: &[TestResult]) -> String {
    let failed = tests.iter().filter_map(|test| Some((test.number, test.fault.as_ref()?)));
    let failed: Vec<_> = failed.collect();
    let alike = failed.chunk_by(|(a, first), (b, second)| a + 1 == *b && first == second);
    let section = |alike: &[(u32, &Fault)]| {
        let ((first, fault), (last, _)) = (alike[0], alike[alike.len() - 1]);
        let tests = if first == last {
            both(&format!("Test {first}"), &format!("Тест {first}"))
        } else {
            both(&format!("Tests {first}–{last}"), &format!("Тесты {first}–{last}"))
        };
        format!("<h3>{tests}: {}</h3>{}", explained_badge(fault.verdict), account(fault))
    };
    alike.map(section).collect()
}

fn account(fault: &Fault) -> String {
    let run = fault.run;
    let place = match fault.turn {
        Some(turn) => both(
            &format!("Run {run}, {turn}:"),
            &format!("Запуск {run}, партия {}, ход {}:", turn.game, turn.r#move),
        ),
        None if run == 1 => both("Run 1, after the final 0:", "Запуск 1, после завершающего 0:"),
        None => both(&format!("Run {run}:"), &format!("Запуск {run}:")),
    };
    let mut text = format!("<p>{place} {}</p>", escape(&fault.cause));
    for (lines, caption) in [
        (&fault.error, both("The error:", "Ошибка:")),
        (&fault.stderr, both("The end of stderr:", "Конец stderr:")),
    ] {
        if !lines.is_empty() {
            text += &format!("<p class=\"hint\">{caption}</p>{}", quoted(&lines.join("\n")));
        }
    }
    text
}

fn quoted(text: &str) -> String {
    format!("<pre tabindex=\"0\">{}</pre>", escape(&printable(text.trim_end())))
}
