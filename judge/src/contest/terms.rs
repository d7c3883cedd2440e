//! The options that decide a contest's verdicts. Its first call stores them among the results, and
//! later calls go by those.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, bail, ensure};
use chomp_jury::olympiad;
use chomp_output::Folder;
use clap::parser::ValueSource;
use clap::{ArgMatches, Parser};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::results::{self, Records};
use crate::input;
use crate::judging::test::Setup;
use crate::options::Options;
use crate::process::command::as_one_word;
use crate::process::limits::Limits;

const OPTIONS: &str = "options.json";
/// The copy of the file of `--message`.
const MESSAGE: &str = "message.txt";

/// The content of [`OPTIONS`]. It spells the defaults out, since a later release may have others.
#[derive(Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten, deserialize_with = "parsed")]
    pub options: Options,
    /// The coach's own file of `--message`, which stays hidden from late entries too.
    pub message: Option<PathBuf>,
    /// These only serve the advice, so a later call may name others.
    pub tables: Option<PathBuf>,
}

impl Terms {
    pub fn new(options: Options, tables: Option<&Path>) -> anyhow::Result<Self> {
        let message = options.setup.message.as_ref().map(path::absolute).transpose()?;
        Ok(Self { options, message, tables: tables.map(path::absolute).transpose()? })
    }

    /// There are none in an empty folder.
    pub fn read(results: &Folder) -> anyhow::Result<Option<Self>> {
        let (path, name) = (results.path().join(OPTIONS), results.path().display());
        if path.exists() {
            return results::read_json(&path).map(Some);
        }
        ensure!(
            !results.path().join("standings.json").exists(),
            "{name} holds results without {OPTIONS}, as release 2.0.0 wrote them, so a contest \
             cannot go on there; name a new or empty folder"
        );
        ensure!(
            results.entries()?.is_empty(),
            "{name} is not empty, and holds no contest's results; name a new or empty folder"
        );
        Ok(None)
    }

    /// The stored terms, unless what was `typed` for these would have given other verdicts.
    pub fn continuing(
        self,
        stored: &Self,
        typed: &ArgMatches,
        results: &Path,
        records: &Records,
    ) -> anyhow::Result<Self> {
        let refusal = |was: &str| {
            let name = results.display();
            format!("{name} was judged {was}; leave that option out, or name a new folder in --out")
        };
        let mut merged = stored.options.to_map();
        for (key, value) in self.options.to_map() {
            match (&mut merged[&key], value) {
                _ if typed.value_source(&key) != Some(ValueSource::CommandLine) => {}
                (Value::Array(old), Value::Array(new)) => {
                    old.retain(|it| !new.contains(it));
                    old.extend(new);
                }
                (old, new) if *old == new => {}
                (old, _) => bail!(refusal(&format!("with {}", words(&key, old).join(" ")))),
            }
        }
        let mut options = parsed(merged)?;
        // A language may get other commands until its first verdict, as when its compiler is missing.
        for attempt in records.values().flat_map(|record| &record.attempts) {
            let [now, then] =
                [&options, &stored.options].map(|it| it.languages.only_for(&attempt.source()));
            ensure!(now == then, refusal(&format!("with other options for {}", attempt.language)));
        }
        options.setup.message = stored.message.as_ref().map(|_| results.join(MESSAGE));
        if let Some(given) = &self.options.setup.message {
            let kept = options.setup.message.as_deref().map(input::message).transpose()?;
            let given = input::message(given)?;
            let is_same = kept.is_some_and(|kept| kept.digits() == given.digits());
            ensure!(is_same, refusal("without this --message"));
        }
        let message = self.message.or(stored.message.clone());
        Ok(Self { options, message, tables: self.tables.or(stored.tables.clone()) })
    }

    /// From now on `--message` names the copy among the results.
    pub fn store(&mut self, setup: &Setup, results: &Path) -> anyhow::Result<()> {
        if let Some(message) = &setup.fixed_message {
            let copy = self.options.setup.message.insert(path::absolute(results)?.join(MESSAGE));
            results::write(copy, [message.digits(), b"\n"].concat())?;
        }
        results::write_json(&results.join(OPTIONS), self)
    }
}

/// Through the command line's parser, so that a changed file is checked as typed words are.
fn parsed<'de, D: Deserializer<'de>>(stored: D) -> Result<Options, D::Error> {
    let map = Map::deserialize(stored)?;
    let words = map.iter().flat_map(|(key, value)| words(key, value));
    Options::try_parse_from([OPTIONS.to_owned()].into_iter().chain(words)).map_err(D::Error::custom)
}

impl Options {
    /// Gives a value to each option that has none, and the seed a fresh one.
    pub fn settle(&mut self) -> anyhow::Result<Setup> {
        // JavaScript and jq would round a seed of more than 53 bits.
        let fresh = || getrandom::u64().map(|bits| bits >> 11).context("cannot draw a seed");
        self.setup.seed = Some(self.setup.seed.map_or_else(fresh, Ok)?);
        let setup = self.setup.resolve(self.scale.full_marks)?;
        self.setup.m = Some(setup.params.m() as u64);
        self.wall_limit = Some(self.limits().wall_seconds);
        Ok(setup)
    }

    fn to_map(&self) -> Map<String, Value> {
        let Ok(Value::Object(map)) = serde_json::to_value(self) else {
            unreachable!("options are plain data with names")
        };
        map
    }

    /// The options that are not the usual ones, as they are typed.
    fn typed(&self) -> String {
        let mut usual = Self::parse_from([OPTIONS]);
        usual.setup.m = Some(olympiad::M as u64);
        usual.wall_limit = Some(Limits::with_time(self.time_limit).wall_seconds);
        let (usual, mut options) = (usual.to_map(), self.to_map());
        options.retain(|key, value| usual[key] != *value);
        let message = self.setup.message.as_deref().map(Path::to_string_lossy);
        options.insert("message".into(), message.into());
        let words = options.iter().flat_map(|(key, value)| words(key, value));
        words.map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
    }

    /// The command that judges a class on the same tests, into a new folder.
    pub fn again(&self, class: &Path, results: &Path) -> String {
        // Without the slash that completion leaves at the end.
        let [class, results] =
            [class, results].map(|it| PathBuf::from_iter(it).display().to_string());
        let [class, new] = [class, results + "-again"].map(|it| quoted(&it));
        format!("chomp-judge contest {class} --out {new} {}", self.typed())
    }

    /// The command that judges a source's copy as the contest did, from any folder.
    pub fn appeal(&self, copy: &Path) -> String {
        let copy = path::absolute(copy).unwrap_or(copy.to_owned());
        let own = Self { languages: self.languages.only_for(&copy), ..self.clone() };
        format!("chomp-judge run --as-entry {} -- {}", own.typed(), quoted(&copy.to_string_lossy()))
    }
}

/// An option and its value, as they are typed.
fn words(key: &str, value: &Value) -> Vec<String> {
    let text = match value {
        Value::Null => return Vec::new(),
        Value::Array(all) => return all.iter().flat_map(|value| words(key, value)).collect(),
        Value::String(text) => text.clone(),
        number => number.to_string().trim_end_matches(".0").to_owned(),
    };
    vec![format!("--{}", key.replace('_', "-")), text]
}

/// For this system's shell.
fn quoted(word: &str) -> String {
    if cfg!(windows) {
        return as_one_word(&word.replace('"', "\\\""));
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
