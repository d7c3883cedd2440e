//! What the coach chose, and contestants may know, as values for the templates. The seed is not
//! part of it.

use chomp_jury::olympiad::{FILES_MIB, output_mib};
use chomp_jury::rules::params::Params;
use chomp_jury::score::{FULL_MARKS, Scale};
use serde_json::{Map, Value, json};

/// The olympiad's limit for each run.
pub const MEMORY_MIB: u32 = 1024;

#[derive(Clone, Copy)]
pub struct Problem {
    pub params: Params,
    pub scale: Scale,
    pub tests: u32,
    /// The time limit of each run.
    pub milliseconds: u32,
}

impl Problem {
    pub fn seconds(&self) -> f64 {
        f64::from(self.milliseconds) / 1e3
    }

    /// The name and the text of each test. The jury knows the seed, so a number says it all.
    pub fn test_files(&self) -> impl Iterator<Item = (String, String)> {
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

    pub fn values(&self) -> Values {
        Values::default().with(json!({
            "n": self.params.n(),
            // Templates have no room for the largest numbers.
            "k": self.params.k().to_string(),
            "m": self.params.m(),
            "tests": self.tests,
            "test_names": self.test_files().map(|(name, _)| name).collect::<Vec<_>>(),
            // In a form that C++ reads back as exactly the same numbers.
            "steps": self.scale.steps().map(|step| format!("{step:?}")).join(", "),
            "points": FULL_MARKS,
            "total": FULL_MARKS * self.tests,
            "seconds": self.seconds().to_string(),
            "milliseconds": self.milliseconds,
            "has_fraction_of_a_second": !self.milliseconds.is_multiple_of(1000),
            "memory_mib": MEMORY_MIB,
            "memory_bytes": MEMORY_MIB << 20,
            "output_mib": output_mib(self.params.m()),
        "files_mib": FILES_MIB,
        }))
    }
}

/// What a template may name. Any other name in it is an error.
#[derive(Clone, Default)]
pub struct Values(Map<String, Value>);

impl Values {
    /// These values and those of a JSON object, which win.
    pub fn with(&self, more: Value) -> Self {
        let Value::Object(more) = more else { unreachable!("values are written as an object") };
        Self(self.0.clone().into_iter().chain(more).collect())
    }

    pub fn fill(&self, template: &str) -> anyhow::Result<String> {
        let engine = upon::Engine::new();
        // A line that holds only a tag, such as `{% if tests %}`, leaves no empty line behind.
        let template = engine.compile(template.replace("%}\n", "%}"))?;
        Ok(template.render(&engine, &self.0).to_string()?)
    }
}
