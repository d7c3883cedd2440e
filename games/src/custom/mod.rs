//! Solves, explains and plays a game whose moves something else has listed, as the user's Python
//! does for `solve-game rules`.
//!
//! | The game | Method |
//! |---|---|
//! | has no sum and no split | retrograde analysis of its positions |
//! | has them, in normal play that always ends | the xor of the terms' Grundy values |
//! | has them, with cycles or in misère play | retrograde analysis of the sums, up to a limit |
//!
//! ```
//! use chomp_games::custom::{END, Game, Listing, SPLIT};
//! use chomp_games::{Convention, Nimber};
//!
//! // Position 0 is asked about. It moves to position 1 or splits into two of those, which are ends.
//! let moves = [&[0, END][..], &[0, 1, SPLIT + 2, 1, 1, END], &[1, END]].concat();
//! let game = Game::new(Listing::new("'row'\n'cell'\n".into(), moves)?, Convention::Normal, 1)?;
//! let start = game.starts().next().unwrap();
//! assert_eq!(start.prospect().value, Some(Nimber(1)));
//! assert_eq!(start.after(start.best_move().unwrap()).to_string(), "cell");
//! # Ok::<(), chomp_games::Error>(())
//! ```

mod game;
mod lesson;
mod listing;
mod map;
mod part;
mod period;
mod position;
mod question;
mod reasons;
mod search;
mod table;
mod wholes;

pub use game::{Game, Prospect};
pub use listing::{END, Listing, SPLIT};
pub use map::Map;
pub use part::Part;
pub use period::Guess;
pub use position::{Move, Position};
pub use question::Question;
pub use table::Table;
