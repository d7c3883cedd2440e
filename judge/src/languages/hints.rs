//! What no compiler or trace can say of a source's failure: the judge's rule or choice behind it, and
//! the name of the user's own file.

use std::fs;
use std::path::Path;

use chomp_text::printable;

use super::java;
use super::table::{Language, System};
use crate::process::command::as_one_word;
use crate::process::launcher::{Build, Launcher};
use crate::process::limits::BUILT_FILE_MB;

/// The C library's name for SIGXFSZ, in the locale that we set. The signal hits the compiler's own
/// child, so only the compiler's message tells of it.
const FILE_TOO_LARGE: [&str; 2] = ["File size limit exceeded", "Filesize limit exceeded"];

/// For the compiler's `message` on the `copy` of a `source` with this `text`.
pub(super) fn for_build(message: &str, text: &str, copy: &str, source: &Path) -> Option<String> {
    if FILE_TOO_LARGE.iter().any(|signal| message.contains(signal)) {
        return Some(format!(
            "The compiler reached the limit of {BUILT_FILE_MB} MB on a file. A large array with \
             initial values is stored whole in the program."
        ));
    }
    // A header that cannot be read ends the build, so its line is the last that is cited. An error
    // within a header cites that line too, but without a column.
    let (number, column) = message.rsplit_once(&format!("{copy}:"))?.1.split_once(':')?;
    let line = text.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    let (header, _) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
    let is_there = source.with_file_name(header).is_file();
    (column.starts_with(|c: char| c.is_ascii_digit()) && !is_there)
        .then(|| format!("A solution is one file, so it cannot include \"{}\".", printable(header)))
}

/// For a failed run with this `stderr`, if the judge has built the solution.
pub fn for_fault(launcher: &Launcher, stderr: &str) -> Option<String> {
    let Build { source, copy, .. } = launcher.build.as_ref()?;
    match copy.extension()?.to_str()? {
        "java" => {
            let names = java::names(&fs::read_to_string(copy).ok()?);
            let (started, rival) = (names.main_class, names.rival?);
            Some(format!("the judge started the class `{started}`, but `{rival}` has a `main` too"))
        }
        "py" => for_python(launcher, source, stderr),
        _ => None,
    }
}

/// A trace ends with the exception's type.
fn for_python(launcher: &Launcher, source: &Path, stderr: &str) -> Option<String> {
    let error = stderr.lines().rev().find_map(|line| line.strip_prefix("ModuleNotFoundError:"))?;
    let module = printable(error.split('\'').nth(1)?);
    let beside = launcher.handed_in.as_deref().or(source.parent())?.join(&module);
    if !beside.is_dir() && !beside.with_extension("py").is_file() {
        return Some(format!("a solution is one file, and `{module}` is not installed here"));
    }
    let rule = format!("a solution is one file, and starts without the `{module}` beside it");
    if launcher.is_entry {
        return Some(rule);
    }
    let here = std::env::current_dir().unwrap_or_default();
    let typed = as_one_word(&source.strip_prefix(here).unwrap_or(source).to_string_lossy());
    let (_, start) = Language::of(source)?.commands(System::THIS, &typed);
    Some(format!("{rule}; to use both, judge `{start}`"))
}

/// Python refuses to start a source that is not UTF-8 and declares no other encoding (PEP 263),
/// although `py_compile` passes it.
pub(super) fn python_encoding_error(name: &str, source: &[u8]) -> Option<String> {
    let valid = &source[..str::from_utf8(source).err()?.valid_up_to()];
    let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    (!String::from_utf8_lossy(source).lines().take(line.min(2)).any(declares)).then(|| {
        format!(
            "{name}:{line}: this line is not UTF-8. Save the file as UTF-8, or name its encoding in \
             its first line, as in `# coding: cp1251`"
        )
    })
}

/// The text with the source's name in place of its copy's path or name, which users do not know.
pub fn with_own_name(text: &[u8], source: &Path, copy: &Path) -> Vec<u8> {
    let [own, bare] = [source, copy].map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    let (own, path) = (printable(&own), copy.to_string_lossy());
    let mut restored = Vec::new();
    for chunk in text.utf8_chunks() {
        let text = chunk.valid().replace(&*path, &bare);
        let mut parts = text.split(&*bare);
        restored.extend(parts.next().unwrap_or_default().bytes());
        for part in parts {
            // Java's copy is called after a class, and `MySpy.java` is not `Spy.java`.
            let is_tail =
                restored.last().is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_');
            restored.extend(if is_tail { bare.bytes() } else { own.bytes() }.chain(part.bytes()));
        }
        restored.extend(chunk.invalid());
    }
    restored
}
