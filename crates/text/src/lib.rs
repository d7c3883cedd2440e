//! Text as people save it, and their text in our messages.

pub mod cpp;
mod lines;
mod words;

pub use lines::{Lines, MAX_TEXT_BYTES, TextError, decoded, numbers};
pub use words::{Words, russian_form};

/// The start of someone else's text, in backquotes, fit for an error message.
pub fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let more = if text.len() > SHOWN { "..." } else { "" };
    let mut shown = String::new();
    for c in printable(&String::from_utf8_lossy(&text[..text.len().min(SHOWN)])).chars() {
        match c {
            // These would make a wrong line look like a right one.
            '\u{feff}' => shown.push_str("<byte-order mark>"),
            '\u{a0}'
            | '\u{ad}'
            | '\u{2000}'..='\u{200f}'
            | '\u{2028}'..='\u{202f}'
            | '\u{2060}' => {
                shown.extend(c.escape_unicode());
            }
            _ => shown.push(c),
        }
    }
    format!("`{shown}{more}`")
}

/// Spells out control characters, so that someone else's text cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `1 game` or `2 games`. The noun must form its plural with an s.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
