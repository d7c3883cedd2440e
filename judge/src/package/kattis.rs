//! The problem package format, in the two versions that Kattis's and the ICPC's tools read.

use serde_json::json;

use super::files::Files;
use super::solutions::{Expected, Solution};
use super::statement::{self, EXAMPLE, PICTURE, PICTURE_NAME, Statement};
use super::templates::embedded;
use super::{Parts, programs, tex};

pub const INPUT_VALIDATOR: &str = embedded!("kattis/input_validator.cpp");

pub fn scoring(parts: &Parts) -> anyhow::Result<Files> {
    let mut files = common(parts)?;
    for Statement { language, markdown, values } in &parts.statements {
        let more = json!({ "markdown": markdown, "initial": language.title.chars().next() });
        let text = values.with(more).fill(embedded!("kattis/statement.md"))?;
        files.add(format!("statement/problem.{}.md", language.code), text);
    }
    files.add("data/testdata.yaml", parts.values.fill(embedded!("kattis/testdata.yaml"))?);
    files.add("data/secret/testdata.yaml", parts.values.fill(embedded!("kattis/secret.yaml"))?);
    files.add("data/sample/testdata.yaml", embedded!("kattis/sample.yaml"));
    for Solution { name, source, expected, .. } in parts.solutions {
        files.add(format!("submissions/{}/{name}", expected.folder()), &source[..]);
    }
    Ok(files)
}

pub fn pass_or_fail(parts: &Parts, is_for_zip: bool) -> anyhow::Result<Files> {
    let mut files = common(parts)?;
    if is_for_zip {
        // DOMjudge 9.0 reads no limit from problem.yaml. In a folder, BAPCtools warns of this file.
        files.add(".timelimit", format!("{}\n", parts.problem.seconds()));
    }
    let mut articles = Vec::new();
    for statement in &parts.statements {
        let text = tex::from_markdown(&statement.markdown)?;
        let path = format!("statement/problem.{}.tex", statement.language.code);
        files.add(path, format!("\\problemname{{}}\n\n{text}"));
        articles.push(statement.article()?);
    }
    // DOMjudge shows one statement, and takes it from here.
    files.add("problem.html", statement::page(&articles)?);
    // A sample to download is for the testing tool's -f: the lines that open run 1.
    let opening: Vec<_> = EXAMPLE.split_inclusive('\n').take(3).map(|line| &line[1..]).collect();
    files.add("data/sample/1.in.download", opening.concat());
    files.add("data/sample/1.ans.download", opening[2]);
    for Solution { name, source, expected, .. } in parts.solutions {
        let folder = if *expected == Expected::FullMarks { "accepted" } else { "wrong_answer" };
        files.add(format!("submissions/{folder}/{name}"), &source[..]);
    }
    Ok(files)
}

fn common(Parts { problem, kit, values, .. }: &Parts) -> anyhow::Result<Files> {
    let mut files = Files::default();
    files.add("problem.yaml", values.fill(embedded!("kattis/problem.yaml"))?);
    files.add(format!("statement/{PICTURE_NAME}"), PICTURE);
    files.add_folder("attachments", kit);
    files.add("data/sample/1.interaction", EXAMPLE);
    for (name, text) in problem.test_files() {
        files.add(format!("data/secret/{name}.in"), text);
        files.add(format!("data/secret/{name}.ans"), "");
    }
    files.add("input_validators/validator.cpp", values.fill(INPUT_VALIDATOR)?);
    let jury = programs::jury(embedded!("kattis/output_validator.cpp"), values)?;
    files.add("output_validator/jury.cpp", jury);
    Ok(files)
}
