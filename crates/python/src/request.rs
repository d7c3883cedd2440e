//! What the child is asked, and its limits.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use crate::Error;

const MAX_SOURCE_BYTES: u64 = 10_000_000;

/// Each is multiplied by [`Request::scale`].
const LIMITS: [(&str, u64); 7] = [
    ("positions", 2_000_000),
    ("moves", 50_000_000),
    ("text", 10_000),
    ("all_text", 200_000_000),
    ("seconds_of_one", 5),
    ("seconds", 60),
    ("bytes", 2_000_000_000),
];

/// The modules of the child, each after those that it imports.
const MODULES: [(&str, &str); 2] =
    [("positions", include_str!("positions.py")), ("explorer", include_str!("explorer.py"))];

/// Where to start exploring, and with what.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The file's path. It may import the modules beside it.
    pub path: &'a Path,
    /// The positions of a sum, as a Python list of lists of parts. `...` stands for the range.
    pub terms: &'a str,
    /// The numbers that take the place of `...`, each of which makes one question.
    pub range: RangeInclusive<i64>,
    /// How many times the default limits the game may take.
    pub scale: u32,
    /// The interpreter; by default the first usual name that works.
    pub python: Option<&'a Path>,
}

impl Request<'_> {
    /// All of the child's input: a line of Python, a line with the request, and the user's file.
    pub(crate) fn script(&self, source: impl Read) -> Result<Vec<u8>, Error> {
        // Our modules leave `sys.modules` again, lest they hide the user's of the same names.
        let modules = MODULES.map(|(name, code)| format!("('{name}', {})", literal(code)));
        let start = format!(
            "for name, code in [{}]: module = sys.modules[name] = type(sys)(name); \
             exec(code, vars(module)); kept.append(module)\n",
            modules.join(", ")
        );
        let start = format!(
            "kept = []\n{start}for module in kept: del sys.modules[module.__name__]\nmodule.main()"
        );
        let limit = |(name, base)| format!("'{name}': {}", base * u64::from(self.scale));
        let mut script = format!(
            "exec({})\n{{'path': {}, 'terms': {}, 'range': ({}, {}), {}}}\n",
            literal(&start),
            literal(&self.path.to_string_lossy()),
            self.terms,
            self.range.start(),
            i128::from(*self.range.end()) + 1,
            LIMITS.map(limit).join(", ")
        )
        .into_bytes();
        let bytes =
            chomp_text::decoded(source).take(MAX_SOURCE_BYTES + 1).read_to_end(&mut script)?;
        if bytes as u64 > MAX_SOURCE_BYTES {
            return Err(Error::Rules("the file is over the limit of 10 MB".into()));
        }
        Ok(script)
    }
}

/// A Python string on one line.
fn literal(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            ' '..='~' => literal.push(character),
            _ => literal += &format!("\\U{:08x}", u32::from(character)),
        }
    }
    literal + "\""
}
