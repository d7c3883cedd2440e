//! A problem's folder for DMOJ's judge, with a grader of its own that runs a submission twice.

use super::files::Files;
use super::kattis::INPUT_VALIDATOR;
use super::solutions::Solution;
use super::statement::{PICTURE, PICTURE_NAME, Statement};
use super::templates::embedded;
use super::{Parts, programs};

pub fn files(parts: &Parts) -> anyhow::Result<Files> {
    let mut files = Files::default();
    files.add("init.yml", parts.values.fill(embedded!("dmoj/init.yml"))?);
    files.add("grader.py", embedded!("dmoj/grader.py"));
    files.add("jury.cpp", programs::jury(embedded!("dmoj/jury.cpp"), &parts.values)?);
    files.add("validator.cpp", parts.values.fill(INPUT_VALIDATOR)?);
    for (name, text) in parts.problem.test_files() {
        files.add(format!("tests/{name}.in"), text);
    }
    for Statement { language, markdown, .. } in &parts.statements {
        files.add(format!("statement/problem.{}.md", language.code), &markdown[..]);
    }
    files.add(format!("statement/{PICTURE_NAME}"), PICTURE);
    for Solution { name, source, expected, .. } in parts.solutions {
        files.add(format!("solutions/{}/{name}", expected.folder()), &source[..]);
    }
    Ok(files)
}
