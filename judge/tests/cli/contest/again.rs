//! Later calls on the same results, and the calls that leave work for them.

use std::fs;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::{class, column, contest, contest_command, following, names_in};
use crate::puppet::system;
use crate::support::{Answer, Desk, wait_until};

const HANG: &str = "sleep 100";

/// Calls the contest with none of its first options, and expects it to judge so many sources.
#[track_caller]
fn go_on(desk: &Desk, options: &str, judged: u32) -> Value {
    let answer = desk.succeed(&format!("contest class --out results --json {options}"));
    assert!(answer.stderr.contains(&format!("Judged {judged} of")), "{answer:#?}");
    answer.json()
}

#[test]
fn only_new_and_changed_sources_are_judged_and_no_result_is_lost() {
    let desk = class(&[("anna.pup", "solve"), ("boris.pup", "exit 1"), ("vera.pup", "solve")]);
    // Eleven bits a game for full marks give scores with endless fractions.
    let first = contest(&desk, "--out results --tests 2 --full-marks 11 --json").json();
    desk.write("class/anna.pup", "solve");
    assert_eq!(go_on(&desk, "", 0), first);

    desk.write("class/boris.pup", "solve");
    desk.write("class/gleb.pup", "exit 1");
    // Wine ignores a renaming that changes only the letter case.
    fs::remove_file(desk.path("class/anna.pup")).unwrap();
    desk.write("class/Anna.pup", "solve");
    fs::remove_file(desk.path("class/vera.pup")).unwrap();
    let second = go_on(&desk, "", 2);
    assert_eq!(column(&second, "name"), ["Anna", "boris", "gleb"]);
    assert_eq!(column(&second, "rank"), [1, 1, 3]);
    assert_eq!(second["entries"][1]["tests"], first["entries"][0]["tests"]);
    assert_eq!(names_in(&desk, "results/entries"), ["anna", "boris", "gleb", "vera"]);
    assert_eq!(desk.read("results/entries/boris/attempt-1/source/boris.pup"), "exit 1");
    desk.ask("check results/entries/boris/attempt-1/test-01.log").assert_refused(1, "RE");
    assert!(!desk.path("results/entries/boris/test-01.fault").exists());
    assert!(desk.read("results/entries/boris/index.html").contains("attempt-1/index.html"));

    desk.write("class/boris.pup", "exit 1");
    assert_eq!(column(&go_on(&desk, "--no-pages", 0), "rank"), [1, 2, 2]);
    assert!(desk.read("results/entries/boris/index.html").contains("exited with code 1"));

    assert_eq!(go_on(&desk, "--rejudge ANNA", 1)["entries"][0]["attempt"], "attempt-2");
    assert!(desk.path("results/entries/anna/attempt-1/test-02.log").exists());
    desk.ask("contest class --out results --rejudge vera").assert_refused(2, "no pupil `vera`");
}

#[test]
fn pupils_with_long_names_are_judged_once_and_kept_apart() {
    let [first, second] = [1, 2].map(|middle| format!("{0}{middle}{0}.pup", "я!".repeat(30)));
    let desk = class(&[(&first, "solve"), (&second, "exit 1")]);
    contest(&desk, "--out results --tests 1 --no-pages").assert_refused(0, "Judged 2 of 2");
    let [old, new] = [&first, &first.to_uppercase()].map(|name| desk.path("class").join(name));
    fs::rename(old, new).unwrap();
    assert_eq!(column(&go_on(&desk, "--no-pages", 0), "score"), [1, 0]);
}

#[test]
fn pages_can_be_added_without_judging_again() {
    let desk = class(&[("anna.pup", "solve")]);
    contest(&desk, "--out results --tests 1 --no-pages");
    go_on(&desk, "", 0);
    assert!(desk.read("results/entries/anna/index.html").contains("href=\"replay.html\""));
    assert!(desk.path("results/entries/anna/replay.html").is_file());
}

#[test]
fn options_that_differ_from_the_first_call_are_refused() {
    let desk = class(&[("anna.pup", "solve")]);
    desk.write("bits", "010011100");
    desk.write("other", "010011101");
    contest(&desk, "--out results --tests 1 --seed 5 --message bits --no-pages");
    let stored = desk.read("results/options.json");
    for (options, cause) in [
        ("--seed 6", "results was judged with --seed 5;"),
        // The default, which only the command line tells from no option at all.
        ("--tests 10", "with --tests 1;"),
        ("--time-limit 2.5", "with --time-limit 3;"),
        ("--bot hostile", "with --bot random;"),
        ("--message other", "without this --message"),
        ("--time-limit-for pup=10", "with other options for pup"),
    ] {
        desk.ask(&format!("contest class --out results {options}")).assert_refused(2, cause);
    }
    assert_eq!(desk.read("results/options.json"), stored);
    go_on(&desk, "--no-pages --seed 5 --time-limit 3.0 --m 9 --message bits --jobs 1", 0);

    fs::remove_file(desk.path("bits")).unwrap();
    desk.write("class/boris.pup", "solve");
    go_on(&desk, "--no-pages", 1);
    assert_eq!(desk.read("results/entries/boris/test-01.secret"), "010011100\n");

    desk.write("results/options.json", stored.replace("\"tests\": 1", "\"tests\": 0"));
    desk.ask("contest class --out results").assert_refused(2, "options.json is damaged");
}

