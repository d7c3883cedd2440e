//! Faults that the judge's way of starting a solution may have caused.
//!
//! A hint states what the judge itself did or saw: a write that it refused, a word that it changed,
//! a file that it left behind. Only names are taken from stderr, so its language does not matter.

use std::path::Path;

use chomp_jury::fault::{Fault, Verdict};
use chomp_text::printable;

use crate::process::channel::Progress;
use crate::process::command::as_one_word;
use crate::process::launcher::Launcher;

/// What the judge has seen of a whole run.
pub struct Seen<'a> {
    pub output: Progress,
    pub refused_write: Option<&'a str>,
}

pub fn find(launcher: &Launcher, fault: &Fault, seen: Seen) -> Option<String> {
    if matches!(fault.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        return None;
    }
    let advice = |words: String| if launcher.is_entry { String::new() } else { words };
    if let Some(path) = seen.refused_write {
        let is_shared_memory = path.starts_with("/dev/shm/");
        let cost =
            if is_shared_memory { ", which rules out Python's `multiprocessing`" } else { "" };
        return Some(format!(
            "it tried to write `{}`, but a run may write only in its own folder{cost}{}",
            printable(path),
            advice("; `--cwd DIR` lifts that".to_owned())
        ));
    }

    let command = &launcher.command;
    let never_began = seen.output == Progress::Nothing && fault.verdict != Verdict::IdleLimit;
    // A word with an extension or a folder was meant as a path.
    let is_bare = |word: &&String| !word.contains(['.', '/', '\\']);
    if let Some(word) = command.rewritten.iter().map(|(word, _)| word).find(is_bare)
        && never_began
    {
        return Some(format!("made absolute by the judge: `{word}`; see --verbatim"));
    }

    let own_name = command.source_and_copy().and_then(|(source, _)| source.file_name());
    let cited = fault.error.iter().chain(&fault.stderr).flat_map(|line| file_names(line));
    let cited = cited.filter(|&name| Path::new(name).file_name() != own_name).map(str::to_owned);
    let classes = launcher
        .arguments()
        .filter(|_| never_began && own_name.is_none())
        .map(|word| format!("{word}.class"));
    let (name, home) = cited.chain(classes).find_map(|name| {
        let mut homes = launcher.handed_in.as_deref().into_iter().chain(command.homes());
        let is_relative = !Path::new(&name).has_root();
        homes.find(|home| is_relative && home.join(&name).is_file()).map(|home| (name, home))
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
