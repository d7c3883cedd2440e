//! `contest`. Each entry is a script for the puppet, which stands in for pup and for Pascal's
//! compiler.

mod again;
mod agreement;
mod refusals;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::puppet;
use crate::support::{Answer, Desk, TINY, without_landlock};

/// A desk whose folder `class` has these files.
fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("class")).unwrap();
    for (name, script) in files {
        let file = format!("class/{name}");
        fs::create_dir_all(desk.path(&file).parent().unwrap()).unwrap();
        desk.write(&file, script);
    }
    desk
}

/// The value of `--build` or `--start` that has the puppet follow this language's sources.
fn following(extension: &str) -> String {
    format!("{extension}='{}' {} 'follow {{source}}'", puppet::program().display(), puppet::FLAG)
}

fn with_puppet(desk: &Desk, words: &str) -> Command {
    // A loaded machine must not turn a verdict into IL.
    let mut command = desk.judge(&format!("{words} --wall-limit 120"));
    command.args(["--start", &following("pup"), "--start", &following("built")]);
    command.args(["--build", &following("built")]);
    command
}

fn contest_command(desk: &Desk, options: &str) -> Command {
    with_puppet(desk, &format!("contest class {TINY} {options}"))
}

fn contest(desk: &Desk, options: &str) -> Answer {
    contest_command(desk, options).output().unwrap().into()
}

fn column<'a>(standings: &'a Value, key: &str) -> Vec<&'a Value> {
    standings["entries"].as_array().unwrap().iter().map(|entry| &entry[key]).collect()
}

fn csv(desk: &Desk) -> String {
    let bytes = fs::read(desk.path("results/standings.csv")).unwrap();
    let units = bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    String::from_utf16(&Vec::from_iter(units)).unwrap()
}

fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let all = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> = all.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_folder_of_sources_becomes_standings() {
    let desk = class(&[
        ("Анна Иванова.pup", "solve"),
        ("=1+1 & #2.PUP", "solve"),
        ("crash.pup", "warn <script>oops; exit 3"),
        ("typo.built", "warn <b>unknown identifier; exit 1"),
        ("notes.txt", ""),
        ("._crash.pup", ""),
    ]);
    let sources = names_in(&desk, "class");
    let answer = contest(&desk, "--out results --tests 2 --json");
    assert_eq!(answer.code, Some(0), "{answer:#?}");
    assert_eq!((names_in(&desk, "class"), desk.count("tmp")), (sources, 0));
    for passed_over in ["notes.txt: it is no source", "._crash.pup: it is a hidden"] {
        assert!(answer.stderr.contains(passed_over), "{answer:#?}");
    }

    let standings = answer.json();
    assert_eq!(column(&standings, "name"), ["=1+1 & #2", "Анна Иванова", "crash", "typo"]);
    assert_eq!(column(&standings, "rank"), [1, 1, 3, 3]);
    assert_eq!(column(&standings, "score"), [2, 2, 0, 0]);
    assert_eq!(
        standings["entries"][1]["tests"][1],
        json!({"test": 2, "verdict": "OK", "games": 9, "lost": 9, "bits_per_game": 1.0, "score": 1.0})
    );
    assert_eq!(desk.read("results/standings.json"), answer.stdout);
    let table = "\u{feff}rank|name|score|bits a game|lost games|test 1|test 2|\
        points 1 x100|points 2 x100|note\r\n\
        1|\"'=1+1 & #2\"|2|1|18|OK|OK|100|100|\r\n\
        1|\"Анна Иванова\"|2|1|18|OK|OK|100|100|\r\n\
        3|\"crash\"|0||0|RE|RE|0|0|\r\n\
        3|\"typo\"|0||0|CE|CE|0|0|\r\n";
    assert_eq!(csv(&desk), table.replace('|', "\t"));

    let index = desk.read("results/index.html");
    let link = "href=\"entries/%3D1%2B1%20%26%20%232/index.html\"><bdi>=1+1 &amp; #2<";
    assert!(index.contains(link) && index.contains(&format!("--seed {}", standings["seed"])));
    assert!(desk.path("results/entries/=1+1 & #2/replay.html").is_file());
    let crash = desk.read("results/entries/crash/index.html");
    for words in ["&lt;script&gt;oops", " 1–2:", "Запуск 1, партия 1, ход 1", "Mend the fault"]
    {
        assert!(crash.contains(words), "{words}");
    }
    assert!(desk.read("results/entries/typo/index.html").contains("&lt;b&gt;unknown identifier"));
    assert!(desk.read("results/entries/typo/compiler.txt").contains("<b>unknown identifier"));
    desk.ask("check results/entries/crash/test-02.log").assert_refused(1, "RE in run 1");
}

