//! The page of the standings.

use chomp_jury::fault::Verdict;
use chomp_jury::rules::bot::BotKind;
use chomp_page::{both, document, escape, number};
use chomp_text::printable;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{STYLE, badge, bits_a_game, card, explained_badge, headings, table};
use crate::contest::standings::{Mark, Standing, Standings, Terms};
use crate::contest::vault::ENTRIES;

pub fn render(standings: &Standings) -> String {
    let mut body = warnings(standings) + &ranking(standings) + &terms(&standings.terms);
    if !standings.passed_over.is_empty() {
        let items = standings.passed_over.iter().map(|other| {
            let (file, (english, russian)) = (escape(&printable(&other.file)), other.why.words());
            format!("<li><bdi>{file}</bdi>: {}</li>", both(english, russian))
        });
        let list = format!("<ul>{}</ul>", items.collect::<String>());
        body += &card(&both("Passed over", "Пропущенные файлы"), &list);
    }
    document(&both("Contest", "Контест"), STYLE, &body)
}

fn warnings(standings: &Standings) -> String {
    let mut warnings = Vec::new();
    if !standings.not_judged.is_empty() {
        let words =
            both("The contest was stopped. Not judged:", "Проверка была прервана. Не проверены:");
        warnings.push(format!("{words} {}", escape(&printable(&standings.not_judged.join(", ")))));
    }
    if !standings.kept_apart {
        warnings.push(both(
            "This system did not keep the runs apart, so an entry could have passed its message \
             through a file.",
            "Эта система не изолировала запуски, поэтому решение могло передать сообщение через \
             файл.",
        ));
    }
    warnings.iter().map(|words| format!("<p class=\"card alarm\">{words}</p>\n")).collect()
}

fn ranking(standings: &Standings) -> String {
    let mut head = headings(&[
        ("Rank", "Место"),
        ("Entry", "Решение"),
        ("Score", "Баллы"),
        ("Bits a game", "Битов за партию"),
        ("Lost games", "Проиграно партий"),
    ]);
    head.extend((1..=standings.terms.tests).map(|test| {
        let words = both(&format!("Test {test}"), &format!("Тест {test}"));
        format!("<th scope=\"col\" class=\"mark\">{words}</th>")
    }));
    let rows: String = standings.entries.iter().map(row).collect();

    let marks = standings.entries.iter().flat_map(|entry| &entry.tests);
    let mut verdicts: Vec<_> = marks.map(|mark| mark.verdict).collect();
    verdicts.sort_by_key(|&verdict| (verdict != Verdict::Ok, verdict.code()));
    verdicts.dedup();
    let legend: String =
        verdicts.into_iter().map(|it| format!("<li>{}</li>", explained_badge(it))).collect();
    let most = standings.terms.most_points();
    let hint = both(
        &format!("Full marks are {most}. A name leads to its faults, advice and games."),
        &format!("Полный балл — {most}. Нажмите на имя, чтобы увидеть ошибки, совет и партии."),
    );
    let table = table("standings", &head, &rows);
    let content = format!("<p class=\"hint\">{hint}</p>{table}<ul class=\"legend\">{legend}</ul>");
    card(&both("Standings", "Результаты"), &content)
}

fn row(entry: &Standing) -> String {
    let Standing { rank, score, lost, .. } = entry;
    let folder = utf8_percent_encode(&entry.folder, NON_ALPHANUMERIC);
    let (name, bits) = (escape(&printable(&entry.name)), bits_a_game(entry.bits_per_game));
    let marks: String = entry.tests.iter().map(mark).collect();
    format!(
        "<tr><td>{rank}</td><th scope=\"row\"><a href=\"{ENTRIES}/{folder}/index.html\">{name}</a>\
         </th><td><b>{score}</b></td><td>{bits}</td><td>{lost}</td>{marks}</tr>\n"
    )
}

fn mark(mark: &Mark) -> String {
    let points = match mark.verdict {
        Verdict::Ok => format!("<small>{}</small>", number(mark.tally.score, 2)),
        _ => String::new(),
    };
    format!("<td class=\"mark\">{}{points}</td>", badge(mark.verdict))
}

fn terms(terms: &Terms) -> String {
    let Terms { params, seed, full_marks, time_limit, memory_limit, .. } = terms;
    let with_unit = |value: f64, english, russian| {
        let in_russian = format!("{value} {russian}").replace('.', ",");
        both(&format!("{value} {english}"), &in_russian)
    };
    let bot = match terms.bot {
        BotKind::Random => both("random", "случайный"),
        BotKind::Hostile => both("hostile", "враждебный"),
    };
    let facts = [
        (both("Games", "Партии"), params.describe()),
        (both("Bot", "Бот"), bot),
        (both("Time limit", "Ограничение времени"), with_unit(*time_limit, "s", "с")),
        (both("Memory limit", "Ограничение памяти"), with_unit(*memory_limit, "MB", "МБ")),
        (
            both("Bits a game for full marks", "Битов за партию на полный балл"),
            with_unit(full_marks.full_marks(), "", ""),
        ),
        (
            both("To repeat the tests", "Чтобы повторить тесты"),
            format!("<code>--seed {seed}</code>"),
        ),
    ];
    let facts = facts.map(|(name, value)| format!("<dt>{name}</dt><dd>{value}</dd>")).concat();
    let files = format!(
        "<p><a href=\"standings.csv\">{}</a> · <a href=\"standings.json\">JSON</a></p>",
        both("Table for Excel", "Таблица для Excel")
    );
    card(&both("This contest", "Условия проверки"), &format!("<dl>{facts}</dl>{files}"))
}
