//! What contestants get: the statement, a guide, a testing tool and starters.
//!
//! It is made from the problem alone, so it cannot hold the seed. It has no subfolders, which
//! `attachments/` does not take.

use std::path::Path;

use anyhow::Context;
use chomp_jury::Verdict;
use chomp_jury::olympiad::{FILES_MIB, output_mib};
use serde_json::{Value, json};

use super::{Files, MEMORY_MIB, Problem, statement};
use crate::languages::{LANGUAGES, Language, System};
use crate::process::command::{SEARCH_PATHS, UNINHERITED};
use crate::process::stderr::MOST_STDERR_MIB;

const STARTERS: [(&str, &str); 5] = [
    ("starter.cpp", embedded!("kit/starter.cpp")),
    ("starter.py", embedded!("kit/starter.py")),
    ("Starter.java", embedded!("kit/Starter.java")),
    ("starter.pas", embedded!("kit/starter.pas")),
    ("starter.cs", embedded!("kit/starter.cs")),
];

pub fn files(problem: &Problem) -> anyhow::Result<Files> {
    let mut files = Files::default();
    let systems = [commands_on(System::Windows), commands_on(System::Unix)];
    let for_guide =
        json!({ "systems": systems, "verdicts": verdict_names(), "stderr_mib": MOST_STDERR_MIB });
    for language in statement::LANGUAGES {
        let title = language.say("How to test your solution", "Как проверить своё решение");
        let guide = language.say(embedded!("kit/guide.en.md"), embedded!("kit/guide.ru.md"));
        let guide = language.values(problem).with(for_guide.clone()).fill(guide)?;
        let guide = language.article(title, &guide);
        for (name, article) in
            [("statement", language.statement_article(problem)?), ("guide", guide)]
        {
            files.add(format!("{name}.{}.html", language.code), statement::page(&[article])?);
        }
    }
    files.add("testing_tool.py", testing_tool(problem)?);
    // DOMjudge has room for four letters of an attachment's extension.
    files.add("viewer.tmpl", chomp_page::viewer_template());
    STARTERS.into_iter().for_each(|(name, source)| files.add(name, source));
    Ok(files)
}

/// The judge's own commands for each starter, as the guide shows them.
fn commands_on(system: System) -> Value {
    let commands_for = |file| {
        let language = Language::of(Path::new(file)).expect("the judge knows each starter");
        (language.name, language.commands(system, file))
    };
    let (_, (_, tool)) = commands_for("testing_tool.py");
    let starters = STARTERS.map(|(file, _)| {
        let (language, (build, start)) = commands_for(file);
        // Where the source itself is started, the judge's build only checks it.
        let is_compiled = !start.ends_with(file);
        json!({
            "language": language,
            "build": is_compiled.then(|| word_by_word(&build)),
            "test": word_by_word(&format!("{tool} -- {start}")),
            "debug": word_by_word(&format!("{tool} --tests 1 --m 200 --out logs -- {start}")),
        })
    });
    let is_windows = system == System::Windows;
    let id = if is_windows { "windows" } else { "unix" };
    json!({ "id": id, "is_windows": is_windows, "starters": starters })
}

fn word_by_word(command: &str) -> String {
    let words = chomp_page::escape(command).replace(' ', "</span> <span>");
    format!("<code><span>{words}</span></code>")
}

/// Of the verdicts that the tool gives, by their codes.
fn verdict_names() -> Value {
    use Verdict::{IdleLimit, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
    let verdicts = [Verdict::Ok, WrongAnswer, RuntimeError, TimeLimit, MemoryLimit, IdleLimit];
    verdicts.into_iter().map(|verdict| (verdict.code(), json!(verdict.words()))).collect()
}

/// The tool is plain Python and not a template, so its constants are replaced line by line.
fn testing_tool(problem: &Problem) -> anyhow::Result<String> {
    let extensions: Vec<_> = LANGUAGES.iter().flat_map(|it| it.extensions).collect();
    let mut lines: Vec<_> = embedded!("kit/testing_tool.py").lines().map(str::to_owned).collect();
    for (name, value) in [
        ("N", json!(problem.params.n())),
        ("K", json!(problem.params.k())),
        ("M", json!(problem.params.m())),
        ("TESTS", json!(problem.tests)),
        ("SECONDS", json!(problem.seconds())),
        ("MEMORY_MIB", json!(MEMORY_MIB)),
        ("OUTPUT_MIB", json!(output_mib(problem.params.m()))),
        ("FILES_MIB", json!(FILES_MIB)),
        ("STEPS", json!(problem.scale.steps())),
        ("VERDICT_NAMES", verdict_names()),
        ("SOURCE_EXTENSIONS", json!(extensions)),
        ("UNINHERITED", json!(UNINHERITED[..])),
        ("SEARCH_PATHS", json!(SEARCH_PATHS)),
    ] {
        let line = lines.iter_mut().find(|line| line.split([' ', ':']).next() == Some(name));
        *line.with_context(|| format!("the testing tool has no constant {name}"))? =
            format!("{name} = {value}");
    }
    Ok(lines.join("\n") + "\n")
}
