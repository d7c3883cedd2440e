//! The site's core: the jobs that its page asks of the jury and the review. chomp-page's
//! `site/core.js` is the caller.
//!
//! A job is a JSON request and some files. So is its reply, with `{"Ok": value}` or `{"Err": words}`.

#[cfg(target_arch = "wasm32")]
mod exports;

use std::io::Read;

use chomp_jury::log::Salvage;
use chomp_jury::log_writer::LogWriter;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::rules::params::{MAX_SIDE, Params};
use chomp_jury::score::Scale;
use chomp_review::page::replay::{Replay, Stage};
use chomp_review::page::{Medium, PageData};
use chomp_review::{Beside, OpenedTest, spy};
use chomp_spy::{Setup, Tables};
use chomp_text::{Words, words};
use serde::Deserialize;
use serde_json::{Value, json};

const LONGEST_FILE: usize = Setup::LONGEST_MESSAGE / 8;
/// Nearly three times the log of the longest file that can be hidden.
const LONGEST_LOG: usize = 64_000_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Limits,
    /// Takes the file, and gives the log.
    Hide,
    /// Takes the log, its `.fault` and its `.fault.json`, of which the last two count if they are named.
    /// Gives the message, if there is one.
    Open {
        name: String,
        words_name: Option<String>,
        data_name: Option<String>,
        /// Whether a `.secret` came with the log.
        #[serde(default)]
        has_secret: bool,
        /// Whether the page has just hidden it.
        #[serde(default)]
        is_own: bool,
    },
}

/// Hears of each stage, and of the share of it that is done.
type Progress<'a> = &'a mut dyn FnMut(Stage, f64);

/// The value for the page, and a file that goes with it.
type Outcome = Result<(Value, Vec<u8>), Words>;

/// Does a job, and returns the reply and its file.
pub fn answer(request: &[u8], files: &[Vec<u8>], progress: Progress) -> [Vec<u8>; 2] {
    let outcome = match (serde_json::from_slice(request), files) {
        (Ok(Request::Limits), []) => {
            Ok((json!({ "file": LONGEST_FILE, "log": LONGEST_LOG, "side": MAX_SIDE }), Vec::new()))
        }
        (Ok(Request::Hide), [file]) => {
            hide(file, progress).map(|log| (Value::Null, log)).map_err(our_mistake)
        }
        (
            Ok(Request::Open { name, words_name, data_name, has_secret, is_own }),
            [log, words, data],
        ) => {
            let fault_words = words_name.map(|name| (name, words.clone()));
            let fault_data = data_name.map(|name| (name, data.clone()));
            open(name, log, &Beside { fault_words, fault_data, has_secret, is_own }, progress)
        }
        (Ok(_), _) => Err(our_mistake("the job has the wrong number of files")),
        (Err(error), _) => Err(our_mistake(error)),
    };
    let (reply, file) = match outcome {
        Ok((value, file)) => (Ok(value), file),
        Err(words) => (Err(words), Vec::new()),
    };
    [serde_json::to_vec(&reply).expect("plain data always serialises"), file]
}

/// The very log that `chomp-judge hide` writes.
fn hide(file: &[u8], progress: Progress) -> anyhow::Result<Vec<u8>> {
    let message = chomp_spy::bits_of(file);
    let tables = Tables::built_in()?;
    let params = Params::new(tables.n() as u64, tables.k() as u64, message.len() as u64)?;
    let strategy = Strategy::new(BotKind::Random, params)?;
    // Nobody knows the number of games in advance, but our spy needs a few less than full marks allow.
    let most_games = (message.len() as f64 / Scale::default().full_marks()).ceil();
    let on_game = |games| progress(Stage::Hiding, (games as f64 / most_games).min(1.0));
    let mut bot = strategy.bot(1, 1);
    let mut log = spy::hide(&tables, LogWriter::new(params), &message, &mut bot, on_game)?;
    let mut text = Vec::new();
    log.text()?.read_to_end(&mut text)?;
    Ok(text)
}

