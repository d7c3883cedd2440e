//! The embedded templates, and the values that they may use.

use std::collections::BTreeSet;

use chomp_jury::rules::chance::{Chance, Purpose};
use chomp_jury::score::FULL_MARKS;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};

use super::statement::{self, LANGUAGES};
use super::{Format, MEMORY_MIB, OUTPUT_MIB, Problem, SECONDS};

/// The text of a file in the crate's `package/` folder.
macro_rules! embedded {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/package/", $path))
    };
}
pub(super) use embedded;

const HEADERS: [(&str, &str); 6] = [
    ("chance.hpp", embedded!("jury/chance.hpp")),
    ("channel.hpp", embedded!("jury/channel.hpp")),
    ("corners.hpp", embedded!("solutions/corners.hpp")),
    ("jury.hpp", embedded!("jury/jury.hpp")),
    ("series.hpp", embedded!("jury/series.hpp")),
    ("settings.hpp", embedded!("jury/settings.hpp")),
];

pub struct Templates {
    environment: Environment<'static>,
    values: Value,
}

impl Templates {
    pub fn new(problem: &Problem, format: Format) -> Self {
        let mut environment = Environment::new();
        environment.set_auto_escape_callback(|_| AutoEscape::None);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_keep_trailing_newline(true);
        environment.set_trim_blocks(true);
        let values = context! {
            n => problem.params.n(),
            k => problem.params.k(),
            m => problem.params.m(),
            seed => problem.seed,
            uuid => uuid(problem.seed),
            tests => problem.tests,
            test_names => problem.test_files().map(|(name, _)| name).collect::<Vec<_>>(),
            // This form reads back as exactly the same number.
            steps => problem.scale.steps().map(|step| format!("{step:?}")),
            points => FULL_MARKS,
            total => FULL_MARKS * problem.tests,
            pass_or_fail => format == Format::Icpc,
            seconds => SECONDS,
            memory_mib => MEMORY_MIB,
            output_mib => OUTPUT_MIB,
            languages => LANGUAGES,
            ..statement::score_table(problem)
        };
        Self { environment, values }
    }

    pub fn fill(&self, template: &str) -> anyhow::Result<String> {
        self.fill_with(template, context! {})
    }

    pub fn fill_with(&self, template: &str, more: Value) -> anyhow::Result<String> {
        Ok(self.environment.render_str(template, context! { ..more, ..self.values.clone() })?)
    }

    /// A C++ program that needs none of our headers.
    pub fn program(&self, template: &str) -> anyhow::Result<String> {
        self.fill(&with_headers(template))
    }
}

/// Puts each of our headers in the place of its first `#include`: systems take a single file.
pub fn with_headers(source: &str) -> String {
    fn append(source: &str, included: &mut BTreeSet<&str>, joined: &mut String) {
        for line in source.lines() {
            match HEADERS.iter().find(|(name, _)| line == format!("#include \"{name}\"")) {
                Some((name, header)) if included.insert(name) => append(header, included, joined),
                Some(_) => {}
                None if line.is_empty() && joined.ends_with("\n\n") => {}
                None => joined.extend([line, "\n"]),
            }
        }
    }
    let mut joined = String::new();
    append(source, &mut BTreeSet::new(), &mut joined);
    joined
}

/// A random UUID from the message of test 0, which is never played. It tells nothing of the seed.
fn uuid(seed: u64) -> String {
    let bits = Chance::new(seed, 0, Purpose::Message).bits().take(128);
    let hex = format!("{:032x}", bits.fold(0, |number, bit| number << 1 | u128::from(bit)));
    format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}
