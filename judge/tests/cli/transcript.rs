//! The judge's words and JSON, whole. Each `$` line of `transcript.txt` is a call, and what follows
//! it is the answer. To accept a change, run this test with `UPDATE_EXPECT=1` and read the
//! diff.

use expect_test::expect_file;

use crate::support::{Desk, JURY_LOG};

/// The last digits of a logarithm differ between systems.
fn with_short_fractions(text: &str) -> String {
    let mut decimals = None;
    let is_kept = |c: &char| {
        decimals = match c {
            '.' => Some(0),
            '0'..='9' => decimals.map(|count| count + 1),
            _ => None,
        };
        decimals.is_none_or(|count| count <= 6)
    };
    text.chars().filter(is_kept).collect()
}

#[test]
fn every_answer_is_as_recorded() {
    let desk = Desk::with_tables();
    desk.write("jury.log", JURY_LOG);
    desk.write("rival.log", include_str!("../../../solution/tests/fixtures/n32-k8-m2000.log"));
    desk.write("cut.log", JURY_LOG.lines().take(40).collect::<Vec<_>>().join("\n"));
    desk.write("illegal.log", "2\n3 2 1\n1\n2 2\n3 3\n");
    desk.write("report.json", include_str!("analysis/released-report.json"));
    desk.write("note", "Meet me at the poison.\n");

    let recorded = expect_file!["fixtures/transcript.txt"];
    let mut heard = String::new();
    for call in recorded.data().lines().filter_map(|line| line.strip_prefix("$ ")) {
        let answer = desk.ask(call);
        let (words, code) = (answer.stdout + &answer.stderr, answer.code.unwrap());
        heard += &format!("$ {call}\n{}[exit code {code}]\n\n", with_short_fractions(&words));
    }
    recorded.assert_eq(&heard);
}