#[test]
fn the_seed_is_fresh_and_repeats_the_tests_as_run_plays_them() {
    let desk = class(&[("a.pup", "solve"), ("b.pup", "solve")]);
    let judge = |options| contest(&desk, &format!("--tests 3 --no-pages --json {options}")).json();
    let first = judge("--out first".to_owned());
    let seed = &first["seed"];
    assert_ne!(&judge("--out second".to_owned())["seed"], seed);
    assert_eq!(judge(format!("--out again --seed {seed}")), first);
    assert_eq!(
        names_in(&desk, "first"),
        ["entries", "options.json", "standings.csv", "standings.json"]
    );

    desk.run(&format!("{TINY} --tests 3 --seed {seed} --out alone"), "solve");
    for file in names_in(&desk, "alone").iter().filter(|name| name.starts_with("test-")) {
        for folder in ["first/entries/a", "first/entries/b", "again/entries/b"] {
            assert_eq!(desk.read(&format!("{folder}/{file}")), desk.read(&format!("alone/{file}")));
        }
    }
    desk.succeed("compare first/entries/a/report.json again/entries/b/report.json");
}

#[test]
fn an_entry_that_hangs_floods_or_forks_costs_only_its_own_tests() {
    let desk = class(&[
        ("a spins.pup", "spin"),
        ("b floods.pup", "flood 7"),
        ("c forks.pup", "start spin; start start spin+spin; spin"),
        ("d is sound.pup", "solve"),
    ]);
    let answer = contest(&desk, "--out results --tests 1 --time-limit 1 --no-pages");
    let rows: Vec<_> = answer.stdout.lines().skip(3).collect();
    let expected = [
        "   1      1          1.0         9  1 OK   d is sound",
        "   2      0            -         0  1 TL   a spins",
        "   2      0            -         0  1 WA   b floods",
        "   2      0            -         0  1 TL   c forks",
    ];
    assert_eq!((answer.code, &rows[..]), (Some(0), &expected[..]), "{answer:#?}");
}

#[test]
fn the_best_attempt_counts_and_every_pupil_has_a_row() {
    let desk = class(&[
        ("Андрей.pup", "exit 1"),
        ("АНДРЕИ\u{306}/week 2/deep/solution.pup", "solve"),
        ("АНДРЕИ\u{306}/venv/pyvenv.cfg", ""),
        ("АНДРЕИ\u{306}/venv/lib/os.pup", "exit 1"),
        ("АНДРЕИ\u{306}/build/CMakeFiles/probe.pup", "exit 1"),
        ("андрей .built", "exit 1"),
        ("9А Иванов/sol.cpp.txt", ""),
        ("9А Иванов/.DS_Store", ""),
        ("__MACOSX/._Андрей.pup", ""),
        ("Петров.docx", ""),
    ]);
    fs::create_dir(desk.path("class/Сидоров")).unwrap();
    let answer = contest(&desk, "--out results --tests 1 --json");
    assert_eq!(answer.code, Some(0), "{answer:#?}");
    let standings = answer.json();
    assert_eq!(column(&standings, "name"), ["АНДРЕЙ", "9А Иванов", "Сидоров"]);
    assert_eq!(column(&standings, "score"), [1, 0, 0]);
    assert_eq!(standings["entries"][0]["file"], "АНДРЕЙ/week 2/deep/solution.pup");
    assert_eq!(standings["entries"][0]["attempts"].as_array().unwrap().len(), 3);
    assert_eq!(standings["entries"][2]["note"]["en"], "the folder is empty");
    let passed_over = json!([
        {"file": "__MACOSX", "why": "hidden"},
        {"file": "Петров.docx", "why": "no_source"},
    ]);
    assert_eq!(standings["passed_over"], passed_over);
    let row = "2\t\"9А Иванов\"\t0\t\t0\t\t\t\"no source in a known language, only sol.cpp.txt\"";
    assert_eq!(csv(&desk).lines().nth(2), Some(row));

    let page = desk.read("results/entries/АНДРЕЙ/index.html");
    for file in ["Андрей.pup", "андрей .built", "deep/solution.pup"] {
        assert!(page.contains(file), "{file}");
    }
    desk.succeed("check results/entries/АНДРЕЙ/test-01.log");
}

#[test]
fn the_page_for_the_class_gives_nothing_away() {
    let desk = class(&[("anna.pup", "solve"), ("boris.pup", "warn my secret plan; exit 1")]);
    // Too large for a template's signed numbers.
    let seed = u64::MAX.to_string();
    assert_eq!(contest(&desk, &format!("--out results --tests 1 --seed {seed}")).code, Some(0));
    let [coach, class] = ["index", "standings"].map(|it| desk.read(&format!("results/{it}.html")));
    assert!(class.contains("anna") && class.contains("boris") && !class.contains("secret plan"));
    for spoiler in [&seed, "<a href=", "entries/", "gives the tests away"] {
        assert!(coach.contains(spoiler) && !class.contains(spoiler), "{spoiler}");
    }
}

