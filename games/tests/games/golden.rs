//! All that the program prints, pinned by a digest for each line of `golden.txt`.
//!
//! A line is `DIGEST ARGUMENTS < INPUT`, with `;` for a line end in the input. `FILE` stands for a
//! file that holds the input up to a `|`. Each command also runs with `--json` and `--explain`, or,
//! if it has `--play`, with `--second`. After a wanted change, `BLESS=1` renews the digests.

use crate::cli::run;

fn transcript(case: &str) -> String {
    let (command, input) = case.split_once(" < ").unwrap_or((case, ""));
    let input = input.replace(';', "\n");
    let (graph, stdin) = input.split_once('|').unwrap_or(("", &input));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, graph).unwrap();
    let path = file.path().to_str().unwrap();
    let plays = command.contains("--play");
    let variants = if plays { &["", "--second"][..] } else { &["", "--json", "--explain"] };
    let show = |flag: &&str| {
        let words = command.split(' ').chain(flag.split_whitespace());
        let output = run(words.map(|word| if word == "FILE" { path } else { word }), stdin);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        format!("$ {command} {flag}\n{printed}exit code {:?}\n", output.status.code())
    };
    variants.iter().map(show).collect()
}

/// FNV-1a, which unlike the standard hasher never changes.
fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn the_output_is_as_pinned() {
    let (mut renewed, mut changed) = (String::new(), String::new());
    for line in include_str!("golden.txt").lines() {
        let (pinned, case) = line.split_once(' ').unwrap();
        let transcript = transcript(case);
        let digest = format!("{:08x}", digest(&transcript));
        renewed += &format!("{digest} {case}\n");
        if digest != pinned {
            changed += &transcript;
        }
    }
    if std::env::var_os("BLESS").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/golden.txt");
        std::fs::write(path, renewed).unwrap();
    }
    assert!(changed.is_empty(), "these now print:\n{changed}");
}
