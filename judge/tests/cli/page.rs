//! What `replay` and `play` write into a page. The tests in `crates/page/browser/` drive the page itself.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Desk, JURY_LOG, TINY, ways_to_save};

pub fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script").unwrap().0).unwrap()
}

#[track_caller]
fn replay(desk: &Desk, words: &str) -> Value {
    data(&desk.succeed(&format!("replay {words} -o -")).stdout)["replay"].take()
}

fn unpack(packed: &Value) -> Vec<u8> {
    let gzip = BASE64_STANDARD.decode(packed.as_str().unwrap()).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(&gzip[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

/// A desk whose file `log` holds this many bytes.
fn hidden(bytes: usize) -> Desk {
    let desk = Desk::with_tables();
    desk.write("file", vec![0; bytes]);
    desk.succeed("hide file -o log --tables tables");
    desk
}

#[test]
fn a_full_test_is_annotated_in_under_three_megabytes() {
    let desk = hidden(12_500);
    desk.succeed("replay log -o page");
    let page = desk.read("page");
    assert!(page.len() < 3_000_000, "{}", page.len());
    let replay = &data(&page)["replay"];
    let checked = desk.ask("check log --json").json();
    assert_eq!(replay["tally"]["score"], checked["score"]);
    assert_eq!(replay["heat"]["lastGame"], checked["games"]);
    assert_eq!((&replay["state"], &replay["omissions"]), (&json!("sound"), &json!([])));
    assert_eq!(replay["safety"]["blunders"], 0);

    // The moves' information adds up to the message, its check, and the coder's ending.
    let turns = replay["carried"]["carryingTurns"].as_u64().unwrap() as usize;
    let millibits = unpack(&replay["carried"]["millibits"]);
    let each = millibits.chunks(2).map(|two| f64::from(u16::from_le_bytes([two[0], two[1]])) / 1e3);
    let bits: f64 = each.take(turns).sum();
    assert!((100_032.0..100_064.0).contains(&bits), "{bits}");
}

#[test]
fn heat_maps_stop_when_they_grow_too_large() {
    let desk = hidden(27_000);
    let page = desk.succeed("replay log --tables tables -o -").stdout;
    assert!(page.len() < 3_000_000, "{}", page.len());
    let replay = &data(&page)["replay"];
    let mapped = replay["heat"]["lastGame"].as_u64().unwrap();
    assert!(mapped < replay["tally"]["games"].as_u64().unwrap());
    let omission = replay["omissions"][0]["en"].as_str().unwrap();
    assert!(omission.contains(&format!("heat maps stop after game {mapped}.")), "{omission}");
}

#[test]
fn a_long_log_keeps_its_start_or_else_its_fault() {
    let desk = Desk::new();
    let games = "1 1\n2 2\n1 1\n".repeat(15_000);
    desk.write("whole", format!("2\n2 1 8\n30000\n{games}"));
    desk.write("failed", format!("2\n2 1 8\n30001\n{games}2 1\n"));
    for (log, held) in [("whole", "games 1 to 20000."), ("failed", "games 10002 to 30001.")] {
        let replay = replay(&desk, log);
        assert!(replay["omissions"][0]["en"].as_str().unwrap().contains(held), "{log}");
        assert_eq!(replay["tally"]["games"], 30_000);
        assert_eq!(unpack(&replay["moves"]).ends_with(&[2, 1]), log == "failed");
    }
}

#[test]
fn another_players_log_gives_one_page_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("log", JURY_LOG);
    let clean = replay(&desk, "log");
    let numbers = JURY_LOG.split_whitespace().skip(5).map(|word| word.parse::<u8>().unwrap());
    assert_eq!(unpack(&clean["moves"]), numbers.collect::<Vec<_>>());
    assert_eq!((&clean["state"], &clean["carried"]), (&json!("sound"), &Value::Null));
    assert_eq!(clean["heat"]["lastGame"], clean["tally"]["games"]);
    for bytes in ways_to_save(JURY_LOG) {
        desk.write("log", bytes);
        assert_eq!(replay(&desk, "log"), clean);
    }
}

#[test]
fn a_failed_run_scores_nothing_and_names_the_game_that_stopped() {
    for (script, game) in [
        ("exit 3", json!(1)),
        ("echo 2 1; echo 2 2", json!(1)),
        ("echo 1 1; echo 1 1; echo 9 9", json!(3)),
        ("echo 1 1; echo 0", Value::Null),
    ] {
        let desk = Desk::new();
        desk.run(&format!("{TINY} --tests 1 --out ."), script);
        let replay = replay(&desk, "test-01.log");
        let cause = replay["fault"]["cause"].as_str().unwrap();
        assert!(desk.read("test-01.fault").contains(cause), "{cause}");
        assert_eq!(replay["fault"]["game"], game, "{script}");
        assert_eq!(replay["unfinishedGame"], game, "{script}");
        assert_eq!(replay["tally"]["score"], 0.0);
    }
}

#[test]
fn blunders_and_unsafe_moves_are_those_of_the_logs_own_bot() {
    // The spy leaves a column of three, of which a bot with k = 2 can take two.
    let desk = Desk::new();
    desk.write("strong", "2\n3 2 0\n1\n2 1\n1 2\n1 1\n");
    desk.write("weak", "2\n3 1 0\n1\n2 1\n1 3\n1 2\n1 1\n");
    let (strong, weak) = (replay(&desk, "strong"), replay(&desk, "weak"));
    assert_eq!(
        (&strong["safety"]["blunders"], &weak["safety"]["blunders"]),
        (&json!(1), &json!(0))
    );
    assert_eq!(unpack(&strong["safety"]["turns"])[0], 2);
    assert_eq!(unpack(&weak["safety"]["turns"]), [0; 6]);
    assert_eq!(weak["waste"], Value::Null);
}

#[test]
fn no_heat_map_contradicts_the_safe_moves() {
    // The last turn has four columns. Against the tables' k = 8 no move is safe there, and our spy
    // would choose evenly. Against k = 3 one move is safe.
    let moves = "1 1,5 6,6 4,3 6,6 3,1 6,5 2,4 4,2 5,5 1,2 3,3 2,4 1".replace(',', "\n");
    let desk = Desk::with_tables();
    let maps = |k| {
        desk.write("log", format!("2\n6 {k} 0\n2\n{moves}\n"));
        unpack(&replay(&desk, "log --tables tables")["heat"]["maps"])
    };
    let (strong, weak) = (maps(8), maps(3));
    assert!(weak.ends_with(&[0; 4]) && !strong.ends_with(&[0; 4]), "{weak:?} {strong:?}");
}

#[test]
fn the_waste_is_that_of_analyse() {
    let desk = hidden(400);
    desk.write("log.secret", "");
    let waste = &desk.ask("analyse log --tables tables --json").json()["waste"];
    assert!(waste["best"].as_f64().unwrap() > 800.0);
    assert_eq!(&replay(&desk, "log --tables tables")["waste"], waste);
}

#[test]
fn what_the_page_cannot_show_has_its_reason() {
    let desk = Desk::new();
    desk.write("log", "2\n64 99 500\n1\n1 1\n");
    let replay = replay(&desk, "log");
    let omissions = replay["omissions"].to_string();
    assert!(omissions.contains("no heat map") && omissions.contains("not marked"), "{omissions}");
    assert!(replay["whyNoWaste"]["en"].as_str().unwrap().contains("no tables fit"));
    assert!(replay["shortfall"]["en"].as_str().unwrap().contains("but m is 500"));
    assert_eq!(replay["tally"]["score"], 0.0);
}

#[test]
fn a_users_text_cannot_leave_the_data() {
    let desk = Desk::new();
    let text = "</script><!--<script>/* style *//* script *//* data */";
    let name = if cfg!(windows) { "&amp;" } else { "<b>" };
    desk.write(&format!("{name}.log"), "2\n2 1 8\n1\n");
    desk.write(&format!("{name}.fault"), text);
    let replay = replay(&desk, &format!("tmp/../{name}.log"));
    assert_eq!(replay["name"], format!("{name}.log"));
    assert_eq!(replay["fault"]["cause"], text);
}

#[test]
fn the_page_for_playing_holds_its_board_and_bot() {
    let page = Desk::new().succeed("play --n 5 --k 18446744073709551615 -o -").stdout;
    assert_eq!(data(&page), json!({"n": 5, "k": "18446744073709551615", "replay": null}));
}

#[test]
fn a_refusal_writes_no_page() {
    let desk = Desk::new();
    desk.write("log", "2\n3 1\n");
    desk.ask("replay log -o page").assert_refused(1, "line 2: expected");
    desk.ask("replay log -o log").assert_refused(2, "is an input of this command");
    desk.ask("replay log -o page --tables missing").assert_refused(2, "missing");
    desk.ask("play -o page --n 65").assert_refused(2, "n is 65");
    assert!(!desk.path("page").exists());
}