#[test]
fn an_entrys_page_has_its_warnings_and_no_backticks() {
    let desk = class(&[
        ("a.pup", "read 2; echo 2 1; read 1; echo 1 1; echo 0 | read-to-end; echo 0"),
        ("b.pup", "echo 7 7"),
    ]);
    desk.write("zero", "0");
    let options = "contest class --out results --tests 1 --n 2 --k 1 --message zero";
    assert!(with_puppet(&desk, options).output().unwrap().status.success());
    let [a, b] = ["a", "b"].map(|it| desk.read(&format!("results/entries/{it}/index.html")));
    assert!(a.contains("run 2 waits for the end of its input"), "{a}");
    assert!(b.contains("<code>7 7</code>") && !b.contains("`7 7`"), "{b}");
}

#[test]
fn full_marks_that_are_out_of_reach_get_a_warning() {
    let desk = class(&[("a.built", "exit 1")]);
    let options = "contest class --out results --tests 1 --n 12 --m 2000 --no-pages";
    let answer = Answer::from(with_puppet(&desk, options).output().unwrap());
    answer.assert_refused(0, "Lower --full-marks");
}

#[test]
#[cfg(target_os = "linux")]
fn an_entry_can_read_no_rival_no_target_of_a_link_and_no_result() {
    if crate::support::lacks_landlock() {
        return;
    }
    let desk =
        class(&[("a.pup", "solve"), ("../store/b.pup", "solve"), ("../drive/c.pup", "solve")]);
    for (target, link) in [("store/b.pup", "class/b.pup"), ("drive", "class/c"), ("", "drive/up")] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    desk.write("open.pup", "solve");
    let copy = "results/entries/a/attempt-1/source/a.pup";
    for (at, file) in
        ["open.pup", "class/a.pup", "store/b.pup", "drive/c.pup", copy].iter().enumerate()
    {
        desk.write(&format!("class/z{at}.pup"), format!("follow {}", desk.path(file).display()));
    }
    let standings = contest(&desk, "--out results --tests 1 --no-pages --json").json();
    assert_eq!(column(&standings, "name"), ["a", "b", "c", "z0", "z1", "z2", "z3", "z4"]);
    assert_eq!(column(&standings, "score"), [1, 1, 1, 1, 0, 0, 0, 0]);
}

#[test]
#[cfg(unix)]
fn a_link_wins_no_rivals_score_and_takes_no_file_from_the_others() {
    let desk = class(&[("b/notes.txt", ""), ("../library", "solve")]);
    let library = desk.path("library").display().to_string();
    desk.write("class/a.pup", format!("warn-file /etc/passwd; follow {library}"));
    for (target, link) in
        [("../a.pup", "b/1.pup"), (&library, "b/2.pup"), ("/etc/passwd", "c.built")]
    {
        std::os::unix::fs::symlink(target, desk.path("class").join(link)).unwrap();
    }
    let standings = contest(&desk, "--out results --tests 1 --no-pages --json").json();
    assert_eq!(column(&standings, "name"), ["a", "b", "c"]);
    assert_eq!(column(&standings, "score"), [1, 0, 0]);
    assert_eq!(standings["entries"][1]["passed_over"][0], "b/1.pup (symlink)");
}

#[test]
fn where_nothing_confines_the_runs_a_note_fails_and_an_honest_entry_loses_nothing() {
    let desk = class(&[("honest.pup", "solve")]);
    let note = desk.path("note").display().to_string();
    let cheat = format!("read 1; save-line {note}; echo 0 | echo-file {note}");
    desk.write("class/cheat.pup", cheat);
    let options = "contest class --out results --tests 4 --seed 1 --jobs 1 --no-pages --json";
    let mut command = with_puppet(&desk, &format!("{options} {TINY}"));
    let answer = Answer::from(without_landlock(&mut command).output().unwrap());
    answer.assert_refused(0, "did not keep the runs apart");
    let accepted =
        |tests: &Value| tests.as_array().unwrap().iter().filter(|it| it["verdict"] == "OK").count();
    let standings = answer.json();
    assert_eq!(column(&standings, "name"), ["honest", "cheat"]);
    assert_eq!(column(&standings, "tests").into_iter().map(accepted).collect::<Vec<_>>(), [4, 1]);
}

#[test]
fn no_fault_advises_an_option_that_contest_lacks() {
    let desk = class(&[
        ("a.pup", "warn cannot open notes.txt; exit 1"),
        ("b.pup", "warn Permission denied; exit 1"),
        ("notes.txt", ""),
    ]);
    contest(&desk, "--out results --tests 1 --no-pages");
    let [a, b] = ["a", "b"].map(|it| desk.read(&format!("results/entries/{it}/test-01.fault")));
    assert!(a.contains("without `notes.txt`") && !(a + &b).contains("--cwd"));
}

#[test]
fn a_flood_of_lost_games_is_advised_on_but_not_replayed() {
    let desk = class(&[("a.pup", &"echo 1 1; ".repeat(800))]);
    let mut command = with_puppet(&desk, "contest class --n 64 --out out --tests 1");
    assert!(command.output().unwrap().status.success());
    let page = desk.read("out/entries/a/index.html");
    assert!(page.contains("Mend the fault") && page.contains("chomp-judge replay test-01.log"));
    assert!(!desk.path("out/entries/a/replay.html").exists());
}
