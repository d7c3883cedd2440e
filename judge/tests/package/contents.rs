//! What a package holds.

use std::fs;

use crate::support::{Desk, FORMATS, Files, SMALL, package};

fn seed(stdout: &str) -> u64 {
    stdout.strip_prefix("seed ").unwrap().trim_end().parse().unwrap()
}

fn names<'a>(files: &'a Files, prefix: &str) -> Vec<&'a str> {
    files.keys().filter_map(|path| path.strip_prefix(prefix)).collect()
}

#[test]
fn a_fresh_seed_is_printed_and_only_the_jury_depends_on_it() {
    let juries = [
        &["output_validator/jury.cpp", "problem.yaml"][..],
        &["output_validator/jury.cpp", "problem.yaml"],
        &["jury.cpp"],
        &["check.cpp", "files/check.cpp", "files/interactor.cpp"],
    ];
    for (format, wanted) in FORMATS.into_iter().zip(juries) {
        let [(first, answer), (second, _)] = [(); 2].map(|()| package(format, SMALL));
        assert!(!answer.stderr.contains("warning"), "{answer:#?}");
        let differing: Vec<_> = first.keys().filter(|&path| first[path] != second[path]).collect();
        assert_eq!(differing, wanted);
        let seed = seed(&answer.stdout).to_string();
        let telling: Vec<_> = first.keys().filter(|&path| first[path].contains(&seed)).collect();
        let jury = wanted.iter().find(|path| path.contains("jury") || path.contains("interactor"));
        assert_eq!(telling, [jury.unwrap()]);
        assert!(package(format, &format!("{SMALL} --seed {seed}")).0 == first);
    }
}

#[test]
fn a_seed_that_could_be_guessed_gets_a_warning() {
    let (_, answer) = package("dmoj", &format!("{SMALL} --seed 2021"));
    assert_eq!(answer.stdout, "seed 2021\n");
    assert!(answer.stderr.contains("leave out --seed"), "{answer:#?}");
}

#[test]
fn every_statement_follows_the_parameters() {
    for format in FORMATS {
        let (files, _) = package(format, "--n 9 --k 4 --m 777 --tests 3 --full-marks 8.25");
        let statements = files.iter().filter(|(_, text)| text.contains(" = 777."));
        let [mut english, mut russian] = [false; 2];
        for (path, text) in statements.filter(|(path, _)| !path.ends_with("interaction.tex")) {
            for wanted in [" = 9,", " = 4", "0.01", "5.25", "8.25", " 94", "2021"] {
                let is_russian = !text.contains("The example has");
                let wanted = wanted.replace('.', if is_russian { "," } else { "." });
                assert!(text.contains(&wanted), "{format}: {path} lacks {wanted}");
            }
            assert!(text.contains("game.png") || text.contains("data:image/png"), "{path}");
            english |= text.contains("The example has");
            russian |= text.contains("В примере");
            let is_strict =
                text.contains("accepted only if") || text.contains("Решение засчитывается");
            assert_eq!(is_strict, format == "icpc", "{format}: {path}");
        }
        assert!(english && russian, "{format}");
    }
}

#[test]
fn a_rounded_table_says_so() {
    let table = |bits| {
        let (mut files, _) = package("kattis", &format!("--m 10 --tests 1 --full-marks {bits}"));
        files.remove("statement/problem.en.md").unwrap()
    };
    let (exact, rounded) = (table("825"), table("100.125"));
    assert!(exact.contains("| 0 | 0 |\n| 1 | 1 |\n| 100 | 2 |\n| 300 | 3 |\n| 450 | 4 |\n"));
    assert!(
        rounded.contains("| 0.1214 | 1 |\n| 12.14 | 2 |") && rounded.contains("| 100.125 | 9 |")
    );
    assert!(rounded.contains("table is rounded") && !exact.contains("table is rounded"));
}

/// Pandoc sets a table with a longer line in commands that problemtools' TeX does not have.
#[test]
fn no_line_of_a_table_has_over_72_characters() {
    let (files, _) = package("kattis", "--m 10 --tests 1 --full-marks 0.00123456");
    for language in ["en", "ru"] {
        let lines = files[&format!("statement/problem.{language}.md")].lines();
        let rows = lines.filter(|line| line.starts_with('|'));
        assert!(rows.map(|row| row.chars().count()).max().unwrap() <= 72, "{language}");
    }
}

#[test]
fn the_example_is_a_game_without_blunders_and_the_same_everywhere() {
    let desk = Desk::new();
    desk.package(&format!("--format icpc -o made {SMALL}"));
    let files = desk.files("made");
    let (first, second) = files["data/sample/1.interaction"].split_once("---\n").unwrap();
    let log: Vec<_> = second.lines().filter_map(|line| line.strip_prefix('<')).collect();
    desk.write("example.log", log.join("\n") + "\n");
    let analysed = desk.judge("analyse example.log --json");
    let report: serde_json::Value = serde_json::from_str(&analysed.stdout).unwrap();
    assert_eq!(["games", "lost"].map(|key| report["logs"][0][key].as_u64()), [Some(1), Some(0)]);
    assert_eq!(report["blunders"], serde_json::json!([]));

    let moves = &log[3..];
    assert!(first.lines().skip(3).map(|line| &line[1..]).take(moves.len()).eq(moves.to_vec()));
    let listed = format!("<code>{}</code>", moves.join("</code>, <code>"));
    assert_eq!(files["problem.html"].matches(&listed).count(), 2);
    assert_eq!(files["data/sample/1.in.download"], "1\n4 3 2\n10\n");
}

