//! The standings for Excel, whatever its language.
//!
//! Excel splits a UTF-8 file at the separator of its own locale, which is `;` in Russian, and a
//! `sep=` line makes it forget the encoding. UTF-16 with tabs it reads alike everywhere. All
//! numbers are whole, since a Russian Excel would take `8.5` for the 8th of May, and an English one
//! `8,5` for text.

use chomp_text::printable;

use super::standings::{Standing, Standings};

const TRUTH_VALUES: &str = "true false истина ложь";
const MONTHS: &str = "january february march april may june july august september october november \
    december январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь \
    января февраля марта апреля мая июня июля августа сентября октября ноября декабря";
/// The other words that Excel finds in a number: `1e5`, `9 am`, `5 р.`, `2026 г.`.
const IN_NUMBERS: &str = "e a p am pm р руб г";

pub fn csv(standings: &Standings) -> Vec<u8> {
    let tests = standings.options.tests as usize;
    let mut heading =
        ["rank", "name", "score", "bits a game", "lost games"].map(String::from).to_vec();
    heading.extend((1..=tests).map(|test| format!("test {test}")));
    heading.extend((1..=tests).map(|test| format!("points {test} x100")));
    heading.push("note".to_owned());
    let rows = standings.entries.iter().map(|entry| row(entry, tests));
    let lines = [heading].into_iter().chain(rows).map(|cells| cells.join("\t") + "\r\n");
    let text: String = ["\u{feff}".to_owned()].into_iter().chain(lines).collect();
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn row(entry: &Standing, tests: usize) -> Vec<String> {
    let best = &entry.best;
    let mut cells = vec![
        entry.rank.map(|rank| rank.to_string()),
        Some(as_text(&entry.name)),
        best.score.map(|score| score.to_string()),
        best.bits_per_game.map(|bits| format!("{bits:.0}")),
        best.score.map(|_| best.lost.to_string()),
    ];
    let marks = || (0..tests).map(|test| best.tests.get(test));
    cells.extend(marks().map(|mark| Some(mark?.verdict.code().to_owned())));
    cells.extend(marks().map(|mark| Some(format!("{:.0}", mark?.tally.score * 100.0))));
    cells.push(entry.note.as_ref().map(|note| as_text(&note.en)));
    cells.into_iter().map(Option::unwrap_or_default).collect()
}

/// A cell that stays text: an apostrophe goes before what could be a formula, a number or a date.
fn as_text(text: &str) -> String {
    let lower = text.to_lowercase();
    let is_among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let is_month =
        |word: &str| word.chars().count() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(word));
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_number = text.contains(|c: char| c.is_ascii_digit())
        && words.all(|word| is_month(word) || is_among(IN_NUMBERS, word));
    let is_formula = !text.starts_with(char::is_alphanumeric);
    let guard =
        if is_formula || is_number || is_among(TRUTH_VALUES, lower.trim_end()) { "'" } else { "" };
    let text = printable(text).replace('\t', "\\t").replace('\n', "\\n");
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_excel_would_change_get_an_apostrophe() {
        let formulas = ["=1+1", "+7", "-x", "@a", " =a", "TRUE", "ложь"];
        let numbers = ["007", "1-2", "1e5", "9 A", "Mar 5", "янв1", "8 марта 2026 г."];
        for name in formulas.into_iter().chain(numbers) {
            assert_eq!(as_text(name), format!("\"'{name}\""));
        }
        for name in ["9А Иванов", "10B Smith", "11-2 Март Ли", "maria2", "May", "Ли; Ян, 9а", "a=b"]
        {
            assert_eq!(as_text(name), format!("\"{name}\""));
        }
        assert_eq!(as_text("a\"\t=b\n"), r#""a""\t=b\n""#);
    }
}
