//! Finding the error in a solution's stderr.
//!
//! Python names it last, but Java, C#, Rust and the sanitizers name it first, and a long trace
//! follows. All of them indent the frames of the trace, and not the error.

/// Letter case does not matter.
const ERROR_WORDS: [&str; 8] = [
    "error",
    "exception",
    "panicked",
    "assertion",
    "terminate called",
    "sanitizer:",
    "fatal",
    "overflow",
];
/// How far from the error its place in the source is looked for.
const FRAMES_SEARCHED: usize = 12;
/// Frames in a language's own library, which are no help.
const LIBRARY_FRAMES: [&str; 4] = ["at java.", "at System.", "at /rustc/", "at ./library/"];

/// The last line that names an error and, unless it has one, the nearest with a place in the source.
pub fn find(stderr: &str) -> Vec<&str> {
    let lines: Vec<_> = stderr.lines().collect();
    let Some(at) = lines.iter().rposition(|line| names_error(line)) else { return Vec::new() };
    let below = lines[at + 1..].iter().take(FRAMES_SEARCHED);
    let above = lines[..at].iter().rev().take(FRAMES_SEARCHED);
    let is_own = |frame: &str| !LIBRARY_FRAMES.iter().any(|it| frame.trim_start().starts_with(it));
    let place = below.chain(above).copied().find(|frame| is_own(frame) && names_place(frame));
    [lines[at]].into_iter().chain(place.filter(|_| !names_place(lines[at]))).collect()
}

fn names_error(line: &str) -> bool {
    !line.starts_with(char::is_whitespace) && {
        let line = line.to_ascii_lowercase();
        ERROR_WORDS.iter().any(|word| line.contains(word))
    }
}

/// As in `Main.java:12` or `line 12`.
fn names_place(line: &str) -> bool {
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_file = |text: &str| text.trim_end_matches(char::is_alphabetic).ends_with('.');
    line.match_indices(':').any(|(at, _)| is_file(&line[..at]) && is_number(&line[at + 1..]))
        || line.split("line ").skip(1).any(is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_and_its_place_are_found_in_each_kind_of_trace() {
        for (stderr, wanted) in [
            ("thinking\nmove 3\n", &[][..]),
            ("error so far 0.1\nTraceback:\n  File \"a.py\", line 2\nKeyError: 7\n", &[3, 2]),
            (
                "Exception in thread \"main\" java.util.NoSuchElementException\n\
                 \tat java.base/java.util.Scanner.throwFor(Scanner.java:937)\n\
                 \tat Main.onError(Main.java:5)\n\tat Main.main(Main.java:9)\n",
                &[0, 2],
            ),
            (
                "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n    #0 f\n\
                 SUMMARY: AddressSanitizer: heap-buffer-overflow a.cpp:4 in f\n  Heap b.c:1\n",
                &[2],
            ),
            ("thread 'main' panicked at a.rs:2:5:\nno move\n", &[0]),
            ("panicked at a.rs:2:5:\nan Err value: ParseIntError\n  at /rustc/b.rs:1\n", &[1, 0]),
        ] {
            let lines: Vec<_> = stderr.lines().collect();
            assert_eq!(find(stderr), wanted.iter().map(|&at| lines[at]).collect::<Vec<_>>());
        }
    }
}