#[test]
fn a_missing_tool_gives_no_score_until_a_later_call_has_it() {
    let desk =
        class(&[("a.js", "solve"), ("b.pup", "solve"), ("b.js", "exit 1"), ("c.pup", "exit 1")]);
    let answer = contest(&desk, "--out results --tests 1 --json --start js=no-such-node");
    answer.assert_refused(2, "Not judged: b, a: js needs `no-such-node`");
    let standings = answer.json();
    assert_eq!(json!(column(&standings, "score")), json!([1, 0, null]));
    assert_eq!(json!(column(&standings, "rank")), json!([1, 2, null]));
    assert_eq!(standings["not_judged"], json!(["b", "a"]));
    assert!(desk.read("results/standings.html").contains("not judged yet"));

    let mut mended = desk.judge("contest class --out results --json");
    let answer = Answer::from(mended.args(["--start", &following("js")]).output().unwrap());
    answer.assert_refused(0, "Judged 2 of 4");
    assert_eq!(column(&answer.json(), "score"), [1, 1, 0]);
}

#[test]
#[cfg(unix)]
fn a_tool_that_fails_for_any_source_or_a_file_that_cannot_be_read_gives_no_score() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = class(&[("a.py", "print(0)"), ("b.cpp", "int main() {}"), ("c.js", "solve")]);
    symlink("nowhere", desk.path("class/d.js")).unwrap();
    for tool in ["python3", "g++"] {
        desk.write(tool, "#!/bin/sh\necho Install me from the Store >&2\nexit 49\n");
        fs::set_permissions(desk.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = desk.judge("contest class --out results --n 2 --k 1 --m 9 --tests 1 --json");
    command.args(["--wall-limit", "120", "--start", &following("js")]).env("PATH", desk.path(""));
    let answer = Answer::from(command.output().unwrap());
    for cause in ["python3", "g++", "Install me from the Store", "d.js is not a file"] {
        answer.assert_refused(2, cause);
    }
    assert_eq!(json!(column(&answer.json(), "score")), json!([1, null, null, null]));
    assert_eq!(names_in(&desk, "results/entries/a"), ["index.html"]);
}

#[test]
#[cfg(unix)]
fn the_printed_commands_repeat_the_contest_and_an_entry() {
    let desk = class(&[("$(exit 1) O'Hara.pup", "solve")]);
    let options = "contest class --out results --n 2 --k 1 --m 9 --tests 2 --full-marks 11 --json";
    let first = Answer::from(super::with_puppet(&desk, options).output().unwrap());
    let typed = |label: &str| {
        let line = first.stderr.lines().find(|line| line.starts_with(label)).unwrap();
        let (command, rest) = line.split_once(": chomp-judge ").unwrap().1.split_once(' ').unwrap();
        let script = format!("\"$0\" {command} --json {rest}");
        let mut shell = desk.command("sh");
        Answer::from(
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_chomp-judge")]).output().unwrap(),
        )
        .json()
    };
    assert_eq!(typed("For the same tests again"), first.json());

    fs::remove_dir_all(desk.path("class")).unwrap();
    let (appeal, contest) = (typed("For an appeal"), first.json());
    assert_eq!(appeal["seed"], contest["seed"]);
    assert_eq!(appeal["score"], contest["entries"][0]["score"]);
    assert_eq!(appeal["tests"][1]["score"], contest["entries"][0]["tests"][1]["score"]);
}

#[test]
#[cfg(unix)]
fn an_appeal_builds_the_copy_on_a_disk_where_every_file_is_executable() {
    use std::os::unix::fs::PermissionsExt;

    let desk = class(&[("a.pup", "#!/bin/sh\nexit 3")]);
    fs::set_permissions(desk.path("class/a.pup"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut appeal = desk.judge("run --as-entry --tests 1 --m 0 --wall-limit 120");
    let start = following("pup").replace("follow {source}", "echo 0 |");
    let answer =
        Answer::from(appeal.args(["--start", &start, "--", "class/a.pup"]).output().unwrap());
    assert_eq!(answer.code, Some(0), "{answer:#?}");
}

/// Starts a contest, and waits until it has taken up the second pupil, whose entry hangs.
fn hanging() -> (Desk, Child) {
    let desk = class(&[("a.pup", "solve"), ("b.pup", HANG), ("c.pup", "solve")]);
    let mut command = contest_command(&desk, "--out results --tests 2 --json");
    let judge = system::spawn_for_ctrl_c(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    wait_until(|| desk.path("results/entries/b/attempt-1/source/b.pup").exists());
    (desk, judge)
}

#[test]
fn ctrl_c_writes_the_standings_of_what_has_finished() {
    let (desk, judge) = hanging();
    contest(&desk, "--out results").assert_refused(2, "another command is writing there");
    system::press_ctrl_c(&judge);
    let output = judge.wait_with_output().unwrap();
    assert!(system::died_of_ctrl_c(output.status), "{output:?}");
    let standings = Answer::from(output).json();
    assert_eq!(json!(column(&standings, "score")), json!([2, null, null]));
    assert_eq!(standings["not_judged"], json!(["b", "c"]));
    assert_eq!(names_in(&desk, "results/entries/b"), ["index.html"]);
    assert!(desk.path("results/entries/a/replay.html").is_file());
    assert_eq!(desk.count("tmp"), 0);
}

#[test]
fn a_killed_contest_loses_only_the_attempt_in_hand() {
    let (desk, mut judge) = hanging();
    judge.kill().unwrap();
    judge.wait().unwrap();
    desk.write("class/b.pup", "solve");
    assert_eq!(column(&go_on(&desk, "", 2), "score"), [2, 2, 2]);
}
