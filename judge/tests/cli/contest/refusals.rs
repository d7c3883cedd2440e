//! What `contest` refuses before it builds anything.

use std::fs;

use super::{class, contest, names_in};

#[test]
fn the_results_need_a_new_folder_outside_the_sources() {
    let desk = class(&[("a.py", "solve")]);
    fs::create_dir(desk.path("old")).unwrap();
    desk.write("old/standings.csv", "last week's");
    for (out, cause) in [
        ("class", "which a contest never changes"),
        ("tmp/../class/new/results", "which a contest never changes"),
        ("nx/../class/results", if cfg!(windows) { "never changes" } else { "has `..` after" }),
        ("nx/../old", if cfg!(windows) { "is not empty" } else { "has `..` after" }),
        ("old", "old is not empty; name a new or empty folder"),
        ("old/standings.csv", "it is not a folder"),
        ("-", "a folder is needed"),
    ] {
        contest(&desk, &format!("--out {out}")).assert_refused(2, cause);
    }
    assert_eq!(names_in(&desk, ""), ["class", "old", "tmp"]);
    assert_eq!(names_in(&desk, "class"), ["a.py"]);
    assert_eq!(desk.read("old/standings.csv"), "last week's");
}

#[test]
fn a_class_that_cannot_be_judged_whole_is_refused() {
    for (files, options, cause) in [
        (["anna.pas", "Anna.py"], "", "Anna.py and anna.pas would be entries of one name"),
        (["anna .py", "anna.py"], "", "would be entries of one name"),
        (["notes.txt", "a.zip"], "", "class holds no source"),
        (["a.py", "b.c"], "--build c=no-such-compiler", "b.c: C needs `no-such-compiler`"),
    ] {
        let desk = class(&files.map(|name| (name, "solve")));
        contest(&desk, &format!("--out results {options}")).assert_refused(2, cause);
        assert!(!desk.path("results").exists());
    }
    let desk = class(&[("a.py", "solve")]);
    desk.ask("contest class/a.py --out results").assert_refused(2, "name the folder");
    desk.ask("contest nowhere --out results").assert_refused(2, "cannot read the folder nowhere");
}
