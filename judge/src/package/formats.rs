//! The packages: each contest system's layout of the same parts.

use std::path::Path;

use anyhow::Context;
use chomp_jury::{Chance, LUCKY_BITS, Purpose};
use chomp_text::cpp;
use serde_json::json;

use super::solutions::{Expected, Solution, header};
use super::statement::{self, EXAMPLE, LANGUAGES, PICTURE, PICTURE_NAME};
use super::{Files, MEMORY_MIB, Problem, Values, kit};
use crate::languages::{Language, extensions};

const INPUT_VALIDATOR: &str = embedded!("kattis/input_validator.cpp");
const OUTPUT_VALIDATOR: &str = embedded!("kattis/output_validator.cpp");
/// Polygon's names for the text before the statement's first heading, and after each heading.
const SECTIONS: [&str; 4] = ["legend", "interaction", "scoring", "notes"];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Kattis and its problemtools, with partial scores
    Kattis,
    /// DOMjudge and BAPCtools: pass or fail, and only full marks pass
    Icpc,
    /// DMOJ, with partial scores
    Dmoj,
    /// Polygon's layout, for Codeforces and others, with partial scores
    Polygon,
    /// Each of these with the same tests, and the kit
    All,
}

/// Everything that decides a package.
#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub problem: Problem,
    pub seed: u64,
    pub solutions: &'a [Solution],
}

impl Package<'_> {
    pub fn build(mut self, format: Format, is_for_zip: bool) -> anyhow::Result<Files> {
        self.problem.is_pass_or_fail = format == Format::Icpc;
        match format {
            Format::Kattis => kattis(self),
            Format::Icpc => icpc(self, is_for_zip),
            Format::Dmoj => dmoj(self),
            Format::Polygon => polygon(self),
            Format::All => all(self),
        }
    }

    /// These hold the seed.
    fn values(&self) -> Values {
        let [uuid, seal] = random_uuids(self.seed);
        self.problem.values().with(json!({
            "seed": self.seed.to_string(),
            "uuid": uuid,
            "seal": seal,
            "lucky_bits": LUCKY_BITS,
            "statements": LANGUAGES,
        }))
    }
}

/// They come from the message of test 0, which is never played, and tell nothing of the seed.
fn random_uuids(seed: u64) -> [String; 2] {
    let mut bits = Chance::new(seed, 0, Purpose::Message).bits();
    [(); 2].map(|()| {
        let number = bits.by_ref().take(128).fold(0, |number, bit| number << 1 | u128::from(bit));
        let hex = format!("{number:032x}");
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    })
}

/// A program with the jury in it, as the single file that systems take.
fn with_jury(template: &str, values: &Values) -> anyhow::Result<String> {
    let settings = values.fill(embedded!("jury/settings.hpp"))?;
    Ok(cpp::join(&values.fill(template)?, |name| match name {
        "settings.hpp" => Some(&settings[..]),
        _ => header(name),
    }))
}

fn all(package: Package) -> anyhow::Result<Files> {
    let mut files = Files::default();
    files.add_folder("kattis", package.build(Format::Kattis, false)?);
    files.add_folder("dmoj", package.build(Format::Dmoj, false)?);
    for (name, format) in [("icpc", Format::Icpc), ("polygon", Format::Polygon)] {
        files.add_folder(name, package.build(format, false)?);
        files.add(format!("chompspy-{name}.zip"), package.build(format, true)?.zipped()?);
    }
    files.add("kit.zip", kit::files(&package.problem)?.zipped()?);
    files.add("seed.txt", format!("{}\n", package.seed));
    Ok(files)
}

fn kattis(package: Package) -> anyhow::Result<Files> {
    let (problem, values) = (&package.problem, package.values());
    let mut files = problem_package(problem, &values)?;
    for language in LANGUAGES {
        let (markdown, initial) = (language.statement(problem)?, language.title.chars().next());
        let more = json!({ "markdown": markdown, "initial": initial, "language": language });
        let text = values.with(more).fill(embedded!("kattis/statement.md"))?;
        files.add(format!("statement/problem.{}.md", language.code), text);
    }
    files.add("data/testdata.yaml", values.fill(embedded!("kattis/testdata.yaml"))?);
    files.add("data/secret/testdata.yaml", values.fill(embedded!("kattis/secret.yaml"))?);
    files.add("data/sample/testdata.yaml", embedded!("kattis/sample.yaml"));
    for Solution { name, source, expected, .. } in package.solutions {
        files.add(format!("submissions/{}/{name}", expected.folder()), &source[..]);
    }
    Ok(files)
}

fn icpc(package: Package, is_for_zip: bool) -> anyhow::Result<Files> {
    let problem = &package.problem;
    let mut files = problem_package(problem, &package.values())?;
    if is_for_zip {
        // DOMjudge 9.0 reads no limit from problem.yaml. In a folder, BAPCtools warns of this file.
        files.add(".timelimit", format!("{}\n", problem.seconds()));
    }
    let mut articles = Vec::new();
    for language in LANGUAGES {
        let text = statement::to_tex(&language.statement(problem)?)?;
        let path = format!("statement/problem.{}.tex", language.code);
        files.add(path, format!("\\problemname{{}}\n\n{text}"));
        articles.push(language.statement_article(problem)?);
    }
    // DOMjudge shows one statement, and takes it from here.
    files.add("problem.html", statement::page(&articles)?);
    // A sample to download is for the testing tool's -f: the lines that open run 1.
    let opening: Vec<_> = EXAMPLE.split_inclusive('\n').take(3).map(|line| &line[1..]).collect();
    files.add("data/sample/1.in.download", opening.concat());
    files.add("data/sample/1.ans.download", opening[2]);
    for Solution { name, source, expected, .. } in package.solutions {
        let folder = if *expected == Expected::FullMarks { "accepted" } else { "wrong_answer" };
        files.add(format!("submissions/{folder}/{name}"), &source[..]);
    }
    Ok(files)
}

