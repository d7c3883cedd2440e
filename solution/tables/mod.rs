//! The run-time tables: exact values for the endgame, and a fitted model above it.

pub mod endgame;
pub mod model;
pub mod phase;
pub mod section;
pub mod shape;
pub mod windows;

use self::endgame::Endgame;
use self::model::Model;
use self::section::Section;
use crate::Error;
use crate::staircase::SIDE;
#[cfg(not(single_file))]
use crate::{Offer, Staircase};

/// What the spy knows about positions. A log decodes only with the tables that made it.
#[cfg_attr(not(single_file), derive(Clone))]
pub struct Tables {
    n: usize,
    k: usize,
    pub(crate) endgame: Endgame,
    pub(crate) model: Model,
}

impl Tables {
    /// Unpacks the run-time section of a table file.
    ///
    /// # Errors
    /// If the section is corrupt.
    pub fn unpack(section: &[u8]) -> Result<Tables, Error> {
        let mut section = Section::new(section);
        let n = section.count(SIDE)?;
        section.demand(n >= 2)?;
        let k = section.count(SIDE)?;
        let endgame = Endgame::read(&mut section, n)?;
        let model = Model::read(&mut section, n, endgame.exact_cells)?;
        section.finish()?;
        Ok(Tables { n, k, endgame, model })
    }

    /// The largest board that these tables serve.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The strongest bot that these tables are sure to beat.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Positions of up to this many cells have exact values, and the model means nothing for them.
    #[cfg(not(single_file))]
    #[doc(hidden)]
    pub fn exact_cells(&self) -> usize {
        self.endgame.exact_cells
    }

    /// Lists the moves of up to `limit` cells with the model's values, and returns the board's own.
    #[cfg(not(single_file))]
    #[doc(hidden)]
    pub fn rate(&self, board: &Staircase, limit: usize, moves: &mut Vec<Offer>) -> i32 {
        self.model.rate(board, limit, moves)
    }
}
