//! A package as Polygon builds them: `problem.xml`, and the files that it names.

use anyhow::Context;
use serde_json::json;

use super::files::Files;
use super::problem::{MEMORY_MIB, Problem};
use super::solutions::{Expected, Solution};
use super::statement::{self, PICTURE, PICTURE_NAME, Statement};
use super::templates::embedded;
use super::{Parts, programs, tex};

const CPP: &str = "cpp.gcc13-64-winlibs-g++20";
/// Polygon's name for the language of each extension.
const SOURCE_TYPES: [(&str, &str); 8] = [
    ("cpp", CPP),
    ("cc", CPP),
    ("c", "c.gcc"),
    ("rs", "rust"),
    ("py", "python.3"),
    ("java", "java21"),
    ("go", "go"),
    ("pas", "pas.fpc"),
];
/// Polygon's names for the text before the statement's first heading, and after each heading.
const SECTIONS: [&str; 4] = ["legend", "interaction", "scoring", "notes"];

pub fn files(parts: &Parts) -> anyhow::Result<Files> {
    let Parts { problem, solutions, statements, kit, values } = parts;
    let mut files = Files::default();
    let checker = values.fill(embedded!("polygon/check.cpp"))?;
    files.add("check.cpp", &checker[..]);
    files.add("files/check.cpp", checker);
    files.add("files/interactor.cpp", programs::jury(embedded!("polygon/interactor.cpp"), values)?);
    files.add("files/validator.cpp", values.fill(embedded!("polygon/validator.cpp"))?);
    for (name, text) in problem.test_files() {
        files.add(format!("tests/{name}"), text);
        files.add(format!("tests/{name}.a"), "");
    }
    for statement in statements {
        add_statement(&mut files, statement, problem)?;
    }
    let mut listed = Vec::new();
    for Solution { name, source, expected, .. } in *solutions {
        files.add(format!("solutions/{name}"), &source[..]);
        // Polygon has no tag for partial marks: a checker's points are not a rejection.
        let tag = match expected {
            Expected::WrongAnswer { .. } => "wrong-answer",
            _ if listed.is_empty() => "main",
            _ => "accepted",
        };
        listed.push(json!({ "name": name, "tag": tag, "kind": source_type(name)? }));
    }
    files.add_folder("materials", kit);
    let values = values.with(json!({
        "solutions": listed,
        "programs": ["check", "interactor", "validator"],
        "materials": kit.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "cpp": CPP,
    }));
    files.add("problem.xml", values.fill(embedded!("polygon/problem.xml"))?);
    Ok(files)
}

fn source_type(name: &str) -> anyhow::Result<&'static str> {
    let known = SOURCE_TYPES.iter().find(|(ending, _)| name.ends_with(&format!(".{ending}")));
    known.map(|&(_, kind)| kind).with_context(|| {
        let endings = SOURCE_TYPES.map(|(ending, _)| ending).join(", .");
        format!("cannot tell Polygon the language of {name}: expected one of .{endings}")
    })
}

fn add_statement(
    files: &mut Files,
    statement: &Statement,
    problem: &Problem,
) -> anyhow::Result<()> {
    let (language, name) = (statement.language, statement.language.name);
    let mut properties = json!({
        "name": language.title,
        "language": name,
        "timeLimit": problem.milliseconds,
        "memoryLimit": MEMORY_MIB << 20,
        "inputFile": "stdin",
        "outputFile": "stdout",
        "input": "",
        "output": "",
        "tutorial": null,
        "sampleTests": [],
    });
    let markdown = format!("\n{}", statement.markdown);
    for (section, text) in SECTIONS.into_iter().zip(markdown.split("\n## ")) {
        let (_heading, body) = text.split_once('\n').unwrap_or_default();
        let body = tex::from_markdown(body)?;
        properties[section] = body.as_str().into();
        files.add(format!("statement-sections/{name}/{section}.tex"), body);
    }
    files.add(format!("statement-sections/{name}/name.tex"), language.title);
    let values = statement.values.with(json!({ "sections": properties }));
    let whole = values.fill(embedded!("polygon/problem.tex"))?;
    files.add(format!("statements/{name}/problem.tex"), whole);
    files.add(format!("statements/{name}/problem-properties.json"), properties.to_string());
    let page = statement::page(&[statement.article()?])?;
    files.add(format!("statements/.html/{name}/problem.html"), page);
    for folder in ["statement-sections", "statements"] {
        files.add(format!("{folder}/{name}/{PICTURE_NAME}"), PICTURE);
    }
    Ok(())
}
