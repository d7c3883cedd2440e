//! The standings for Excel, whatever its language.
//!
//! Excel splits a UTF-8 file at the separator of its own locale, which is `;` in Russian, and a
//! `sep=` line makes it forget the encoding. UTF-16 with tabs it reads alike everywhere. All
//! numbers are whole, since a Russian Excel would take `8.5` for the 8th of May.

use chomp_text::printable;

use super::standings::{Standing, Standings};

const TRUTH_VALUES: &str = "true false истина ложь";
const MONTHS: &str = "january february march april may june july august september october november \
    december январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь";

pub fn csv(standings: &Standings) -> Vec<u8> {
    let tests: String = (1..=standings.terms.tests).map(|test| format!("\ttest {test}")).collect();
    let mut text = format!("\u{feff}rank\tname\tscore\tbits a game\tlost games{tests}\r\n");
    for entry @ Standing { rank, score, lost, .. } in &standings.entries {
        let bits = entry.bits_per_game.map_or(String::new(), |bits| format!("{bits:.0}"));
        let verdicts: Vec<_> = entry.tests.iter().map(|mark| mark.verdict.code()).collect();
        let (name, verdicts) = (as_text(&entry.name), verdicts.join("\t"));
        text += &format!("{rank}\t{name}\t{score}\t{bits}\t{lost}\t{verdicts}\r\n");
    }
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A cell that stays text: an apostrophe goes before what could be a formula, a number or a date.
fn as_text(name: &str) -> String {
    let lower = name.to_lowercase();
    let word = lower.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_month = word.chars().count() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(word));
    let is_date = is_month && name.contains(|c: char| c.is_ascii_digit());
    let is_truth_value = TRUTH_VALUES.split(' ').any(|it| it == lower.trim_end());
    let guard = if word.is_empty() || is_date || is_truth_value { "'" } else { "" };
    let name = printable(name).replace('\t', "\\t").replace('\n', "\\n");
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_excel_would_change_get_an_apostrophe() {
        for name in ["=1+1", "+7", "-x", "@a", " =a", "007", "1-2", "Mar 5", "янв1", "TRUE", "ложь"]
        {
            assert_eq!(as_text(name), format!("\"'{name}\""));
        }
        for name in ["anna2", "maria2", "May", "Иванов; Иван, 9а", "a=b"] {
            assert_eq!(as_text(name), format!("\"{name}\""));
        }
        assert_eq!(as_text("a\"\t=b\n"), r#""a""\t=b\n""#);
    }
}
