//! The data of the page for replaying and playing.

mod excerpt;
mod heat;
mod packed;
pub mod replay;
mod safety;
pub mod words;

use chomp_jury::rules::params::Params;
use serde::Serialize;

/// Where the data goes.
#[derive(Clone, Copy)]
pub enum Medium {
    /// A written page, which should be small.
    File,
    /// The site, where compressing the heat maps would take over a third of the time.
    Memory,
}

/// What a page shows. chomp-page's `coach/data.js` reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageData {
    n: usize,
    /// In digits, since JavaScript would round a large number.
    k: String,
    /// Without one, the page is for playing.
    replay: Option<replay::Replay>,
}

impl PageData {
    pub fn new(params: Params, replay: Option<replay::Replay>) -> Self {
        Self { n: params.n(), k: params.k().to_string(), replay }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("plain data always serialises")
    }
}