#[test]
fn the_time_limit_reaches_every_system() {
    let (files, _) = package("all", &format!("{SMALL} --time-limit 7.5"));
    for (path, wanted) in [
        ("kattis/problem.yaml", "  time_limit: 7.5\n  time_resolution: 7.5\n"),
        ("icpc/problem.yaml", "  time_limit: 7.5\n"),
        ("icpc/problem.html", "each run: 7.5 s, 1024 MB"),
        ("icpc/problem.html", "каждый запуск: 7,5 с, 1024 МБ"),
        ("polygon/problem.xml", "<time-limit>7500</time-limit>"),
        ("polygon/statements/russian/problem.tex", "{7,5 с}{1024 МБ}"),
        ("polygon/statements/english/problem-properties.json", "\"timeLimit\":7500"),
    ] {
        assert!(files[path].contains(wanted), "{path} lacks {wanted}");
    }
}

#[test]
fn all_formats_at_once_are_what_each_is_alone() {
    let desk = Desk::new();
    let answer = desk.package(&format!("--format all -o all {SMALL}"));
    let seed = seed(&answer.stdout);
    assert_eq!(desk.files("all")["seed.txt"], format!("{seed}\n"));
    for format in FORMATS {
        let (alone, _) = package(format, &format!("{SMALL} --seed {seed}"));
        assert!(alone == desk.files(&format!("all/{format}")), "{format}");
    }
    assert!(desk.unzipped("all/chompspy-polygon.zip") == desk.files("all/polygon"));
    assert_eq!(desk.unzipped("all/chompspy-icpc.zip")[".timelimit"], "3\n");
}

#[test]
fn the_pass_or_fail_package_expects_partial_marks_to_fail() {
    let wrong = ["wrong_answer/wrong_in_run_1.cpp", "wrong_answer/wrong_in_run_2.cpp"];
    for (format, partial) in
        [("kattis", "partially_accepted/partial.cpp"), ("icpc", "wrong_answer/partial.cpp")]
    {
        let (files, _) = package(format, SMALL);
        assert_eq!(
            names(&files, "submissions/"),
            ["accepted/spy.cpp", partial, wrong[0], wrong[1]]
        );
    }
}

#[test]
fn a_spy_short_of_full_marks_is_not_called_accepted_and_the_advice_mends_that() {
    let games = "--n 8 --k 3 --m 2000 --tests 2 --seed 5";
    let (files, answer) = package("kattis", games);
    assert!(files.contains_key("submissions/partially_accepted/spy.cpp"));
    let advice = answer.stderr.split("our spy carries ").nth(1).unwrap();
    let bits: f64 = advice.split(' ').next().unwrap().parse().unwrap();
    for (bits, accepted) in [(bits, &["spy.cpp"][..]), (bits + 0.1, &[])] {
        let (files, _) = package("kattis", &format!("{games} --full-marks {bits}"));
        assert_eq!(names(&files, "submissions/accepted/"), accepted);
    }
}

#[test]
fn other_reasons_against_full_marks_are_named() {
    for (options, warning) in [
        ("--n 2 --k 3 --m 100 --full-marks 0.01", "our spy loses up to"),
        ("--m 824", "nobody can get full marks"),
    ] {
        let (_, answer) = package("polygon", &format!("{options} --tests 1 --seed 1"));
        assert!(answer.stderr.contains(warning), "{answer:#?}");
    }
}

#[test]
fn given_solutions_replace_our_spy_and_none_is_lost() {
    let desk = Desk::new();
    let given = ["a/main.cpp", "b/MAIN.cpp", "решение.py", "partial.cpp"];
    for (number, path) in given.iter().enumerate() {
        let text = format!("\u{feff}// щёлк {number}\r\n");
        desk.write(path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    desk.package(&format!("--format kattis -o made --solution {}", given.join(" --solution ")));
    let wanted = ["main.cpp", "solution_1.cpp", "solution_1.py", "solution_2.cpp"];
    let wanted = (0..).zip(wanted).map(|(n, name)| (name.to_owned(), format!("// щёлк {n}\r\n")));
    assert_eq!(desk.files("made/submissions/accepted"), wanted.collect());
}

#[test]
fn a_zip_and_an_empty_folder_get_what_a_new_folder_gets() {
    let desk = Desk::new();
    fs::create_dir(desk.path("empty")).unwrap();
    for name in ["deep/new/", "empty", "made.zip"] {
        desk.package(&format!("--format icpc {SMALL} --seed 1 -o {name}"));
    }
    let mut unpacked = desk.unzipped("made.zip");
    assert_eq!(unpacked.remove(".timelimit").unwrap(), "3\n");
    let files = desk.files("deep/new");
    assert!(files.contains_key("problem.yaml"));
    assert!(desk.files("empty") == files && unpacked == files);
    assert_eq!(desk.files("deep").len(), files.len());
}

#[test]
fn polygon_is_told_the_language_of_every_source_that_the_judge_knows() {
    let desk = Desk::new();
    let kinds = [("cs", "csharp.mono"), ("cxx", "cpp.gcc13"), ("dpr", "pas.fpc"), ("go", "go")];
    let options = kinds.map(|(extension, _)| {
        desk.write(&format!("s.{extension}"), "source");
        format!("--solution s.{extension}")
    });
    desk.package(&format!("--format all -o made {SMALL} {}", options.join(" ")));
    let xml = &desk.files("made/polygon")["problem.xml"];
    for (extension, kind) in kinds {
        assert!(xml.contains(&format!("solutions/s.{extension}\" type=\"{kind}")), "{xml}");
    }
}
