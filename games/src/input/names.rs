//! Numbers the vertices of an edge list by their names.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::MAX_VERTICES;
use crate::Vertex;

const MAX_NAME_CHARACTERS: usize = 1000;
/// Its place in a hash table, and the allocator's overhead.
const BYTES_PER_NAME: u64 = 64;

pub(super) struct Names {
    names: IndexSet<String>,
    /// The plain spelling of each name that has another; `None` if spellings may differ.
    respelled: Option<HashMap<String, Vertex>>,
    /// The memory that they take.
    pub bytes: u64,
}

impl Names {
    pub fn new(are_exact: bool) -> Self {
        Self { names: IndexSet::new(), respelled: (!are_exact).then(HashMap::new), bytes: 0 }
    }

    pub fn count(&self) -> u32 {
        self.names.len() as u32
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn name(&self, vertex: Vertex) -> &str {
        &self.names[vertex as usize]
    }

    pub fn into_list(self) -> Vec<String> {
        self.names.into_iter().collect()
    }

    /// The vertex called `name`, which may be a new one.
    pub fn vertex(&mut self, name: &str) -> Result<Vertex, String> {
        if let Some(vertex) = self.names.get_index_of(name) {
            return Ok(vertex as Vertex);
        }
        let vertex = self.count();
        check_name(name, vertex)?;
        if let Some(respelled) = &mut self.respelled {
            let plain = plain_number(name).unwrap_or_else(|| name.to_lowercase());
            let twin = respelled.get(&plain).map(|&twin| &self.names[twin as usize]);
            if let Some(twin) = twin.or_else(|| self.names.get(&plain)) {
                let what = if is_number(name) { "the number's spelling" } else { "letter case" };
                return Err(format!(
                    "{name:?} differs from the earlier {twin:?} only in {what}; write them alike, \
                     or add --exact-names if they are two vertices"
                ));
            }
            if plain != name {
                self.bytes += BYTES_PER_NAME + plain.len() as u64;
                respelled.insert(plain, vertex);
            }
        }
        self.bytes += BYTES_PER_NAME + name.len() as u64;
        self.names.insert(name.into());
        Ok(vertex)
    }
}

/// Says what is wrong with a new name, which follows `earlier` others.
fn check_name(name: &str, earlier: u32) -> Result<(), String> {
    if earlier == MAX_VERTICES {
        Err(format!("a graph holds at most {MAX_VERTICES} vertices"))
    } else if name.chars().count() > MAX_NAME_CHARACTERS {
        Err(format!("a name is longer than {MAX_NAME_CHARACTERS} characters"))
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Err(format!("the name {name:?} is not valid UTF-8; save the file as UTF-8"))
    } else if name.contains(char::is_control) {
        Err(format!("the name {name:?} holds a line break or another control character"))
    } else {
        Ok(())
    }
}

pub(super) fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() || plain_number(text).is_some()
}

/// The one spelling that `2000`, `+02000.0`, `2,000` and `2e3` share. It is made of their digits,
/// since a float would confuse long identifiers.
fn plain_number(text: &str) -> Option<String> {
    let sign = if text.starts_with('-') { "-" } else { "" };
    let text = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let is_grouped = mantissa.split([',', ' ']).skip(1).all(|group| group.len() == 3);
    let mantissa = if is_grouped { mantissa.replace([',', ' '], "") } else { mantissa.into() };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((&mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    let exponent = i64::from(exponent.parse::<i16>().ok()?) + zeros as i64 - fraction.len() as i64;
    Some(match (digits.trim_matches('0'), exponent) {
        ("", _) => "0".into(),
        (digits, 0..=20) => format!("{sign}{digits}{}", "0".repeat(exponent as usize)),
        (digits, _) => format!("{sign}{digits}e{exponent}"),
    })
}
