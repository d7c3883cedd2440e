//! What contestants get: the statement, a guide, a testing tool and starters.
//!
//! It is made from the problem alone, so it cannot hold the seed. It has no subfolders, which
//! `attachments/` does not take.

use anyhow::Context;

use super::files::Files;
use super::problem::{MEMORY_MIB, OUTPUT_MIB, Problem};
use super::statement::{self, Article, Scoring, Statement};

const STARTERS: [(&str, &str); 5] = [
    ("starter.cpp", embedded!("kit/starter.cpp")),
    ("starter.py", embedded!("kit/starter.py")),
    ("Starter.java", embedded!("kit/Starter.java")),
    ("starter.pas", embedded!("kit/starter.pas")),
    ("starter.cs", embedded!("kit/starter.cs")),
];

pub fn files(problem: &Problem, scoring: Scoring) -> anyhow::Result<Files> {
    let mut files = Files::default();
    for statement in Statement::in_each_language(problem, scoring)? {
        let language = statement.language;
        let guide = statement.values.fill(language.guide)?;
        let guide = Article::new(language, language.guide_title, &guide);
        for (name, article) in [("statement", statement.article()?), ("guide", guide)] {
            files.add(format!("{name}.{}.html", language.code), statement::page(&[article])?);
        }
    }
    files.add("testing_tool.py", testing_tool(problem)?);
    // DOMjudge has room for four letters of an attachment's extension.
    files.add("viewer.tmpl", chomp_page::viewer_template());
    STARTERS.into_iter().for_each(|(name, source)| files.add(name, source));
    Ok(files)
}

/// The tool is plain Python and not a template, so its constants are replaced line by line.
fn testing_tool(problem: &Problem) -> anyhow::Result<String> {
    let mut lines: Vec<_> = embedded!("kit/testing_tool.py").lines().map(str::to_owned).collect();
    for (name, value) in [
        ("N", problem.params.n().to_string()),
        ("K", problem.params.k().to_string()),
        ("M", problem.params.m().to_string()),
        ("TESTS", problem.tests.to_string()),
        ("SECONDS", format!("{:?}", problem.seconds())),
        ("MEMORY_MIB", MEMORY_MIB.to_string()),
        ("OUTPUT_MIB", OUTPUT_MIB.to_string()),
        ("STEPS", format!("[{}]", problem.exact_steps())),
    ] {
        let start = format!("{name} = ");
        let line = lines.iter_mut().find(|line| line.starts_with(&start));
        *line.with_context(|| format!("the testing tool has no constant {name}"))? = start + &value;
    }
    Ok(lines.join("\n") + "\n")
}
