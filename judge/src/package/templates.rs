//! Filling in the templates that are embedded from the crate's `package/` folder.

use serde_json::{Map, Value};

/// The text of a file in the crate's `package/` folder.
macro_rules! embedded {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/package/", $path))
    };
}
pub(super) use embedded;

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
