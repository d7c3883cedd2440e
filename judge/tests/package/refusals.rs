//! Mistakes get a clear error, and change nothing.

use crate::support::Desk;

#[track_caller]
fn refuses(desk: &Desk, options: &str, cause: &str) {
    let before = desk.files("");
    let answer = desk.judge(&format!("package --format polygon {options}"));
    assert!(answer.code == Some(2) && answer.stderr.contains(cause), "{answer:#?}");
    assert!(desk.files("") == before && !desk.path("made").exists());
    assert_eq!(answer.stdout, "");
}

#[test]
fn nothing_is_written_over_or_among_other_files() {
    let desk = Desk::new();
    desk.write("used/.hidden", "mine");
    desk.write("old.zip", "mine");
    refuses(&desk, "-o used", "it is not empty");
    refuses(&desk, "-o .", "it is not empty");
    refuses(&desk, "-o old.zip", "old.zip already exists");
    refuses(&desk, "-o old.zip/inside --m 1", "old.zip");
    refuses(&desk, "-o -", "is standard output");
}

#[test]
fn an_earlier_folder_moves_aside_only_for_a_package_that_is_ready() {
    let desk = Desk::new();
    desk.write("old/seed.txt", "second");
    desk.write("old-1/seed.txt", "first");
    refuses(&desk, "-o old --move-earlier --solution absent.cpp", "cannot read absent.cpp");
    assert!(!desk.path("old-2").exists());
    desk.package("--format dmoj -o old/ --move-earlier --m 1 --tests 1");
    assert!(desk.path("old/init.yml").exists() && !desk.path("old/seed.txt").exists());
    let seeds = ["old-1", "old-2"].map(|it| desk.files(it)["seed.txt"].clone());
    assert_eq!(seeds, ["first", "second"]);
}

#[cfg(unix)]
#[test]
fn a_signal_while_it_writes_leaves_no_draft() {
    use std::fs;
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};

    let desk = Desk::new();
    let mut judge = desk.command("package --format all -o made --m 1 --tests 99");
    let mut judge = judge.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !fs::read_dir(desk.path("made")).is_ok_and(|mut entries| entries.next().is_some()) {
        assert!(judge.try_wait().unwrap().is_none_or(|status| status.success()));
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    kill(nix::unistd::Pid::from_raw(judge.id() as i32), Signal::SIGTERM).unwrap();
    judge.wait().unwrap();
    assert!(desk.files("made").keys().all(|name| !name.starts_with('.')));
    assert!(desk.path("made/seed.txt").exists());
}

#[test]
fn parameters_out_of_range_are_refused() {
    for (options, cause) in [
        ("--n 65", "n is 65"),
        ("--k 0", "k is 0"),
        ("--m 0", "--m"),
        ("--m 1000001", "--m"),
        ("--tests 0", "--tests"),
        ("--tests 100", "--tests"),
        ("--time-limit 0", "--time-limit"),
        ("--time-limit 2,5", "such as 2.5"),
        ("--time-limit-for cpp=9", "one time limit for all languages"),
        ("--full-marks 0", "--full-marks"),
    ] {
        refuses(&Desk::new(), &format!("-o made {options}"), cause);
    }
}

#[test]
fn a_solution_must_be_source_code_that_a_system_takes() {
    let desk = Desk::new();
    refuses(&desk, "-o made --solution absent.cpp", "cannot read absent.cpp");
    for (name, content, cause) in [
        ("empty.cpp", "\n".to_owned(), "empty.cpp is empty"),
        ("spy.exe", "MZ\0\0".to_owned(), "spy.exe is not source code"),
        ("long.cpp", "/".repeat(131_073), "over the limit of 128 KiB"),
        ("spy", "int main() {}".to_owned(), "spy has no extension"),
        ("spy.txt", "int main() {}".to_owned(), "the language of spy.txt"),
    ] {
        desk.write(name, content);
        refuses(&desk, &format!("-o made --solution {name}"), cause);
    }
}
