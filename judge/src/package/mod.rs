//! The problem, packaged for contest systems.
//!
//! The files come from the templates in the crate's `package/` folder. A package is put together
//! in memory, and only then written.

pub mod destination;
mod dmoj;
mod kattis;
mod polygon;
pub mod solutions;
mod statement;
mod templates;
mod tex;

use std::collections::BTreeMap;

use chomp_jury::rules::params::Params;
use chomp_jury::score::Scale;
use solutions::Solution;
use templates::Templates;

/// The olympiad's limits for each run.
const SECONDS: u32 = 3;
const MEMORY_MIB: u32 = 1024;
/// Four million moves or more, which is beyond any solution that keeps to the time limit.
const OUTPUT_MIB: u32 = 16;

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
}

/// What the coach chose.
pub struct Problem {
    pub params: Params,
    pub scale: Scale,
    pub tests: u32,
    pub seed: u64,
}

impl Problem {
    /// The name and the text of each test. The jury knows the seed, so a number says it all.
    fn test_files(&self) -> impl Iterator<Item = (String, String)> {
        let params = self.params;
        (1..=self.tests).map(move |test| (format!("{test:02}"), format!("1\n{params}\n{test}\n")))
    }

    /// The most games in which a test can earn full marks.
    pub fn most_games(&self) -> usize {
        let m = self.params.m() as f64;
        // The quotient may be rounded either way, so the score's own comparison has the last word.
        let ceiling = (m / self.scale.full_marks()) as usize + 1;
        (1..=ceiling).rev().find(|&games| m / games as f64 >= self.scale.full_marks()).unwrap_or(0)
    }
}

/// The files of a package, by their paths in it, which have `/` on every system.
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), content.into());
    }
}

pub fn build(format: Format, problem: &Problem, solutions: &[Solution]) -> anyhow::Result<Files> {
    let templates = Templates::new(problem, format);
    match format {
        Format::Kattis => kattis::scoring(problem, solutions, &templates),
        Format::Icpc => kattis::pass_or_fail(problem, solutions, &templates),
        Format::Dmoj => dmoj::files(problem, solutions, &templates),
        Format::Polygon => polygon::files(problem, solutions, &templates),
    }
}
