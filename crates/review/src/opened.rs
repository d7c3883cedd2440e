//! What a log and the files beside it amount to. Every command and the site ask here.

use chomp_jury::{Fault, FaultFile, Log, NamedFile, Salvage, Scale, Shortfall, Tally, olympiad};
use chomp_spy::{Move, Tables};
use chomp_text::Words;
use serde::Serialize;

use crate::spy::recovery::{self, Flaw, Message, Origin, Undecodable};
use crate::spy::spy_turns;

/// The other files of a log's test.
#[derive(Default)]
pub struct Beside {
    /// `NAME.fault`.
    pub fault_words: Option<NamedFile>,
    /// `NAME.fault.json`.
    pub fault_data: Option<NamedFile>,
    /// Whether there is a `NAME.secret`, which shows that a judge wrote the log.
    pub has_secret: bool,
    /// Whether the log has just been hidden, and so is no test, whatever its m.
    pub is_own: bool,
}

impl Beside {
    /// The faults that these files record, whichever logs they belong to.
    pub fn faults(&self) -> Vec<FaultFile> {
        FaultFile::read(self.fault_words.as_ref(), self.fault_data.as_ref())
    }
}

const OF_ANOTHER_LOG: Words =
    Words::fixed("it is the fault of another log", "он относится к другому логу");

/// The kinds of log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Whole and legal games, which earn their score.
    Sound,
    /// Sound games in which our spy hid somebody's own message. They are not a test of a solution.
    Hidden,
    /// A fault is recorded, or the moves are too few to hold the message.
    Failed,
    /// The log is not as it was written.
    Damaged,
}

/// A log, with all that is known of how its test went.
pub struct OpenedTest<'t> {
    /// The moves before the first bad line.
    pub log: Log,
    /// The fault that is recorded for this very log.
    pub fault: Option<Fault>,
    /// Why the fault files beside the log do not count.
    pub ignored_fault: Option<Words>,
    /// A bad line, a cut that no fault explains, or the place where our spy's games go wrong.
    pub damage: Option<Flaw>,
    /// Why the moves of a run that reached its end cannot hold the message.
    pub shortfall: Option<Shortfall>,
    /// What our spy hid, if the games are its own.
    pub message: Option<Message<'t>>,
    /// The tables that may have made the log, and that know the best play.
    pub(crate) candidates: &'t [Tables],
    /// Whether the log is of a test, even if our spy played it.
    is_test: bool,
}

impl<'t> OpenedTest<'t> {
    /// Opens anybody's log. `candidates` are the tables that our spy may have played it with.
    pub fn open(salvage: Salvage, beside: &Beside, candidates: &'t [Tables]) -> Self {
        let (own, others): (Vec<_>, Vec<_>) =
            beside.faults().into_iter().partition(|file| file.belongs_to(&salvage.log));
        // A file that names its run says more than a damaged one.
        let fault = own.into_iter().map(|file| file.fault).min_by_key(|fault| fault.run == 0);
        let ignored_fault = (fault.is_none() && !others.is_empty()).then_some(OF_ANOTHER_LOG);
        let is_judged = beside.has_secret || fault.is_some();
        let m = salvage.log.params().m();
        let is_test = is_judged || !beside.is_own && [0, olympiad::M].contains(&m);
        let found = recovery::find(&salvage, candidates, Origin::Unknown);
        let Salvage { log, damage: bad_line, .. } = salvage;
        let in_text = bad_line.or_else(|| log.cut().filter(|_| fault.is_none()));
        // A good solution's games resemble our spy's, so that alone must not cost them their score.
        let lost_a_line = !is_test && found.obstacle.as_ref().is_some_and(|it| is_swap(it, &log));
        let may_be_ours = lost_a_line || in_text.is_some() && !is_judged && m > 0;
        let message = found.message.filter(|message| message.is_whole || may_be_ours);
        let in_moves = found.obstacle.filter(|_| message.as_ref().is_some_and(|it| !it.is_whole));
        let damage = in_text.map(Flaw::Text).or(in_moves.map(Flaw::Moves));
        let mut test = Self {
            log,
            fault,
            ignored_fault,
            damage,
            shortfall: None,
            message,
            candidates,
            is_test,
        };
        test.shortfall = test.is_delivered().then(|| test.log.shortfall()).flatten();
        test
    }

    /// Which kind of log this is.
    pub fn state(&self) -> State {
        if self.damage.is_some() {
            State::Damaged
        } else if self.fault.is_some() || self.shortfall.is_some() {
            State::Failed
        } else if self.message.is_some() && !self.is_test {
            State::Hidden
        } else {
            State::Sound
        }
    }

    /// What the games earn as a test.
    pub fn tally(&self, scale: Scale) -> Tally {
        let (games, lost) = (self.log.games(), self.log.lost());
        match self.state() {
            State::Sound | State::Hidden => {
                Tally::delivered(self.log.params().m(), games, lost, scale)
            }
            State::Failed | State::Damaged => Tally::failed(games, lost),
        }
    }

    /// Why the games earn nothing.
    pub fn failure(&self) -> Option<String> {
        let damage = self.damage.as_ref().map(|damage| match damage {
            _ if damage.is_cut() => format!("the log stops before {}", self.log.next_turn()),
            _ => damage.to_string(),
        });
        let fault = || self.fault.as_ref().map(Fault::to_string);
        damage.or_else(fault).or_else(|| self.shortfall.map(|why| why.to_string()))
    }

    /// Whether the games tell how a solution did. A cut may be the end of its failed run, but other
    /// damage came later, and a hidden message is no test.
    pub(crate) fn tests_a_solution(&self) -> bool {
        let may_be_a_run = self.is_test || self.message.is_none();
        may_be_a_run && self.damage.as_ref().is_none_or(Flaw::is_cut)
    }

    /// The game in which the moves stop early. A fault at a game's first move leaves no trace in
    /// the log, so that game may have no move.
    pub fn unfinished_game(&self) -> Option<u64> {
        let is_due = self.fault.as_ref().is_some_and(|fault| fault.turn.is_some());
        (is_due || !self.log.is_complete()).then(|| self.log.next_turn().game)
    }

    /// Whether these are all the games of a run 1 that reached its final `0`.
    pub(crate) fn is_delivered(&self) -> bool {
        self.damage.is_none() && self.unfinished_game().is_none()
    }
}

/// After a lost line each side has the other's moves, so our spy seems to lose that game.
fn is_swap(obstacle: &Undecodable, log: &Log) -> bool {
    let Undecodable::At(at, _) = obstacle else { return false };
    spy_turns(log).any(|spy| spy.turn.game == at.game && spy.bite == Move::POISON)
}
