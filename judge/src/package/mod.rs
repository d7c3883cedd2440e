//! The problem, packaged for contest systems and for contestants.
//!
//! The files come from the templates in the crate's `package/` folder. A package is put together
//! in memory, and only then written.

pub mod destination;
mod dmoj;
mod files;
mod kattis;
pub mod kit;
mod polygon;
pub mod problem;
mod programs;
pub mod solutions;
mod statement;
mod templates;
mod tex;
pub mod trial;

use chomp_jury::capacity::LUCKY_BITS;
use chomp_jury::rules::chance::{Chance, Purpose};
use serde_json::json;

use files::Files;
use problem::Problem;
use solutions::Solution;
pub use statement::Scoring;
use statement::Statement;
use templates::Values;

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
    pub problem: &'a Problem,
    pub seed: u64,
    pub solutions: &'a [Solution],
}

/// What each format lays out in its own way.
struct Parts<'a> {
    problem: &'a Problem,
    solutions: &'a [Solution],
    statements: Vec<Statement>,
    kit: Files,
    /// These hold the seed.
    values: Values,
}

impl<'a> Package<'a> {
    pub fn build(self, format: Format, is_for_zip: bool) -> anyhow::Result<Files> {
        match format {
            Format::Kattis => kattis::scoring(&self.parts(Scoring::Partial)?),
            Format::Icpc => kattis::pass_or_fail(&self.parts(Scoring::PassOrFail)?, is_for_zip),
            Format::Dmoj => dmoj::files(&self.parts(Scoring::Partial)?),
            Format::Polygon => polygon::files(&self.parts(Scoring::Partial)?),
            Format::All => self.build_all(),
        }
    }

    fn build_all(self) -> anyhow::Result<Files> {
        use Format::{Dmoj, Icpc, Kattis, Polygon};
        let mut files = Files::default();
        for (name, format) in
            [("kattis", Kattis), ("icpc", Icpc), ("dmoj", Dmoj), ("polygon", Polygon)]
        {
            files.add_folder(name, &self.build(format, false)?);
            if matches!(format, Icpc | Polygon) {
                files.add(format!("chompspy-{name}.zip"), self.build(format, true)?.zipped()?);
            }
        }
        files.add("kit.zip", kit::files(self.problem, Scoring::Partial)?.zipped()?);
        files.add("seed.txt", format!("{}\n", self.seed));
        Ok(files)
    }

    fn parts(self, scoring: Scoring) -> anyhow::Result<Parts<'a>> {
        let Self { problem, seed, solutions } = self;
        let statements = Statement::in_each_language(problem, scoring)?;
        let [uuid, seal] = random_uuids(seed);
        let values = problem.values().with(json!({
            "seed": seed.to_string(),
            "uuid": uuid,
            "seal": seal,
            "lucky_bits": LUCKY_BITS,
            "pass_or_fail": scoring == Scoring::PassOrFail,
            "statements": statements,
        }));
        Ok(Parts { problem, solutions, statements, kit: kit::files(problem, scoring)?, values })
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
