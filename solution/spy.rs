//! The two ends of the channel, free of input and output.

use crate::coder::{Chooser, Collector};
use crate::envelope;
use crate::policy::SMALLEST_SAFE_BOARD;
use crate::staircase::SIDE;
use crate::{Error, Move, Policy, Staircase, Tables};

/// The three numbers of the problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(single_file), derive(Hash))]
pub struct Setup {
    /// The side of the board.
    pub n: usize,
    /// The most cells that the bot paints in a move.
    pub k: u64,
    /// The length of the message, in bits.
    pub m: usize,
}

impl Setup {
    /// The longest message, in bits.
    pub const LONGEST_MESSAGE: usize = 10_000_000;

    /// Whether the spy is sure to win every game.
    pub fn always_wins(&self, tables: &Tables) -> bool {
        self.n >= SMALLEST_SAFE_BOARD && self.k <= tables.k() as u64
    }

    pub(crate) fn check(&self, tables: &Tables) -> Result<(), Error> {
        let Setup { n, k, m } = *self;
        ensure!((2..=SIDE).contains(&n), Error::BadSide(n));
        ensure!(n <= tables.n(), Error::BeyondTables(n, tables.n()));
        ensure!(k > 0, Error::IdleBot);
        ensure!(m <= Setup::LONGEST_MESSAGE, Error::HugeMessage(m));
        Ok(())
    }
}

/// Picks the spy's moves so that they spell a message.
#[cfg_attr(not(single_file), derive(Clone))]
pub struct Sender<'a> {
    policy: Policy<'a>,
    chooser: Chooser,
}

impl<'a> Sender<'a> {
    /// Starts on a message.
    ///
    /// # Errors
    /// If the tables do not serve the setup, or the message does not have `m` bits.
    pub fn new(tables: &'a Tables, setup: Setup, message: &[bool]) -> Result<Sender<'a>, Error> {
        setup.check(tables)?;
        ensure!(message.len() == setup.m, Error::WrongLength(message.len(), setup.m));
        let chooser = Chooser::new(envelope::seal(setup.n, setup.k, message));
        Ok(Sender { policy: Policy::new(tables, setup.n), chooser })
    }

    /// Whether the moves so far hold the whole message. The game in hand must still be finished.
    pub fn is_done(&self) -> bool {
        self.chooser.is_done()
    }

    /// The spy's move in a position of the setup's board.
    ///
    /// # Panics
    /// If the position does not fit the tables' board.
    pub fn choose(&mut self, board: &Staircase) -> Move {
        let offers = self.policy.offers(board);
        offers[self.chooser.choose(offers.iter().map(|offer| offer.weight))].bite
    }
}

/// Reads a message from the spy's moves.
#[cfg_attr(not(single_file), derive(Clone))]
pub struct Receiver<'a> {
    setup: Setup,
    policy: Policy<'a>,
    collector: Collector,
}

impl<'a> Receiver<'a> {
    /// Starts on a log.
    ///
    /// # Errors
    /// If the tables do not serve the setup.
    pub fn new(tables: &'a Tables, setup: Setup) -> Result<Receiver<'a>, Error> {
        setup.check(tables)?;
        let collector = Collector::new(envelope::sealed_length(setup.m));
        Ok(Receiver { setup, policy: Policy::new(tables, setup.n), collector })
    }

    /// Whether the moves so far hold a whole message.
    pub fn is_done(&self) -> bool {
        self.collector.is_done()
    }

    /// Takes the spy's next move and the position before it.
    ///
    /// # Errors
    /// If the position does not fit the tables' board, or the spy never plays that move there.
    /// The receiver is then as it was before.
    pub fn observe(&mut self, board: &Staircase, bite: Move) -> Result<(), Error> {
        #[cfg(not(single_file))]
        self.policy.check_fit(board)?;
        let offers = self.policy.offers(board);
        let choice = offers.iter().position(|offer| offer.bite == bite);
        let choice = choice.ok_or(Error::NeverPlayed(bite))?;
        self.collector.record(offers.iter().map(|offer| offer.weight), choice);
        Ok(())
    }

    /// The start of the message, as far as the moves so far settle it.
    ///
    /// These bits are unchecked: they are right if those moves are, and noise after any damage.
    #[cfg(not(single_file))]
    pub fn settled(&self) -> Vec<bool> {
        let mut bits = self.collector.settled().to_vec();
        bits.truncate(self.setup.m);
        envelope::scramble(&mut bits);
        bits
    }

    /// The message.
    ///
    /// # Errors
    /// If the moves are too few or do not pass its check.
    pub fn finish(self) -> Result<Vec<bool>, Error> {
        ensure!(self.is_done(), Error::TooFewBits(self.setup.m));
        envelope::open(self.setup.n, self.setup.k, self.collector.finish()).ok_or(Error::FailsCheck)
    }
}
