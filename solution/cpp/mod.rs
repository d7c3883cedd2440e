//! The sources of the spy in C++, for programs that write it out where there is no checkout.

/// The text of `main.cpp`.
pub const MAIN: &str = include_str!("main.cpp");
/// The name by which `main.cpp` includes the tables.
pub const SECTION: &str = "run-time-section";

/// The characters of the section in one string literal.
const LINE_LENGTH: usize = 200;

/// What `#include "name"` stands for, in a spy that plays from this run-time section.
pub fn included(name: &str, section: &[u8]) -> Option<String> {
    let text = match name {
        SECTION => return Some(section.chunks(LINE_LENGTH).map(literal).collect()),
        "coder.hpp" => include_str!("coder.hpp"),
        "endgame.hpp" => include_str!("endgame.hpp"),
        "envelope.hpp" => include_str!("envelope.hpp"),
        "error.hpp" => include_str!("error.hpp"),
        "model.hpp" => include_str!("model.hpp"),
        "numbers.hpp" => include_str!("numbers.hpp"),
        "policy.hpp" => include_str!("policy.hpp"),
        "protocol.hpp" => include_str!("protocol.hpp"),
        "section.hpp" => include_str!("section.hpp"),
        "shape.hpp" => include_str!("shape.hpp"),
        "staircase.hpp" => include_str!("staircase.hpp"),
        "tokens.hpp" => include_str!("tokens.hpp"),
        "windows.hpp" => include_str!("windows.hpp"),
        _ => return None,
    };
    Some(text.to_owned())
}

fn literal(digits: &[u8]) -> String {
    let mut text = String::from('"');
    for &digit in digits {
        // Two question marks could start a trigraph.
        if digit == b'\\' || (digit == b'?' && text.ends_with('?')) {
            text.push('\\');
        }
        text.push(char::from(digit));
    }
    text + "\",\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_literal_has_no_trigraph() {
        assert_eq!(super::literal(br"0???=\n?"), "\"0?\\?\\?=\\\\n?\",\n");
    }
}
