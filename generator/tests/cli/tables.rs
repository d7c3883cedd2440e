//! Making tables.

use crate::support::{assert_fails, generator, json, number, stderr, text};
use chomp_games::retrograde::{Verdict, explore};
use chomp_table_file::{Params, TableFile};
use std::collections::BTreeSet;
use std::fs;
use tempfile::{TempDir, tempdir};

fn checkout() -> TempDir {
    let root = tempdir().unwrap();
    fs::create_dir(root.path().join("data")).unwrap();
    fs::create_dir(root.path().join("solution")).unwrap();
    fs::write(root.path().join("solution/lib.rs"), "").unwrap();
    fs::write(root.path().join("data/params.toml"), "n = 5 # side\nk = 2\nendgame_cells = 27\n")
        .unwrap();
    root
}

#[test]
fn fitted_tables_reach_the_optimum_and_are_the_same_everywhere() {
    let folder = tempdir().unwrap();
    let made = json(&folder, "tables --n 12 --k 8 --out t.bin --threads 3");
    // Made on two threads by an optimised build. It must never change: replaced tables can be had
    // again only while the same parameters give the same tables.
    assert_eq!(made["hash"], "87667eec27b02de9");

    let optimum = number(&json(&folder, "exact --n 12 --k 8")["mean"]);
    assert!((optimum - 85.699).abs() < 0.001);
    let measured = json(&folder, "evaluate --tables t.bin --games 40000");
    let (bits, error) = (number(&measured["bits_per_game"]), number(&measured["error"]));
    assert!(bits > 0.999 * optimum && bits < optimum + 4.0 * error, "{measured}");
}

#[test]
fn a_fit_for_a_weaker_bot_is_the_same_everywhere_too() {
    let folder = tempdir().unwrap();
    let made = json(&folder, "tables --n 9 --k 3 --out t.bin");
    assert_eq!(made["hash"], "5b46f238fc74bac3");
}

#[test]
fn sound_tables_that_their_parameters_do_not_give_fail_to_regenerate() {
    let (folder, path) = (tempdir().unwrap(), "t.bin");
    text(&folder, "tables --n 5 --k 2 --out t.bin");
    let mut file = TableFile::load(&folder.path().join(path)).unwrap();
    // Too little to matter to the spy, but it changes the hash.
    let bits = file.endgame.last_mut().unwrap().spy_to_move.as_mut().unwrap();
    *bits = bits.next_up();
    fs::write(folder.path().join(path), file.to_bytes()).unwrap();
    text(&folder, "verify --tables t.bin");
    assert_fails(&folder, "verify --tables t.bin --regenerate", 1, "now give the hash");
}

#[test]
fn the_general_engine_finds_the_same_lost_positions() {
    let (n, k, folder) = (6, 4, tempdir().unwrap());
    text(&folder, &format!("tables --n {n} --k {k} --endgame-cells 36 --out t.bin"));
    let endgame = TableFile::load(&folder.path().join("t.bin")).unwrap().endgame;

    let cells = |heights: &[u8]| heights.iter().sum::<u8>();
    let successors = |(heights, spys_turn): &(Vec<u8>, bool)| {
        let bite = |(x, y): (usize, u8)| -> Vec<u8> {
            let cut = heights
                .iter()
                .enumerate()
                .map(|(at, &height)| if at < x { height } else { height.min(y) });
            cut.filter(|&height| height > 0).collect()
        };
        let named = (0..heights.len()).flat_map(|x| (0..heights[x]).map(move |y| (x, y)));
        let allowed = |left: &Vec<u8>| *spys_turn || cells(heights) - cells(left) <= k;
        named.skip(1).map(bite).filter(allowed).map(|left| (left, !spys_turn)).collect::<Vec<_>>()
    };
    let game = explore(endgame.iter().map(|position| (position.heights.clone(), true)), successors)
        .unwrap();
    let lost = game
        .iter()
        .filter(|((_, spys_turn), verdict)| *spys_turn && matches!(verdict, Verdict::Loss(_)));
    let by_engine: BTreeSet<_> = lost.map(|((heights, _), _)| heights).collect();
    let by_generator = endgame.iter().filter(|position| position.spy_to_move.is_none());
    assert_eq!(by_engine, by_generator.map(|position| &position.heights).collect());
    assert_eq!(by_engine.len(), 17);
}

#[test]
fn the_smallest_boards_get_tables_that_verify() {
    let folder = tempdir().unwrap();
    for (n, k) in [(2, 1), (2, 12), (3, 3), (4, 2), (5, 1), (5, 12)] {
        text(&folder, &format!("tables --n {n} --k {k} --out t.bin"));
        let report = text(&folder, "verify --tables t.bin --regenerate");
        assert_eq!(report.contains("never loses"), n >= 5, "{report}");
    }
}

#[test]
fn a_checkout_keeps_its_parameters_and_tables_in_step() {
    let root = checkout();
    assert_fails(
        &root,
        "verify",
        2,
        "data/tables.bin: the table file is missing; run `make tables`",
    );
    fs::write(root.path().join("data/tables.bin"), "rubbish").unwrap();
    assert_fails(&root, "verify", 2, "not a chomp-spy table file");

    text(&root, "tables --k 3 --save-params --out data/tables.bin");
    let params = root.path().join("data/params.toml");
    assert_eq!(fs::read_to_string(&params).unwrap(), "n = 5 # side\nk = 3\nendgame_cells = 27\n");
    let from_below = generator(root.path().join("solution"), "verify");
    assert!(
        from_below.status.success()
            && stderr(&from_below).starts_with("tables: ../data/tables.bin, hash ")
    );

    fs::write(&params, "n = 4\nk = 3\nendgame_cells = 27").unwrap();
    assert_fails(&root, "verify", 2, "the parameters are now n = 4");
    for words in
        ["bundle --out data/tables.bin", "evaluate --tables data/tables.bin --plot data/tables.bin"]
    {
        assert_fails(&root, words, 2, "it is an input of this command");
    }

    fs::write(&params, "n = 80\nk = 3\nendgame_cells = 27").unwrap();
    assert_fails(&root, "tables --out t.bin", 2, "data/params.toml: n is 80");
    fs::remove_file(&params).unwrap();
    assert_fails(&root, "verify", 2, "data/params.toml: cannot read it");
}

#[test]
fn bad_requests_change_nothing() {
    let root = checkout();
    for (options, wanted) in [
        ("--n 1 --out t.bin", "n is 1, but must be from 2 to 64"),
        ("--n 65 --out t.bin", "n is 65"),
        ("--k 0 --out t.bin", "k is 0, but must be from 1 to 12"),
        ("--k 13 --out t.bin", "k is 13"),
        ("--endgame-cells 41 --out t.bin", "endgame_cells is 41"),
        ("--n 64 --out nowhere/t.bin", "nowhere/t.bin: cannot write it"),
        ("--out data/params.toml", "it is an input of this command"),
        ("--n 64 --out data", "data: cannot write it"),
    ] {
        assert_fails(&root, &format!("tables --save-params {options}"), 2, wanted);
    }
    assert_eq!(Params::load(&root.path().join("data/params.toml")).unwrap().n, 5);
    assert_eq!(fs::read_dir(&root).unwrap().count(), 2);
}