/// What is the same in the two versions of the format, which Kattis's and the ICPC's tools read.
fn problem_package(problem: &Problem, values: &Values) -> anyhow::Result<Files> {
    let mut files = Files::default();
    files.add("problem.yaml", values.fill(embedded!("kattis/problem.yaml"))?);
    files.add(format!("statement/{PICTURE_NAME}"), PICTURE);
    files.add_folder("attachments", kit::files(problem)?);
    files.add("data/sample/1.interaction", EXAMPLE);
    for (name, text) in problem.test_files() {
        files.add(format!("data/secret/{name}.in"), text);
        files.add(format!("data/secret/{name}.ans"), "");
    }
    files.add("input_validators/validator.cpp", values.fill(INPUT_VALIDATOR)?);
    files.add("output_validator/jury.cpp", with_jury(OUTPUT_VALIDATOR, values)?);
    Ok(files)
}

/// A problem's folder for DMOJ's judge, with a grader of its own that runs a submission twice.
fn dmoj(package: Package) -> anyhow::Result<Files> {
    let (problem, values) = (&package.problem, package.values());
    let mut files = Files::default();
    files.add("init.yml", values.fill(embedded!("dmoj/init.yml"))?);
    files.add("grader.py", embedded!("dmoj/grader.py"));
    files.add("jury.cpp", with_jury(OUTPUT_VALIDATOR, &values)?);
    files.add("validator.cpp", values.fill(INPUT_VALIDATOR)?);
    for (name, text) in problem.test_files() {
        files.add(format!("tests/{name}.in"), text);
    }
    for language in LANGUAGES {
        files.add(format!("statement/problem.{}.md", language.code), language.statement(problem)?);
    }
    files.add(format!("statement/{PICTURE_NAME}"), PICTURE);
    for Solution { name, source, expected, .. } in package.solutions {
        files.add(format!("solutions/{}/{name}", expected.folder()), &source[..]);
    }
    Ok(files)
}

/// A package as Polygon builds them: `problem.xml`, and the files that it names.
fn polygon(package: Package) -> anyhow::Result<Files> {
    let (problem, values) = (&package.problem, &package.values());
    let mut files = Files::default();
    let checker = values.fill(embedded!("polygon/check.cpp"))?;
    files.add("check.cpp", &checker[..]);
    files.add("files/check.cpp", checker);
    files.add("files/interactor.cpp", with_jury(embedded!("polygon/interactor.cpp"), values)?);
    files.add("files/validator.cpp", values.fill(embedded!("polygon/validator.cpp"))?);
    for (name, text) in problem.test_files() {
        files.add(format!("tests/{name}"), text);
        files.add(format!("tests/{name}.a"), "");
    }
    LANGUAGES.iter().try_for_each(|it| add_polygon_statement(&mut files, it, problem))?;
    let mut listed = Vec::new();
    for Solution { name, source, expected, .. } in package.solutions {
        files.add(format!("solutions/{name}"), &source[..]);
        // Polygon has no tag for partial marks: a checker's points are not a rejection.
        let tag = match expected {
            Expected::WrongAnswer { .. } => "wrong-answer",
            _ if listed.is_empty() => "main",
            _ => "accepted",
        };
        listed.push(json!({ "name": name, "tag": tag, "kind": source_type(name)? }));
    }
    let kit = kit::files(problem)?;
    let values = values.with(json!({
        "solutions": listed,
        "programs": ["check", "interactor", "validator"],
        "materials": Vec::from_iter(kit.0.keys()),
        "cpp": source_type("check.cpp")?,
    }));
    files.add_folder("materials", kit);
    files.add("problem.xml", values.fill(embedded!("polygon/problem.xml"))?);
    Ok(files)
}

/// Polygon's name for a source's language. It also has Go, which the judge does not build.
fn source_type(name: &str) -> anyhow::Result<&'static str> {
    let known = Language::of(Path::new(name)).map(|language| language.polygon);
    known.or(name.ends_with(".go").then_some("go")).with_context(|| {
        format!("cannot tell Polygon the language of {name}: expected {} or .go", extensions())
    })
}

fn add_polygon_statement(
    files: &mut Files,
    language: &statement::Language,
    problem: &Problem,
) -> anyhow::Result<()> {
    let name = language.name;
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
    let markdown = format!("\n{}", language.statement(problem)?);
    for (section, text) in SECTIONS.into_iter().zip(markdown.split("\n## ")) {
        let (_heading, body) = text.split_once('\n').unwrap_or_default();
        let body = statement::to_tex(body)?;
        properties[section] = body.as_str().into();
        files.add(format!("statement-sections/{name}/{section}.tex"), body);
    }
    files.add(format!("statement-sections/{name}/name.tex"), language.title);
    let values = language.values(problem).with(json!({ "sections": properties }));
    let whole = values.fill(embedded!("polygon/problem.tex"))?;
    files.add(format!("statements/{name}/problem.tex"), whole);
    files.add(format!("statements/{name}/problem-properties.json"), properties.to_string());
    let page = statement::page(&[language.statement_article(problem)?])?;
    files.add(format!("statements/.html/{name}/problem.html"), page);
    for folder in ["statement-sections", "statements"] {
        files.add(format!("{folder}/{name}/{PICTURE_NAME}"), PICTURE);
    }
    Ok(())
}
