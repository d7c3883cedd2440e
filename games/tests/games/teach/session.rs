//! The dialogue itself, with all its input sent at once.

use std::io::Write;

use crate::cli::{PROGRAM, run, text};

fn transcript(command: &str, moves: &str) -> String {
    text(&format!("{command} --play"), moves).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_illegal_move_is_explained_and_asked_for_again() {
    for (command, moves, cause) in [
        ("nim 3 4", "take two", "cannot read \"take\""),
        ("nim 3 4", "2", "a pile's number and then what is left of it"),
        ("nim 3 4", "3 0", "must be from 1 to 2, not 3"),
        ("nim 3 4", "1 1e18 1e18", "pile 1 has only 3"),
        ("nim 3 4", "1 3", "type what is left, not what you take"),
        ("matches 2 9", "1 5", "that takes 4 and leaves 1 pile, but a move takes from 1 to 2"),
        ("octal 0.07 9", "1 8", "take 2 and leave nothing, one pile or two piles"),
        ("ordered-nim 2 5", "2 1", "at least as large as pile 1, which has 2"),
        ("moore-nim 1 1 1", "0 0 0", "that takes from 3 piles"),
        ("wythoff 5 8", "4 6", "that takes 1 from one pile and 2 from the other"),
        ("bench 20", "5\n6", "seat 6 is beside seat 5"),
        ("chords 20", "5 15\n10 20", "that crosses the chord from 5 to 15"),
        ("candies 1 2 3", "2", "candy 2 is not at an end"),
        ("chocolate 2 3 9", "2 3 4", "a side of 9 keeps at least 5"),
        ("staircase 3 1", "2 2", "column 2 has no row 2"),
        ("chomp 3 3", "0 1", "count from 1"),
        ("grid-paint 4", "1 1\n1 2", "shares a side with the painted cell in row 1, column 1"),
        ("rectangles 4 4 3", "1 1 2 2", "that is 4 cells, and a move paints at most 3"),
        ("rectangles 4 4 3", "1 1\n4 2 4 4", "row 4, column 4 is painted already"),
    ] {
        let transcript = transcript(command, moves);
        let (_, refusal) = transcript.split_once("Illegal move: ").expect(&transcript);
        assert!(refusal.contains(cause) && refusal.ends_with("Your move>"), "{command}: {refusal}");
    }
}

#[test]
fn a_mistyped_command_is_answered_with_the_commands() {
    for (word, commands) in [("hnit", "hint, why, undo"), ("q", "or quit"), ("почему?", "отмена")]
    {
        let transcript = transcript("nim 3 4", word);
        let (_, refusal) = transcript.split_once("Illegal move: ").expect(&transcript);
        assert!(refusal.contains(commands) && !refusal.contains("000"), "{refusal}");
    }
}

#[test]
fn the_end_of_input_and_quit_end_the_game_quietly() {
    assert!(transcript("nim 3 4", "").ends_with("Your move>"));
    assert!(transcript("nim 3 4", "QUIT\n1 0\n").ends_with("Your move> QUIT"));
    assert!(
        transcript("nim 3", "1 0\n1 0\n1 0\n")
            .ends_with("You win! Type undo to try another move, or quit> 1 0")
    );
}

#[test]
fn the_russian_words_work_too() {
    let english = text("nim 3 4 --play", "hint\nwhy\nhelp\n1 0\nundo\nquit\n1 0\n");
    let russian = text("nim 3 4 --play", "Подсказка\nпочему\nпомощь\n1 0\nотмена\nВЫХОД\n1 0\n");
    let replies = |text: &str| text.lines().filter(|line| !line.contains("> ")).collect::<String>();
    assert_eq!(replies(&russian), replies(&english));
}

#[test]
fn undo_goes_back_to_the_students_last_turn() {
    let transcript = text("nim 3 4 --play --second", "undo\n1 0\nundo\nundo\n");
    assert_eq!(transcript.matches("You have made no move to take back.").count(), 2);
    let (before, after) = transcript.split_once("Your last move is taken back.\n\n").unwrap();
    let (position, _) = after.split_once("Your move>").unwrap();
    assert!(before.contains("I win.") && before.contains(position), "{transcript}");
}

#[test]
fn eating_the_poison_loses() {
    for command in ["chomp 3 3", "chomp 3 3 --rule union"] {
        assert!(transcript(command, "1 1").contains("The poisoned cell is eaten. I win."));
    }
}

#[test]
fn explain_gives_the_reason_for_the_programs_moves() {
    assert!(
        transcript("nim 3 4 --second --explain", "")
            .contains("4 xor 7 = 3: take 1 from pile 2, leaving 3. My move: 2 3")
    );
}

#[test]
fn a_file_of_moves_reads_alike_however_it_was_saved() {
    let play = |moves: Vec<u8>| {
        let mut program = assert_cmd::Command::new(PROGRAM);
        program
            .args(["nim", "3", "4", "--play"])
            .write_stdin(moves)
            .assert()
            .success()
            .get_output()
            .stdout
            .clone()
    };
    let clean = play("2 3\n1 0\n".into());
    let wide = "\u{feff}2 3\r\n1 0\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        ["\u{feff}2 3\r\n1 0\r\n".into(), "2 3\r1 0".into(), "\n 2 3 \n\n1 0\n\n".into(), wide]
    {
        assert_eq!(play(saved), clean);
    }
    assert!(String::from_utf8(play(b"\xe0\xe1\n".into())).unwrap().contains("Illegal move"));
}

#[test]
fn vertices_are_typed_by_their_names() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "start,New York\nNew York,undo\nundo,\"say \"\"hi\"\"\"\n").unwrap();
    let path = file.path().to_str().unwrap();
    let walk = transcript(
        &format!("graph {path} start --edges --separator comma"),
        "undo\nNew York\n\"say \"\"hi\"\"\"\n",
    );
    assert!(
        walk.contains("My move: \"undo\" I go to vertex undo.") && walk.contains("You win!"),
        "{walk}"
    );
    let cuts = transcript(
        &format!("hackenbush {path} --edges --separator comma --root start"),
        "\"New York\", undo\n",
    );
    assert!(cuts.contains("My move: start \"New York\"") && cuts.contains("I win."), "{cuts}");
}

#[test]
fn what_cannot_be_played_is_refused_before_it_begins() {
    for (command, cause) in [
        ("--json nim 3 --play", "--play cannot be used with --json"),
        ("nim 3 --second", "--second works only with --play"),
        ("nim - --play", "the position cannot be `-`"),
        ("graph - 1 --play", "the position cannot be `-`"),
        ("graph - 1 --dot --explain", "--dot cannot be used with --explain"),
        ("nim --table 5 --play", "--table has none"),
        ("chomp 3 3 --all --play", "--all has none"),
        ("max-grundy 5 --play", "max-grundy has none"),
        ("completions bash --explain", "no game"),
        ("grid-paint 0 --play", "a side must be from 1"),
        ("rectangles 2 2 0 --explain", "the largest area must be from 1"),
        ("chomp 0 3 --play", "a side must be from 1"),
        ("chomp 1000 999 --play", "of memory or more"),
        ("staircase 1 2 --play", "must not increase"),
        ("ordered-nim 2 1 --play", "must not decrease"),
        ("octal 0.77 1e9 --misere --play", "up to 1000000"),
    ] {
        let output = run(command.split(' '), "1 0\n");
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{command}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{command}: {message}");
    }
}
