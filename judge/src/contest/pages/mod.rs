//! A contest's pages, from the templates beside this file. All that a template prints is escaped.

use std::fmt::Write;
use std::path::Path;

use chomp_jury::{FULL_MARKS, Fault, Side, Verdict};
use chomp_page::{escape, number, prose, say};
use chomp_text::{Words, printable};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use upon::fmt::{self, Formatter};
use upon::{Engine, Value};

use super::Contest;
use super::results::{self, Attempt, Test};
use super::standings::{Card, Standing, Standings};
use crate::options::Options;

pub const INDEX: &str = "index.html";
/// The page that may be sent to the class.
pub const PUBLIC: &str = "standings.html";

/// The coach's page and the class's.
pub fn write_standings(contest: &Contest, standings: &Standings) -> anyhow::Result<()> {
    let Standings { entries, options, kept_apart, passed_over, .. } = standings;
    let marks = entries.iter().flat_map(|entry| &entry.best.tests);
    let mut verdicts: Vec<_> = marks.map(|mark| mark.verdict).collect();
    verdicts.sort_by_key(|&verdict| (verdict != Verdict::Ok, verdict.code()));
    verdicts.dedup();
    let mut values = json!({
        "entries": entries,
        "numbers": Vec::from_iter(1..=options.tests),
        "legend": Vec::from_iter(verdicts.iter().map(|it| json!({"code": it, "name": it.words()}))),
        "games": contest.setup.params.describe().replace(" = ", "\u{a0}=\u{a0}"),
        "bot": {options.setup.bot.name(): true},
        "limits": options.limits(),
        "languages": options.languages,
        "full_marks": options.scale.full_marks,
        "coach": null,
    });
    let title = say(&Words::fixed("Contest", "Контест"));
    write(&contest.folder.join(PUBLIC), &title, "standings", options, values.clone())?;
    let passed_over = passed_over.iter().map(|it| json!({"file": it.file, "why": it.words}));
    values["coach"] = json!({
        "again": contest.again,
        "kept_apart": kept_apart,
        "passed_over": Vec::from_iter(passed_over),
    });
    write(&contest.folder.join(INDEX), &title, "standings", options, values)
}

/// A page for each attempt, and the pupil's own, which lists them and shows the best.
pub fn write_entry(options: &Options, entry: &Standing) -> anyhow::Result<()> {
    let (record, title) = (&entry.record, escape(&printable(&entry.name)));
    let shown = |attempt: &Attempt| {
        let mut warnings: Vec<_> = attempt.tests.iter().flat_map(|it| &it.warnings).collect();
        warnings.sort_by_key(|warning| &warning.en);
        warnings.dedup();
        let (faults, appeal) = (faults(&attempt.tests), options.appeal(&attempt.source()));
        json!({"attempt": attempt, "faults": faults, "warnings": warnings, "appeal": appeal})
    };
    for attempt in &record.attempts {
        let values = json!({"entry": null, "card": Card::of(attempt), "shown": shown(attempt)});
        write(&attempt.folder.join(INDEX), &title, "entry", options, values)?;
    }
    let is_earlier = |attempt: &&Attempt| !entry.attempts.iter().any(|card| card.is_of(attempt));
    let earlier: Vec<_> = record.attempts.iter().filter(is_earlier).map(Card::of).collect();
    let (card, shown) = (&entry.best, entry.counted().map(shown));
    let values = json!({"entry": entry, "card": card, "shown": shown, "earlier": earlier});
    write(&record.folder.join(INDEX), &title, "entry", options, values)
}

fn write(
    path: &Path,
    title: &str,
    template: &str,
    options: &Options,
    mut values: serde_json::Value,
) -> anyhow::Result<()> {
    values["most"] = json!(options.tests * FULL_MARKS);
    // On a phone a table has no heading, and each figure is named by these.
    values["label"] = json!({
        "score": Words::fixed("Score", "Баллы"),
        "bits": Words::fixed("Bits a game", "Битов за партию"),
        "games": Words::fixed("Games", "Партий"),
        "lost": Words::fixed("Lost games", "Проиграно партий"),
        "time": Words::fixed("Time, s", "Время, с"),
        "memory": Words::fixed("Memory, MB", "Память, МБ"),
    });
    let body = engine()?.template(template).render(values).to_string()?;
    results::write(path, chomp_page::document(title, include_str!("style.css"), &body))
}

/// Neighbouring tests that failed in the same way are shown once.
fn faults(tests: &[Test]) -> Vec<serde_json::Value> {
    let group = |alike: &[Test]| {
        let fault @ Fault { verdict, run, .. } = alike[0].fault.as_ref()?;
        Some(json!({
            "first": alike[0].mark.test,
            "last": alike[1..].last().map(|test| test.mark.test),
            "name": verdict.words(),
            "is_after_the_games": *run == 1 && fault.turn.is_none(),
            "bot_opened": fault.turn.is_some_and(|turn| Side::opening(turn.game) == Side::Bot),
            "fault": fault,
        }))
    };
    let gist = |test: &Test| test.fault.clone().map(|fault| Fault { last_moves: None, ..fault });
    tests.chunk_by(|a, b| gist(a) == gist(b)).filter_map(group).collect()
}

fn engine() -> upon::Result<Engine<'static>> {
    let mut engine = Engine::new();
    engine.set_default_formatter(&text);
    engine.add_formatter("prose", of_text(|text| prose(&printable(text))));
    engine.add_formatter(
        "url",
        of_text(|text| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()),
    );
    // An export's names are long, and joined by `_`.
    engine.add_formatter("name", of_text(|name| escape(&printable(name)).replace('_', "_<wbr>")));
    engine.add_formatter("tenths", rounded(1));
    engine.add_formatter("hundredths", rounded(2));
    engine.add_formatter("two_digits", |f: &mut Formatter, value: &Value| match value {
        Value::Integer(test) => Ok(write!(f, "{test:02}")?),
        _ => Err("expected a test's number".into()),
    });
    engine.add_template("standings", include_str!("standings.html"))?;
    engine.add_template("entry", include_str!("entry.html"))?;
    // Include this `with` its values: upon panics if it meets a loop's variable from outside.
    engine.add_template("figures", include_str!("figures.html"))?;
    Ok(engine)
}

/// What a template prints if it names no formatter.
fn text(f: &mut Formatter, value: &Value) -> fmt::Result {
    let html = match value {
        Value::None => "–".to_owned(),
        Value::String(text) => escape(&printable(text)),
        Value::Float(float) => say(&Words::new(float, float.to_string().replace('.', ","))),
        Value::Map(words) => match [words.get("en"), words.get("ru")] {
            [Some(Value::String(en)), Some(Value::String(ru))] => say(&Words::new(en, ru)),
            _ => return Err("expected words in both languages".into()),
        },
        _ => return fmt::default(f, value),
    };
    Ok(f.write_str(&html)?)
}

fn of_text(to_html: fn(&str) -> String) -> impl Fn(&mut Formatter, &Value) -> fmt::Result {
    move |f, value| match value {
        Value::String(string) => Ok(f.write_str(&to_html(string))?),
        _ => text(f, value),
    }
}

fn rounded(decimals: usize) -> impl Fn(&mut Formatter, &Value) -> fmt::Result {
    move |f, value| match value {
        Value::Float(float) => Ok(f.write_str(&number(*float, decimals))?),
        _ => text(f, value),
    }
}
