//! The site's core: the jobs that its page asks of the jury and the review. chomp-page's
//! `site/core.js` is the caller.
//!
//! A job is a JSON request and some files. So is its reply, with `{"Ok": value}` or `{"Err": words}`.

mod bot;
#[cfg(target_arch = "wasm32")]
mod exports;
mod hide;
mod open;

use chomp_jury::rules::params::MAX_SIDE;
use chomp_review::Beside;
use chomp_text::Words;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Limits,
    /// Takes the file, and gives the log.
    Hide,
    /// Takes the log, its `.fault` and its `.fault.json`, of which the last two may be empty.
    /// Gives the message, if there is one.
    Open {
        name: String,
        /// Whether a `.secret` came with the log.
        #[serde(default, rename = "hasSecret")]
        has_secret: bool,
    },
    Bot(bot::Position),
}

/// How far a job is. The page knows these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Hiding = 0,
    Reading = 1,
    Message = 2,
    Heat = 3,
    Waste = 4,
    Blunders = 5,
}

/// Hears of each step, and of the share of it that is done.
type Progress<'a> = &'a mut dyn FnMut(Step, f64);

/// The value for the page, and a file that goes with it.
type Outcome = Result<(Value, Vec<u8>), Words>;

/// Does a job, and returns the reply and its file.
pub fn answer(request: &[u8], files: &[Vec<u8>], progress: Progress) -> [Vec<u8>; 2] {
    let outcome = match (serde_json::from_slice(request), files) {
        (Ok(Request::Limits), []) => Ok((limits(), Vec::new())),
        (Ok(Request::Hide), [file]) => hide::hide(file, progress),
        (Ok(Request::Open { name, has_secret }), [log, words, data]) => {
            let beside =
                Beside { fault_words: words.clone(), fault_data: data.clone(), has_secret };
            open::open(name, log, &beside, progress)
        }
        (Ok(Request::Bot(position)), []) => bot::reply(&position).map_err(our_mistake),
        (Ok(_), _) => Err(our_mistake("the job has the wrong number of files")),
        (Err(error), _) => Err(our_mistake(error)),
    };
    let (reply, file) = match outcome {
        Ok((value, file)) => (Ok(value), file),
        Err(words) => (Err(words), Vec::new()),
    };
    [serde_json::to_vec(&reply).expect("plain data always serialises"), file]
}

fn limits() -> Value {
    json!({ "file": hide::LONGEST_FILE, "log": open::LONGEST_LOG, "side": MAX_SIDE })
}

/// For an error that no user's input can cause.
fn our_mistake(error: impl std::fmt::Display) -> Words {
    Words::new(format!("the page is damaged: {error}"), format!("страница повреждена: {error}"))
}

#[cfg(test)]
mod tests;
