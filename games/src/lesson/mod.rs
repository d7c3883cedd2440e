//! Explaining and playing. A game gets both by implementing [`Playable`].
//!
//! ```
//! use chomp_games::games::wythoff::Wythoff;
//! use chomp_games::lesson::{self, Options, Script};
//!
//! let (mut moves, mut screen) = (Script::new("0 0\n".as_bytes()), Vec::new());
//! lesson::play(Wythoff::new(3, 3)?, Options::default(), &mut moves, &mut screen)?;
//! assert!(String::from_utf8_lossy(&screen).contains("You win!"));
//! # Ok::<(), chomp_games::Error>(())
//! ```

pub mod notation;
mod session;
pub mod text;
pub(crate) mod values;

pub use notation::Word;
pub use session::{Input, Options, Script, play};
pub use text::Text;
pub(crate) use text::cells;

use crate::{Outcome, Result, Solution};

/// A position, with the rules, the solution and the notation of its game.
pub trait Playable: Clone {
    /// A move. It counts from 0, and only [`read`](Self::read), [`spell`](Self::spell) and
    /// [`describe`](Self::describe) know that players count from 1.
    type Move;

    /// What a move does, and who wins.
    fn rules(&self) -> String;

    /// Makes a move.
    ///
    /// # Errors
    /// If it is illegal. Then nothing changes, and the error says why.
    fn play(&mut self, chosen: &Self::Move) -> Result<()>;

    /// How the game has ended, if it has.
    fn ending(&self) -> Option<Ending>;

    /// Who wins, and how.
    ///
    /// # Errors
    /// [`TooLarge`](crate::Error::TooLarge) if no strategy or search reaches the position.
    fn solve(&self) -> Result<Solution<Self::Move>>;

    /// The move to make if none is known to win. The game must not have ended.
    fn fallback(&self) -> Self::Move;

    /// Says why the player to move wins or loses, also if the game has ended.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    fn explain(&self, text: &mut Text) -> Result<()>;

    /// Draws the position, or sums it up if it is large.
    fn draw(&self, text: &mut Text);

    /// Which moves are legal, and how to type one. The game must not have ended.
    fn choices(&self) -> String;

    /// The move that a player has typed, legal or not.
    ///
    /// # Errors
    /// If the line spells no move.
    fn read(&self, typed: &str) -> Result<Self::Move>;

    /// The numbers or names by which a move is typed.
    fn spell<'a>(&'a self, chosen: &'a Self::Move) -> Vec<Word<'a>>;

    /// A legal move in words, such as "take all of pile 2", before it is made.
    fn describe(&self, chosen: &Self::Move) -> String;

    /// The line that [`read`](Self::read) reads as this move.
    fn typed(&self, chosen: &Self::Move) -> String {
        notation::line(self.spell(chosen))
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The result for the player whose turn it would be.
    pub outcome: Outcome,
    /// Why the game is over, as a sentence.
    pub cause: &'static str,
}

impl Ending {
    /// The usual end.
    pub const NO_MOVE: Self = Self { outcome: Outcome::Loss, cause: "No move is left." };
    /// The usual end of misère play.
    pub const MISERE: Self =
        Self { outcome: Outcome::Win, cause: "No move is left, and whoever cannot move wins." };
}
