//! The C++ programs of a package, each as the single file that systems take.

use chomp_text::cpp;

use super::templates::{Values, embedded};

pub fn solution(source: &str) -> String {
    cpp::join(source, header)
}

/// Fills in the program and `settings.hpp`, which are templates.
pub fn jury(source: &str, values: &Values) -> anyhow::Result<String> {
    let settings = values.fill(embedded!("jury/settings.hpp"))?;
    let header =
        |name: &str| if name == "settings.hpp" { Some(&settings[..]) } else { header(name) };
    Ok(cpp::join(&values.fill(source)?, header))
}

fn header(name: &str) -> Option<&'static str> {
    Some(match name {
        "chance.hpp" => embedded!("jury/chance.hpp"),
        "channel.hpp" => embedded!("jury/channel.hpp"),
        "corners.hpp" => embedded!("solutions/corners.hpp"),
        "jury.hpp" => embedded!("jury/jury.hpp"),
        "series.hpp" => embedded!("jury/series.hpp"),
        _ => return None,
    })
}
