//! The C++ programs of a package, each as the single file that systems take.

use std::collections::BTreeSet;

use super::templates::{Values, embedded};

const HEADERS: [(&str, &str); 5] = [
    ("chance.hpp", embedded!("jury/chance.hpp")),
    ("channel.hpp", embedded!("jury/channel.hpp")),
    ("corners.hpp", embedded!("solutions/corners.hpp")),
    ("jury.hpp", embedded!("jury/jury.hpp")),
    ("series.hpp", embedded!("jury/series.hpp")),
];

pub fn solution(source: &str) -> String {
    joined(source, &HEADERS)
}

/// Fills in the program and `settings.hpp`, which are templates.
pub fn jury(source: &str, values: &Values) -> anyhow::Result<String> {
    let settings = values.fill(embedded!("jury/settings.hpp"))?;
    Ok(joined(&values.fill(source)?, &[&HEADERS[..], &[("settings.hpp", &settings)]].concat()))
}

fn joined(source: &str, headers: &[(&str, &str)]) -> String {
    fn append<'a>(
        source: &str,
        headers: &[(&'a str, &str)],
        included: &mut BTreeSet<&'a str>,
        joined: &mut String,
    ) {
        for line in source.lines() {
            match headers.iter().find(|(name, _)| line == format!("#include \"{name}\"")) {
                Some((name, header)) if included.insert(name) => {
                    append(header, headers, included, joined);
                }
                Some(_) => {}
                None if line.is_empty() && joined.ends_with("\n\n") => {}
                None => joined.extend([line, "\n"]),
            }
        }
    }
    let mut joined = String::new();
    append(source, headers, &mut BTreeSet::new(), &mut joined);
    joined
}
