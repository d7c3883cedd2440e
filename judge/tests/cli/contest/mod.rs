//! `contest`. Each entry is a script for the puppet, which stands in for Python and for Pascal's
//! compiler.

mod refusals;
mod stopping;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::puppet;
use crate::support::{Answer, Desk, TINY};

/// A desk whose folder `class` has these files.
fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("class")).unwrap();
    files.iter().for_each(|(name, script)| desk.write(&format!("class/{name}"), script));
    desk
}

fn contest_command(desk: &Desk, options: &str) -> Command {
    let puppet = format!("'{}' {}", puppet::program().display(), puppet::FLAG);
    let patience = if options.contains("--wall-limit") { "" } else { "--wall-limit 120" };
    let mut command = desk.judge(&format!("contest class {TINY} {patience} {options} --build py="));
    command.arg("--start").arg(format!("py={puppet} 'follow {{source}}'"));
    command.arg("--build").arg(format!("pas={puppet} 'follow {{source}}'"));
    command
}

fn contest(desk: &Desk, options: &str) -> Answer {
    contest_command(desk, options).output().unwrap().into()
}

fn column<'a>(standings: &'a Value, key: &str) -> Vec<&'a Value> {
    standings["entries"].as_array().unwrap().iter().map(|entry| &entry[key]).collect()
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
        ("Анна Иванова.py", "solve"),
        ("=1+1 & #2.PY", "solve"),
        ("crash.py", "warn <script>oops; exit 3"),
        ("typo.pas", "warn <b>unknown identifier; exit 1"),
        ("notes.txt", ""),
        ("._crash.py", ""),
    ]);
    fs::create_dir(desk.path("class/old")).unwrap();
    let sources = names_in(&desk, "class");
    let answer = contest(&desk, "--out results --tests 2 --json");
    assert_eq!(answer.code, Some(0), "{answer:#?}");
    assert_eq!((names_in(&desk, "class"), desk.count("tmp")), (sources, 0));
    for passed_over in ["notes.txt: it is no source", "._crash.py: it is a hidden", "old: it is a"]
    {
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
    let csv = "\u{feff}rank\tname\tscore\tbits a game\tlost games\ttest 1\ttest 2\r\n\
        1\t\"'=1+1 & #2\"\t2\t1\t18\tOK\tOK\r\n1\t\"Анна Иванова\"\t2\t1\t18\tOK\tOK\r\n\
        3\t\"crash\"\t0\t\t0\tRE\tRE\r\n3\t\"typo\"\t0\t\t0\tCE\tCE\r\n";
    let csv: Vec<_> = csv.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(fs::read(desk.path("results/standings.csv")).unwrap(), csv);

    let index = desk.read("results/index.html");
    let link = "href=\"entries/%3D1%2B1%20%26%20%232/index.html\">=1+1 &amp; #2</a>";
    assert!(index.contains(link) && index.contains(&format!("--seed {}", standings["seed"])));
    assert!(desk.path("results/entries/=1+1 & #2/replay.html").is_file());
    let crash = desk.read("results/entries/crash/index.html");
    for words in ["&lt;script&gt;oops", "Tests 1–2", "Запуск 1, партия 1, ход 1", "Mend the fault"]
    {
        assert!(crash.contains(words), "{words}");
    }
    assert!(desk.read("results/entries/typo/index.html").contains("&lt;b&gt;unknown identifier"));
    assert_eq!(names_in(&desk, "results/entries/typo"), ["compiler.txt", "index.html"]);
    desk.ask("check results/entries/crash/test-02.log").assert_refused(1, "RE in run 1");
}

#[test]
fn the_seed_is_fresh_and_repeats_the_tests_as_run_plays_them() {
    let desk = class(&[("a.py", "solve"), ("b.py", "solve")]);
    let judge = |options| contest(&desk, &format!("--tests 3 --no-pages --json {options}")).json();
    let first = judge("--out first".to_owned());
    let seed = &first["seed"];
    assert_ne!(&judge("--out second".to_owned())["seed"], seed);
    assert_eq!(judge(format!("--out again --seed {seed}")), first);
    assert_eq!(names_in(&desk, "first"), ["entries", "standings.csv", "standings.json"]);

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
        ("a spins.py", "spin"),
        ("b floods.py", "flood 7"),
        ("c forks.py", "start spin; start start spin+spin; spin"),
        ("d is sound.py", "solve"),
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
fn an_entry_that_the_judge_cannot_start_is_not_blamed_and_the_rest_are_judged() {
    let desk = class(&[("a.pas", "exit 0"), ("b.py", "solve")]);
    let answer = contest(&desk, "--out results --tests 1 --json --start pas={folder}/missing");
    answer.assert_refused(2, "the judge could not play every test of 1 source");
    let standings = answer.json();
    assert_eq!(column(&standings, "score"), [1, 0]);
    assert_eq!(standings["entries"][1]["tests"][0]["verdict"], "Stopped");
    assert!(desk.read("results/entries/a/index.html").contains("could not play every test"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_entry_cannot_read_a_rivals_source() {
    if crate::support::lacks_landlock() {
        return;
    }
    let desk = class(&[("a.py", "solve")]);
    desk.write("class/copycat.py", format!("follow {}", desk.path("class/a.py").display()));
    let standings = contest(&desk, "--out results --tests 1 --no-pages --json").json();
    let confined = standings["kept_apart"] == true;
    assert_eq!(column(&standings, "score"), [1, i32::from(!confined)]);
}

#[test]
fn no_fault_advises_an_option_that_contest_lacks() {
    let desk = class(&[
        ("a.py", "warn cannot open notes.txt; exit 1"),
        ("b.py", "warn Permission denied; exit 1"),
        ("notes.txt", ""),
    ]);
    contest(&desk, "--out results --tests 1 --no-pages");
    let [a, b] = ["a", "b"].map(|it| desk.read(&format!("results/entries/{it}/test-01.fault")));
    assert!(a.contains("without `notes.txt`") && !(a + &b).contains("--cwd"));
}

#[test]
fn a_flood_of_lost_games_is_advised_on_but_not_replayed() {
    let desk = class(&[("a.py", &"echo 1 1; ".repeat(800))]);
    let puppet =
        format!("py='{}' {} 'follow {{source}}'", puppet::program().display(), puppet::FLAG);
    let mut command =
        desk.judge("contest class --n 64 --out out --tests 1 --wall-limit 120 --build py=");
    assert!(command.args(["--start", &puppet]).output().unwrap().status.success());
    let page = desk.read("out/entries/a/index.html");
    assert!(page.contains("Mend the fault") && page.contains("chomp-judge replay test-01.log"));
    assert!(!desk.path("out/entries/a/replay.html").exists());
}
