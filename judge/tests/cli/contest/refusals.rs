//! What `contest` refuses before it builds anything.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{class, contest, names_in};

#[test]
fn the_results_need_a_new_folder_outside_the_sources() {
    let desk = class(&[("a.pup", "solve")]);
    fs::create_dir(desk.path("old")).unwrap();
    desk.write("old/standings.csv", "last week's");
    for (out, cause) in [
        ("class", "which a contest never changes"),
        ("tmp/../class/new/results", "which a contest never changes"),
        ("nx/../class/results", if cfg!(windows) { "never changes" } else { "has `..` after" }),
        ("nx/../old", if cfg!(windows) { "is not empty" } else { "has `..` after" }),
        ("old", "old is not empty, and holds no contest"),
        ("old/standings.csv", "it is not a folder"),
        ("-", "a folder is needed"),
    ] {
        contest(&desk, &format!("--out {out}")).assert_refused(2, cause);
    }
    assert_eq!(names_in(&desk, ""), ["class", "old", "tmp"]);
    assert_eq!(names_in(&desk, "class"), ["a.pup"]);
    assert_eq!(desk.read("old/standings.csv"), "last week's");
}

#[test]
fn a_class_with_nothing_to_judge_is_refused() {
    let desk = class(&[("notes.txt", ""), ("all.ZIP", "")]);
    for (class, cause) in [
        ("class", "class holds no source"),
        ("class/notes.txt", "is a file; name the folder"),
        ("class/all.ZIP", "is a file; unpack it"),
        ("nowhere", "cannot read the folder nowhere"),
    ] {
        desk.ask(&format!("contest {class} --out results")).assert_refused(2, cause);
        assert!(!desk.path("results").exists());
    }
}

/// Each file by its path within `top`.
fn tree(top: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut paths) = (BTreeMap::new(), vec![top.to_owned()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
        } else {
            files.insert(path.strip_prefix(top).unwrap().to_owned(), fs::read(path).unwrap());
        }
    }
    files
}

#[test]
fn the_results_of_release_2_stay_whole_and_readable() {
    let desk = class(&[("anna.pup", "solve")]);
    let stored =
        tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/contest/released-results"));
    for (file, content) in &stored {
        let file = desk.path("old").join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }
    contest(&desk, "--out old").assert_refused(2, "as release 2.0.0 wrote them");

    let standings: serde_json::Value =
        serde_json::from_str(&desk.read("old/standings.json")).unwrap();
    let checked = desk.succeed("check --json old/entries/anna/test-02.log").json();
    assert_eq!(checked["score"], standings["entries"][0]["tests"][1]["score"]);
    desk.ask("check old/entries/boris/test-01.log").assert_refused(1, "RE in run 1");
    desk.succeed("analyse old/entries/anna");
    desk.succeed("replay old/entries/boris/test-01.log -o replay.html");
    desk.succeed("compare old/entries/anna/report.json old/entries/boris/report.json");
    assert_eq!(tree(&desk.path("old")), stored);
}
