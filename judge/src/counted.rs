//! Numbers with their nouns, for messages.

/// `1 game` or `2 games`. The noun must form its plural with an s.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
