//! How the command is found and started, and what is said when it cannot be.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use crate::puppet;
use crate::support::{Answer, Desk, TINY};

/// Puts the puppet on the desk, as the program with this name.
fn install(desk: &Desk, name: &str) {
    let path = desk.path(&format!("{name}{EXE_SUFFIX}"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    // A copy could be "busy", if another test forked while it was being written.
    #[cfg(unix)]
    std::os::unix::fs::symlink(puppet::program(), path).unwrap();
    #[cfg(windows)]
    fs::copy(puppet::program(), path).unwrap();
}

fn run(desk: &Desk, options: &str, program: &str, script: &str) -> Command {
    let mut command = desk.judge(&format!("run {TINY} --tests 1 --wall-limit 120 {options} --"));
    command.args([program, puppet::FLAG, script]);
    command
}

#[track_caller]
fn assert_accepted(command: &mut Command) {
    let answer = Answer::from(command.output().unwrap());
    assert_eq!(answer.code, Some(0), "{command:?}: {answer:#?}");
}

#[test]
fn the_program_is_found_with_or_without_its_suffix() {
    let desk = Desk::new();
    install(&desk, "here");
    install(&desk, "elsewhere/there");
    for (options, program) in [
        ("", "here"),
        ("", "./here"),
        ("", &format!("elsewhere/there{EXE_SUFFIX}")),
        ("--cwd elsewhere", "./here"),
        ("--cwd elsewhere --verbatim", "./there"),
    ] {
        assert_accepted(&mut run(&desk, options, program, "solve"));
    }
}

#[test]
fn neither_a_folder_nor_a_plain_file_hides_the_program_of_its_name() {
    let desk = Desk::new();
    install(&desk, "bin/one");
    install(&desk, "bin/two");
    fs::create_dir(desk.path("one")).unwrap();
    desk.write("two", "notes");
    for program in ["one", "two"] {
        assert_accepted(run(&desk, "", program, "solve").env("PATH", desk.path("bin")));
    }
}

#[test]
fn paths_may_be_in_any_alphabet() {
    let desk = Desk::new();
    install(&desk, "мои решения/шпион 象");
    let mut command = run(&desk, "--out журналы", "мои решения/шпион 象", "solve");
    assert_accepted(command.envs(["TMPDIR", "TMP"].map(|name| (name, desk.path("мои решения")))));
    desk.succeed("check журналы/test-01.log");
}

#[test]
fn arguments_that_name_paths_are_made_absolute_and_a_fault_says_so() {
    let desk = Desk::new();
    install(&desk, "java");
    fs::create_dir_all(desk.path("classes/Main")).unwrap();
    desk.write("Main", "");
    let heard = |options: &str| {
        let mut command =
            run(&desk, &format!("--json {options}"), "java", "warn-arguments; exit 1");
        let test =
            &Answer::from(command.args(["Main", "Other"]).output().unwrap()).json()["tests"][0];
        [&test["runs"][0]["stderr"], &test["fault"]["cause"]]
            .map(|it| it.as_str().unwrap().to_owned())
    };
    let [words, cause] = heard("");
    let (first, second) = words.split_once('\n').unwrap();
    assert_eq!(fs::canonicalize(first).unwrap(), fs::canonicalize(desk.path("Main")).unwrap());
    assert_eq!(second, "Other\n");
    assert_eq!(cause, "exited with code 1 (made absolute by the judge: `Main`; see --verbatim)");
    let mut silent = run(&desk, "", "java", "exit 1");
    assert!(Answer::from(silent.arg("Main").output().unwrap()).stdout.contains("see --verbatim"));
    for options in ["--verbatim", "--cwd classes"] {
        assert_eq!(heard(options), ["Main\nOther\n", "exited with code 1"]);
    }
}

#[test]
fn a_hint_is_given_only_where_the_judges_way_of_starting_can_be_the_cause() {
    let desk = Desk::new();
    fs::create_dir(desk.path("my work")).unwrap();
    for name in ["data.txt", "as", "Main.class", "my work/a.py", "my work/my table"] {
        desk.write(name, "");
    }
    let script = std::path::absolute(desk.path("my work").join("a.py")).unwrap();
    let frame = format!("  File \"{}\", line 2", script.display());
    for (options, stderr, hint) in [
        ("", "FileNotFoundError: No such file or directory: 'data.txt'", Some("add `--cwd .`)")),
        ("", "data.txt: Нет такого файла или каталога", Some("add `--cwd .`)")),
        ("", "data.txt:12: Assertion failed", None),
        ("", "Main method not found, please define the main method as:", None),
        ("", "FileNotFoundError: 'my table'", Some("my work\"`)")),
        ("", "FileNotFoundError: 'missing.txt'", None),
        ("--cwd tmp", "FileNotFoundError: 'data.txt'", None),
    ] {
        let steps = format!(r"warn Traceback:\s\n{frame}\n{stderr}; exit 1");
        let mut command = desk.run_command(&format!("--tests 1 --json {options}"), &steps);
        let output = command.arg(std::path::Path::new("my work").join("a.py")).output().unwrap();
        let cause = Answer::from(output).json()["tests"][0]["fault"]["cause"].take();
        let cause = cause.as_str().unwrap();
        assert!(cause.ends_with(hint.unwrap_or("exited with code 1")), "{stderr}: {cause}");
    }
    let report =
        Answer::from(desk.run_command("--tests 1", "exit 1").arg("Main").output().unwrap());
    assert!(report.stdout.contains("without `Main.class`; to start it beside that"), "{report:#?}");
}

#[track_caller]
fn assert_cannot_start(desk: &Desk, program: &str, cause: &str) {
    let answer = Answer::from(desk.judge("run --").arg(program).output().unwrap());
    answer.assert_refused(2, &format!("cannot start `{program}`: "));
    answer.assert_refused(2, cause);
    assert_eq!(answer.stdout, "");
}

#[test]
fn the_real_cause_is_named() {
    let desk = Desk::new();
    for name in ["A.GO", "a.js", "notes"] {
        desk.write(name, "some text\n");
    }
    for (program, cause) in [
        ("./missing", "(os error 2)"),
        ("./A.GO", "it is a source file; compile it"),
        ("a.js", "it needs its interpreter before it, as in `node a.js`"),
        ("python3 a.py", "take away the quotes"),
        ("./tmp", "it is a folder"),
        ("./notes", if cfg!(windows) { "not a Windows program" } else { "`chmod +x`" }),
    ] {
        assert_cannot_start(&desk, program, cause);
    }
}

#[cfg(unix)]
#[test]
fn the_real_cause_is_named_for_a_file_that_is_marked_executable() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    for (name, text, cause) in [
        ("./a.sh", "#!/bin/sh\r\necho 0\r\n", "it has CRLF line ends"),
        ("./a", "#!/usr/bin/env python3\r\nprint(0)\r\n", "it has CRLF line ends"),
        ("./b", "\u{feff}#!/usr/bin/env python3\n", "a byte-order mark hides its `#!`"),
        ("./c", "#! /no/python -u\n", "its interpreter, /no/python, does not exist"),
        ("./a.go", "package main\n", "it is a source file"),
    ] {
        desk.write(name, text);
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        assert_cannot_start(&desk, name, cause);
    }
}

#[cfg(windows)]
#[test]
fn a_batch_file_is_a_program_too() {
    let desk = Desk::new();
    desk.write("quit.bat", "@exit 7\r\n");
    let answer = desk.ask("run --tests 1 --wall-limit 120 -- quit");
    assert!(answer.stdout.contains("exited with code 7"), "{answer:#?}");
}
