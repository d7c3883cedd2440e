//! `hide` and `reveal`.

use std::fs::{self, File};

use chomp_spy::{Sender, Setup, Staircase, Tables};
use chomp_table_file::TableFile;

use crate::support::{Desk, JURY_LOG, ways_to_save};

const LETTER: &str = "Meet me at noon.";

/// A desk whose file `log` holds [`LETTER`].
fn hidden(options: &str) -> Desk {
    let desk = Desk::with_tables();
    desk.write("letter", LETTER);
    desk.succeed(&format!("hide letter -o log --tables tables {options}"));
    desk
}

#[test]
fn any_bytes_come_back_with_the_built_in_tables() {
    let desk = Desk::new();
    for bytes in [vec![], vec![0], vec![255; 200], (0..=255).collect(), b"\xff\xfea\r\n".into()] {
        desk.write("file", &bytes);
        desk.succeed("hide file -o log");
        desk.succeed("check log");
        desk.succeed("reveal log -o copy");
        assert_eq!(fs::read(desk.path("copy")).unwrap(), bytes);
    }
}

#[test]
fn released_tables_are_found_for_any_board_and_bot() {
    for (options, header) in [
        ("", "32 8 128"),
        ("--n 2 --k 1", "2 1 128"),
        ("--n 9 --k 3", "9 3 128"),
        ("--n 6 --k 1000", "6 1000 128"),
    ] {
        let desk = hidden(options);
        assert_eq!(desk.read("log").lines().nth(1), Some(header));
        assert_eq!(desk.succeed("reveal log").stdout, LETTER);
    }
}

#[test]
fn logs_and_tables_stored_with_a_release_still_reveal() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../solution/tests/fixtures/format-1");
    let desk = Desk::new();
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path("").join(file.file_name())).unwrap();
    }
    for name in ["n32-k8", "n12-k3", "n9-k20", "n3-k2"] {
        let bits = desk.succeed(&format!("reveal {name}.log --bits")).stdout;
        assert_eq!(bits, desk.read(&format!("{name}.secret")), "{name}");
    }
    let bytes = desk.succeed("reveal own-tables.log --tables own-tables.bin").stdout;
    assert_eq!(bytes, "Kept for good.");
}

#[test]
fn the_seed_decides_the_games() {
    let [first, again, other] = ["", "--seed 1", "--seed 2"].map(|seed| hidden(seed).read("log"));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn both_commands_work_in_a_pipeline_and_the_highest_bit_comes_first() {
    let desk = Desk::new();
    let judge = env!("CARGO_BIN_EXE_chomp-judge");
    let script = r#"printf A | "$0" hide - -o - | "$0" reveal - --bits"#;
    let output = desk.command("sh").args(["-c", script, judge]).output().unwrap();
    assert_eq!(output.stdout, b"01000001\n");
}

#[test]
fn a_log_reveals_the_same_however_it_was_saved() {
    let desk = hidden("--n 10");
    for bytes in ways_to_save(&desk.read("log")) {
        desk.write("log", bytes);
        assert_eq!(desk.succeed("reveal log --tables tables").stdout, LETTER);
    }
}

#[test]
fn odd_bits_need_the_bits_option() {
    let desk = Desk::with_tables();
    let section = TableFile::load(&desk.path("tables")).unwrap().run_time_section;
    let tables = Tables::unpack(&section).unwrap();
    let mut sender =
        Sender::new(&tables, Setup { n: 32, k: 1, m: 3 }, &[true, true, false]).unwrap();
    let (mut board, mut log) = (Staircase::square(32), "2\n32 1 3\n1\n".to_owned());
    for spy_moves in [true, false].into_iter().cycle() {
        let reply = board.moves(1).pop().unwrap_or(chomp_spy::Move::POISON);
        let bite = if spy_moves { sender.choose(&board) } else { reply };
        log += &format!("{bite}\n");
        board = board.play(bite).unwrap();
        if board.cells() == 0 {
            break;
        }
    }
    desk.write("log", log);
    desk.ask("reveal log -o copy")
        .assert_refused(2, "3 bits, which are not whole bytes; use --bits");
    assert!(!desk.path("copy").exists());
    assert_eq!(desk.succeed("reveal log --bits").stdout, "110\n");
}

#[test]
fn a_damaged_or_foreign_log_is_refused_and_the_old_output_kept() {
    let desk = hidden("");
    let log = desk.read("log");
    let game = log.strip_prefix("2\n32 8 128\n1\n").unwrap();
    for (damaged, cause) in [
        (JURY_LOG.to_owned(), "another player or with other tables"),
        (format!("2\n32 8 120\n1\n{game}"), "the message fails its check"),
        (format!("2\n32 8 8000\n1\n{game}"), "too few bits"),
        (format!("2\n32 8 128\n2\n{game}32 32\n1 1\n"), "the message is over before game 2"),
        (format!("2\n32 8 128\n2\n{game}"), "the log stops before game 2"),
        ("2\n32 8 8\n1\n1 1\n".to_owned(), "log: game 1, move 1: this spy never plays 1 1"),
        ("2\n33 8 8\n1\n1 1\n".to_owned(), "n is 33, and the tables do not reach that far"),
    ] {
        desk.write("log", damaged);
        desk.ask("reveal log --tables tables -o letter").assert_refused(1, cause);
        assert_eq!(desk.read("letter"), LETTER);
    }
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    let desk = hidden("");
    let log = desk.read("log");
    File::create(desk.path("large")).unwrap().set_len(1_250_001).unwrap();
    File::create(desk.path("huge")).unwrap().set_len(1 << 31).unwrap();
    for (words, cause) in [
        ("hide missing -o new", "cannot read missing"),
        ("hide tmp -o new", "cannot read tmp"),
        ("hide large -o new", "large is over the limit of 1250000 bytes"),
        ("hide huge -o new", "huge is over the limit of 1250000 bytes"),
        ("hide letter -o new --tables tables --n 33", "the tables cover n up to 32"),
        ("hide letter -o new --k 0", "k is 0"),
        ("hide letter -o nowhere/new", "nowhere/new: cannot write it"),
        ("hide letter -o ./letter", "is an input of this command"),
        ("hide letter -o tables --tables tables", "is an input of this command"),
        ("reveal log -o log", "is an input of this command"),
        ("reveal log -o new --tables letter", "letter: this is not a chomp-spy table file"),
        ("reveal tmp -o new", "cannot read tmp"),
    ] {
        desk.ask(words).assert_refused(2, cause);
        assert!(!desk.path("new").exists(), "{words}");
    }
    assert_eq!((desk.read("letter").as_str(), desk.read("log")), (LETTER, log));
}
