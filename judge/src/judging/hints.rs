//! Faults that the judge's way of starting a solution may have caused.
//!
//! A hint states what the judge itself did or saw: a write that it refused, a word that it changed,
//! a file that it left behind. Only names are taken from stderr, so its language does not matter.

use std::path::Path;

use chomp_jury::{Fault, Verdict};
use chomp_text::printable;

use crate::languages;
use crate::process::command::as_one_word;
use crate::process::launcher::Launcher;

const FULL_JAVA_HEAP: &str = "java.lang.OutOfMemoryError: Java heap space";

/// What the judge has seen of a whole run.
pub struct Seen {
    pub has_printed: bool,
    pub refused_write: Option<String>,
}

/// Adds stderr and a hint. Only a run whose output ran out has been `seen` to its end.
pub fn explain(launcher: &Launcher, fault: Fault, stderr: &[u8], seen: Option<Seen>) -> Fault {
    let stderr = String::from_utf8_lossy(stderr);
    let mut fault = fault.with_stderr(&stderr);
    // The judge has sized that heap by the limit. In a second thread the error leaves code 0.
    if launcher.build.is_some()
        && matches!(fault.verdict, Verdict::RuntimeError | Verdict::WrongAnswer)
        && stderr.contains(FULL_JAVA_HEAP)
    {
        fault.verdict = Verdict::MemoryLimit;
        fault.cause = format!("needed more heap than fits in {} MB", launcher.limits.memory_mb);
    }
    let hint =
        languages::hints::for_fault(launcher, &stderr).or_else(|| find(launcher, &fault, seen?));
    fault.cause.extend(hint.map(|hint| format!(" ({hint})")));
    fault
}

fn find(launcher: &Launcher, fault: &Fault, seen: Seen) -> Option<String> {
    if matches!(fault.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        return None;
    }
    let advice = |words: String| if launcher.is_entry { String::new() } else { words };
    if let Some(path) = &seen.refused_write {
        let is_shared_memory = path.starts_with("/dev/shm/");
        let cost =
            if is_shared_memory { ", which rules out Python's `multiprocessing`" } else { "" };
        return Some(format!(
            "it tried to write `{}`, but a run may write only in its own folder{cost}{}",
            printable(path),
            advice("; `--cwd DIR` lifts that".to_owned())
        ));
    }

    let never_began = !seen.has_printed && fault.verdict != Verdict::IdleLimit;
    // A word with an extension or a folder was meant as a path.
    let is_bare = |word: &&String| !word.contains(['.', '/', '\\']);
    if let Some(word) = launcher.rewritten.iter().map(|(word, _)| word).find(is_bare)
        && never_began
    {
        return Some(format!("made absolute by the judge: `{word}`; see --verbatim"));
    }

    let own_name = launcher.build.as_ref().and_then(|build| build.source.file_name());
    let cited = fault.error.iter().chain(&fault.stderr).flat_map(|line| file_names(line));
    let cited = cited.filter(|&name| Path::new(name).file_name() != own_name).map(str::to_owned);
    let classes = launcher.arguments.iter().map(|word| format!("{}.class", word.display()));
    let names = cited.chain(classes.filter(|_| never_began && own_name.is_none()));
    let (name, home) = names.filter(|name| !Path::new(name).has_root()).find_map(|name| {
        launcher.homes().find(|home| home.join(&name).is_file()).map(|home| (name, home))
    })?;
    let home = as_one_word(&home.to_string_lossy());
    let advice = advice(format!("; to start it beside that, add `--cwd {home}`"));
    Some(format!("the run starts in an empty folder, without `{name}`{advice}"))
}

/// What stands in quotes, or has an extension. A trace's frames are indented, and `a.cpp:12` is a
/// place in a source, so neither names a file that was needed.
fn file_names(line: &str) -> impl Iterator<Item = &str> {
    let line = if line.starts_with(char::is_whitespace) { "" } else { line };
    let quoted = line.split(['\'', '"']).skip(1).step_by(2);
    let words = line.split(|c: char| c.is_whitespace() || "'\"`,()".contains(c));
    let words = words.map(|word| word.trim_end_matches([':', '.']));
    quoted.chain(words.filter(|word| Path::new(word).extension().is_some()))
}
