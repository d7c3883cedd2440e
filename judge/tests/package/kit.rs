//! What the kit holds, alone and in a package.

use crate::support::{Desk, Files, SMALL};

fn kit(options: &str) -> Files {
    let desk = Desk::new();
    let answer = desk.judge(&format!("kit -o made {options}"));
    assert_eq!(answer.code, Some(0), "{answer:#?}");
    desk.files("made")
}

#[test]
fn it_has_these_files_and_no_word_of_the_solution() {
    let files = kit("");
    let names = files.keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(
        names,
        "Starter.java guide.en.html guide.ru.html starter.cpp starter.cs starter.pas starter.py \
         statement.en.html statement.ru.html testing_tool.py viewer.tmpl"
    );
    for (name, text) in &files {
        let text = text.to_lowercase();
        for word in ["arithmetic", "арифметич", "endgame", "эндшпил", " safe move", "editorial"]
        {
            assert!(!text.contains(word), "{name} says {word}");
        }
    }
}

#[test]
fn it_follows_the_parameters() {
    let files = kit("--n 9 --k 4 --m 777 --tests 3 --full-marks 82.5 --time-limit 4.5");
    for (name, wanted) in [
        ("testing_tool.py", "\nN = 9\nK = 4\nM = 777\nTESTS = 3\nSECONDS = 4.5\n"),
        ("testing_tool.py", "\nSTEPS = [0.0,0.1,10.0,30.0,45.0,60.0,70.0,75.0,80.0,82.5]\n"),
        ("statement.en.html", "<em>m</em> = 777."),
        ("statement.ru.html", "<td>82,5</td>"),
        ("guide.en.html", "in place of 4.5"),
        ("guide.ru.html", "вместо 4,5"),
    ] {
        assert!(files[name].contains(wanted), "{name} lacks {wanted}");
    }
}

#[test]
fn packages_carry_the_same_kit() {
    let desk = Desk::new();
    desk.package(&format!("--format all -o all {SMALL}"));
    let alone = kit(SMALL);
    assert!(desk.unzipped("all/kit.zip") == alone);
    assert!(desk.files("all/kattis/attachments") == alone);
    assert!(desk.files("all/polygon/materials") == alone);
    let xml = &desk.files("all/polygon")["problem.xml"];
    assert!(alone.keys().all(|name| xml.contains(&format!("<material path=\"materials/{name}\""))));

    let strict = desk.files("all/icpc/attachments");
    assert!(strict.keys().eq(alone.keys()));
    assert!(strict["statement.en.html"].contains("accepted only if"));
    // DOMjudge's limit.
    assert!(strict.keys().all(|name| name.rsplit('.').next().unwrap().len() <= 4));
}

#[test]
fn it_is_written_over_nothing() {
    let desk = Desk::new();
    desk.write("used/starter.py", "mine");
    let answer = desk.judge("kit -o used");
    assert!(answer.code == Some(2) && answer.stderr.contains("it is not empty"), "{answer:#?}");
    assert_eq!(desk.files("used"), [("starter.py".into(), "mine".into())].into());
}

#[test]
fn full_marks_out_of_reach_get_a_warning_whose_advice_ends_it() {
    let notes = |options: &str| {
        let answer = Desk::new().judge(&format!("kit -o made --n 12 --m 5000 --tests 2 {options}"));
        assert_eq!(answer.code, Some(0), "{answer:#?}");
        answer.stderr
    };
    let warned = notes("");
    let bits = warned.split("our spy carries ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(!notes(&format!("--full-marks {bits}")).contains("warning"));
}
