//! Faults that the judge's way of starting a solution may have caused. A hint is given only where
//! the fault points that way.

use std::path::Path;

use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::rules::series::Turn;

use crate::process::command::as_one_word;
use crate::process::launcher::Launcher;

/// How systems and languages say it, in lower case.
const NOT_FOUND: [&str; 6] =
    ["no such file", "notfound", "not found", "could not find", "cannot find", "cannot open"];
const REFUSED: [&str; 4] =
    ["permission denied", "permissionerror", "accessdenied", "unauthorizedaccess"];

pub fn find(launcher: &Launcher, fault: &Fault) -> Option<String> {
    let lines: Vec<_> = fault.error.iter().chain(&fault.stderr).map(String::as_str).collect();
    let saying = |phrases: &'static [&str]| {
        let says_so = |line: &&str| phrases.iter().any(|it| line.to_lowercase().contains(it));
        lines.iter().copied().filter(says_so)
    };
    let command = &launcher.command;
    let left_at_once = fault.turn == Some(Turn { game: 1, r#move: 1 })
        && matches!(fault.verdict, Verdict::RuntimeError | Verdict::WrongAnswer)
        && lines.is_empty();
    // A word with an extension or a folder was meant as a path.
    let mut doubtful =
        command.rewritten.iter().filter(|(word, _)| !word.contains(['.', '/', '\\']));
    if let Some((word, _)) =
        doubtful.find(|(_, path)| left_at_once || lines.iter().any(|line| blames(line, path)))
    {
        return Some(format!("made absolute by the judge: `{word}`; see --verbatim"));
    }
    let advice = |words: String| if launcher.is_entry { String::new() } else { words };
    let left_behind = saying(&NOT_FOUND).flat_map(names).find_map(|name| {
        let holds_it = |home: &&Path| {
            ["", ".class"].iter().any(|suffix| home.join(format!("{name}{suffix}")).is_file())
        };
        Some((name, command.homes().find(holds_it)?))
    });
    if let Some((name, home)) = left_behind {
        let home = as_one_word(&home.to_string_lossy());
        let advice = advice(format!("; to start it beside that, add `--cwd {home}`"));
        return Some(format!("the run starts in an empty folder, without `{name}`{advice}"));
    }
    (launcher.keeps_runs_apart() && saying(&REFUSED).next().is_some()).then(|| {
        "a run may write only in its own folder, and can share nothing with the other run but the \
         moves"
            .to_owned()
            + &advice("; `--cwd DIR` lifts that".to_owned())
    })
}

/// Whether the line is about the path, and does not merely cite a place in that file.
fn blames(line: &str, path: &Path) -> bool {
    let is_place = |after: &str| [":", " line", "\", line"].iter().any(|it| after.starts_with(it));
    !line.starts_with(char::is_whitespace)
        && line.split(&*path.to_string_lossy()).skip(1).any(|after| !is_place(after))
}

/// The parts of a line that could be relative paths.
fn names(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || "'\"`:,()".contains(c));
    let quoted = line.split(['\'', '"']).skip(1).step_by(2);
    quoted.chain(words).filter(|name| !name.is_empty() && !Path::new(name).has_root())
}
