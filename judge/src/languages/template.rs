//! A command with names in braces, as the table and the user write it.

use std::ffi::{OsStr, OsString};
use std::str::FromStr;

use super::table::{LANGUAGES, Language};

/// What the names in braces stand for.
pub struct Values<'a> {
    /// The copy of the source, in the build's folder.
    pub source: &'a OsStr,
    /// The file that the compiler is to write.
    pub program: &'a OsStr,
    /// The build's folder.
    pub folder: &'a OsStr,
    /// The folder of the user's own file.
    pub origin: &'a OsStr,
    /// Java's class with `main`.
    pub class: &'a OsStr,
    /// The memory limit in MB.
    pub memory: &'a OsStr,
    /// The part of it that Java's heap may take.
    pub heap: &'a OsStr,
}

const NAMES: [&str; 7] =
    ["{source}", "{program}", "{folder}", "{origin}", "{class}", "{memory}", "{heap}"];

/// The words are split before the names are filled in, so a path stays one word whatever it holds.
pub fn fill(word: &str, values: &Values) -> OsString {
    let Values { source, program, folder, origin, class, memory, heap } = values;
    let mut filled = OsString::new();
    for part in word.split_inclusive('}') {
        let mut pairs = NAMES.iter().zip([source, program, folder, origin, class, memory, heap]);
        match pairs.find_map(|(name, value)| Some((part.strip_suffix(name)?, value))) {
            Some((before, value)) => filled.extend([OsStr::new(before), value]),
            None => filled.push(part),
        }
    }
    filled
}

/// A user's `EXTENSION=COMMAND`.
#[derive(Clone)]
pub struct Override {
    pub(super) language: &'static Language,
    pub(super) words: Vec<String>,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (extension, command) = text
            .split_once('=')
            .ok_or("expected EXT=COMMAND, such as \"cpp=clang++ -O2 {source} -o {program}\"")?;
        let language = Language::with_extension(extension.trim().trim_start_matches('.'))
            .ok_or_else(|| {
                let known: Vec<_> = LANGUAGES.iter().map(|it| it.extensions[0]).collect();
                format!("expected one of {} before the `=`", known.join(", "))
            })?;
        // There a backslash is part of a path, and escapes nothing.
        let command = if cfg!(windows) { &command.replace('\\', r"\\") } else { command };
        let words = shlex::split(command).ok_or("a quote in the command is not closed")?;
        Ok(Self { language, words })
    }
}