/// From anybody's log to its page and its message.
fn open(name: String, text: &[u8], beside: &Beside, progress: Progress) -> Outcome {
    progress(Stage::Reading, 0.0);
    let salvage = Salvage::read(text).map_err(|error| error.words())?;
    let candidates = spy::known_tables().map_err(our_mistake)?;
    progress(Stage::Message, 0.0);
    let test = OpenedTest::open(salvage, beside, &candidates);
    let begin = |stage| progress(stage, 0.0);
    let replay = Replay::with_progress(name, &test, Scale::default(), Medium::Memory, begin);

    // A message that is not whole bytes comes as a line of `0`s and `1`s.
    let is_bytes = test.log.params().m().is_multiple_of(8);
    let found = test.message.as_ref().filter(|it| it.bits.len() >= if is_bytes { 8 } else { 1 });
    let file = found.map(|it| if is_bytes { chomp_spy::bytes_of(&it.bits) } else { it.digits() });
    let message = found
        .map(|it| json!({ "isWhole": it.is_whole, "isBytes": is_bytes, "bits": it.bits.len() }));
    let page = PageData::new(test.log.params(), Some(replay));
    let reply = json!({ "page": page, "message": message, "ignoredFault": test.ignored_fault });
    Ok((reply, file.unwrap_or_default()))
}

/// For an error that no user's input can cause.
fn our_mistake(error: impl std::fmt::Display) -> Words {
    words!("the page is damaged: {error}", "страница повреждена: {error}")
}

#[cfg(test)]
mod tests {
    //! The jobs, run natively. chomp-page's browser tests drive them as WebAssembly.

    use super::Stage::*;
    use super::*;

    fn ask(request: Value, files: &[&[u8]]) -> (Value, Vec<u8>, Vec<Stage>) {
        let files: Vec<_> = files.iter().map(|file| file.to_vec()).collect();
        let mut steps = Vec::new();
        let [reply, file] =
            answer(request.to_string().as_bytes(), &files, &mut |it, _| steps.push(it));
        steps.dedup();
        (serde_json::from_slice(&reply).unwrap(), file, steps)
    }

    fn open(log: &[u8], words: &str, data: &str) -> (Value, Vec<u8>, Vec<Stage>) {
        let named = |name, content: &str| (!content.is_empty()).then_some(name);
        let (words_name, data_name) = (named("a.fault", words), named("a.fault.json", data));
        let open = json!({"name": "a.log", "wordsName": words_name, "dataName": data_name});
        ask(json!({ "open": open }), &[log, words.as_bytes(), data.as_bytes()])
    }

    #[test]
    fn a_file_comes_back_whole_or_from_a_cut_log_in_part() {
        let file: Vec<u8> = (0..=255).collect();
        let (_, log, steps) = ask(json!("hide"), &[&file]);
        assert_eq!(steps, [Hiding]);
        let (reply, message, steps) = open(&log, "", "");
        assert_eq!((&reply["Ok"]["message"]["isWhole"], &message), (&json!(true), &file));
        assert_eq!(steps, [Reading, Message, Heat, Waste, Blunders]);

        let (reply, start, _) = open(&log[..log.len() / 2], "", "");
        assert_eq!(reply["Ok"]["message"]["isWhole"], false);
        assert!(start.len() > 80 && file.starts_with(&start), "{start:?}");
    }

    #[test]
    fn a_bad_line_is_named_in_both_languages() {
        let (reply, ..) = open(b"2\n\nthree\n", "", "");
        assert_eq!(reply["Err"]["en"], "line 3: expected the three numbers `n k m`, found `three`");
        assert_eq!(reply["Err"]["ru"], "строка 3: нужны три числа `n k m`, а здесь `three`");

        let (reply, ..) = open(b"2\n3 1 1\n1\n1 1\nthe end\n", "", "");
        let replay = &reply["Ok"]["page"]["replay"];
        assert!(replay["damage"]["ru"].as_str().unwrap().starts_with("строка 5: лог продолжается"));
        assert_eq!(
            replay["tally"],
            json!({"games": 1, "lost": 1, "bits_per_game": 0.0, "score": 0.0})
        );
    }

    #[test]
    fn a_fault_counts_only_for_its_own_log() {
        let data =
            r#"{"verdict": "RE", "run": 1, "game": 1, "move": 2, "cause": "died", "stderr": []}"#;
        for (words, data) in [("RE in run 1, game 1, move 2: died", ""), ("", data)] {
            let (own, other) =
                (open(b"2\n3 1 8\n1\n3 3\n", words, data), open(b"2\n3 1 8\n0\n", words, data));
            assert_eq!(own.0["Ok"]["page"]["replay"]["fault"]["cause"], "died");
            assert_eq!(other.0["Ok"]["page"]["replay"]["fault"], Value::Null);
            assert_eq!(other.0["Ok"]["ignoredFault"]["en"], "it is the fault of another log");
        }
    }
}
