//! Solves, explains and plays a game whose moves something else has listed, as the user's Python
//! does for `solve-game rules`.
//!
//! A [`Position`] is a sum of any number of terms, and whose turn it is. If a game has sums and
//! Grundy values, their xor decides it. Any other game becomes one graph of whole positions, which
//! retrograde analysis solves, or else the same backward sweep with points.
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
mod notation;
mod solving;
mod table;

pub use game::{Arrow, Draw, Game, Move, Position, Prospect};
pub use listing::{END, LOSS, Listing, PLAYER, POINTS, SPLIT, TIE, WIN};
pub use notation::{Part, Question};
pub use table::{Guess, Table};
