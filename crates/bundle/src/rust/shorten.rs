//! Gives the shortest names to the most used. A name changes everywhere or nowhere.

use super::names::{self, Names, Reach};
use super::tokens::{Kind, Token, edited};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Short names that a pattern would match, from the prelude or after `use std::f64::consts::*`.
const TAKEN: [&str; 3] = ["Ok", "E", "PI"];

struct Usage {
    reach: Reach,
    count: usize,
    /// The functions that mention the name, by index.
    functions: BTreeSet<usize>,
}

impl Usage {
    /// A variable may share its name with what its functions never mention.
    fn may_share(&self, other: &Usage) -> bool {
        self.reach.min(other.reach) == Reach::Function
            && self.reach.max(other.reach) != Reach::Patterns
            && self.functions.is_disjoint(&other.functions)
    }
}

/// The text with short names, each on the line where it was.
pub fn shorten_names(text: &str, tokens: &[Token]) -> Result<String> {
    let Names { free_to_change, in_strings, functions } = names::find(text, tokens)?;
    let mut staying: BTreeSet<&str> = in_strings.iter().map(String::as_str).chain(TAKEN).collect();
    let mut usages = BTreeMap::new();
    for token in tokens.iter().filter(|token| token.kind == Kind::Word) {
        let Some(&reach) = free_to_change.get(token.text) else {
            staying.insert(token.text);
            continue;
        };
        let usage = usages.entry(token.text).or_insert(Usage {
            reach,
            count: 0,
            functions: BTreeSet::new(),
        });
        usage.count += 1;
        match functions.iter().position(|function| function.contains(&token.start)) {
            Some(function) => usage.functions.extend([function]),
            None => usage.reach = usage.reach.max(Reach::File),
        }
    }

    let mut by_count: Vec<_> = usages.iter().collect();
    by_count.sort_by_key(|(_, usage)| Reverse(usage.count));
    let mut bearers: BTreeMap<String, Vec<&Usage>> = BTreeMap::new();
    let mut new_names = BTreeMap::new();
    for (&name, usage) in by_count {
        let is_free = |short: &String| {
            bearers.get(short).into_iter().flatten().all(|bearer| bearer.may_share(usage))
                && !staying.contains(short.as_str())
                && syn::parse_str::<syn::Ident>(short).is_ok()
        };
        let short = (0..).map(short_name).find(is_free).expect("names never run out");
        bearers.entry(short.clone()).or_default().push(usage);
        new_names.insert(name, short);
    }
    let edit = |token: &Token| Some((token.range(), new_names.get(token.text)?.clone()));
    Ok(edited(text, tokens.iter().filter_map(edit)))
}

/// a to z, A to Z, aa, ab and so on.
fn short_name(index: usize) -> String {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let (rest, last) = (index / LETTERS.len(), index % LETTERS.len());
    rest.checked_sub(1).map(short_name).unwrap_or_default() + &LETTERS[last..=last]
}
