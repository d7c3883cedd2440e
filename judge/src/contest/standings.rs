//! Who scored what. This is also the contest's JSON.

use std::cmp::Ordering;
use std::fmt;

use chomp_jury::{Verdict, total_score};
use chomp_text::{Words, printable};
use console::style;
use serde::Serialize;

use super::class::{self, PassedOver, Pupil};
use super::results::{Attempt, Mark, Record};
use crate::options::Options;

#[derive(Serialize)]
pub struct Standings {
    /// All that is needed to repeat the contest.
    #[serde(flatten)]
    pub options: Options,
    /// Whether the system confined every run that counts to its own folder.
    pub kept_apart: bool,
    pub entries: Vec<Standing>,
    /// The names of the pupils for whom the next call has work left.
    pub not_judged: Vec<String>,
    pub passed_over: Vec<PassedOver>,
}

/// A pupil's row.
#[derive(Serialize)]
pub struct Standing {
    /// Equal scores share one. There is none without a score.
    pub rank: Option<usize>,
    pub name: String,
    pub folder: String,
    /// Its error is that of any attempt.
    #[serde(flatten)]
    pub best: Card,
    /// Why the score is 0 with no test played, or is not final. The whole class may read it.
    pub note: Option<Words>,
    /// The best first.
    pub attempts: Vec<Card>,
    /// The files of the pupil's folder that are no attempts.
    pub passed_over: Vec<String>,
    #[serde(skip)]
    pub record: Record,
}

/// What one source achieved.
#[derive(Clone, Default, Serialize)]
pub struct Card {
    pub file: Option<String>,
    pub language: Option<String>,
    /// Its folder, within the pupil's.
    pub attempt: Option<String>,
    /// There is none until the source is judged.
    pub score: Option<u32>,
    /// The mean of the accepted tests.
    pub bits_per_game: Option<f64>,
    pub lost: u64,
    /// Why the judge could not do all its work.
    pub error: Option<String>,
    pub tests: Vec<Mark>,
}

impl Card {
    pub fn of(attempt: &Attempt) -> Self {
        let tests: Vec<_> = attempt.tests.iter().map(|test| test.mark).collect();
        let accepted = || tests.iter().filter(|mark| mark.verdict == Verdict::Ok);
        let bits = accepted().map(|mark| mark.tally.bits_per_game).reduce(|sum, bits| sum + bits);
        Self {
            file: Some(attempt.file.clone()),
            language: Some(attempt.language.clone()),
            attempt: Some(class::name_of(&attempt.folder)),
            score: Some(total_score(tests.iter().map(|mark| mark.tally.score))),
            bits_per_game: bits.map(|sum| sum / accepted().count() as f64),
            lost: tests.iter().map(|mark| mark.tally.lost).sum(),
            error: None,
            tests,
        }
    }

    pub fn is_of(&self, attempt: &Attempt) -> bool {
        self.attempt.as_ref().is_some_and(|folder| attempt.folder.ends_with(folder))
    }

    /// Puts the higher score first, and then more bits a game.
    fn order(&self, other: &Self) -> Ordering {
        let bits = |card: &Self| card.bits_per_game.unwrap_or(-1.0);
        other.score.cmp(&self.score).then(bits(other).total_cmp(&bits(self)))
    }

    /// Each verdict and how many tests got it, such as `9 OK, 1 TL`.
    fn verdicts(&self) -> String {
        let mut codes: Vec<_> = self.tests.iter().map(|mark| mark.verdict.code()).collect();
        codes.sort_by_key(|&code| (code != "OK", code));
        let counts =
            codes.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0]));
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl Standing {
    pub fn new(pupil: Pupil, record: Record, mut attempts: Vec<Card>) -> Self {
        attempts.sort_by(Card::order);
        let reason = pupil.reason();
        let nothing = || Card { score: reason.as_ref().map(|_| 0), ..Card::default() };
        let mut best = attempts.first().cloned().unwrap_or_else(nothing);
        best.error = pupil.error.or_else(|| attempts.iter().find_map(|card| card.error.clone()));
        let unfinished = best.error.as_ref().map(|_| match best.score {
            Some(_) => Words::fixed("not all is judged yet", "проверено ещё не всё"),
            None => Words::fixed("not judged yet", "ещё не проверено"),
        });
        Self {
            rank: None,
            name: pupil.name,
            folder: class::name_of(&record.folder),
            best,
            note: reason.or(unfinished),
            attempts,
            passed_over: pupil.others,
            record,
        }
    }

    /// The attempt that gives the score.
    pub fn counted(&self) -> Option<&Attempt> {
        self.record.attempts.iter().find(|attempt| self.best.is_of(attempt))
    }
}

impl Standings {
    pub fn new(options: Options, mut entries: Vec<Standing>, passed_over: Vec<PassedOver>) -> Self {
        entries.sort_by(|a, b| a.best.order(&b.best));
        let mut rank = 1;
        for equals in entries.chunk_by_mut(|a, b| a.best.score == b.best.score) {
            equals.iter_mut().for_each(|entry| entry.rank = entry.best.score.map(|_| rank));
            rank += equals.len();
        }
        let kept_apart = entries.iter().flat_map(Standing::counted).all(|it| it.kept_apart);
        let unfinished = entries.iter().filter(|entry| entry.best.error.is_some());
        let not_judged = unfinished.map(|entry| entry.name.clone()).collect();
        Self { options, kept_apart, entries, not_judged, passed_over }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.entries.iter().map(|entry| entry.best.verdicts().len()).fold(5, usize::max);
        let heading = format!("rank  score  bits a game      lost  {:<width$}  name", "tests");
        writeln!(f, "{}", style(heading).bold())?;
        for Standing { rank, name, best, note, .. } in &self.entries {
            let [rank, score, bits, lost] = [
                rank.map(|rank| rank.to_string()),
                best.score.map(|score| score.to_string()),
                best.bits_per_game.map(|bits| format!("{bits:.1}")),
                best.attempt.as_ref().map(|_| best.lost.to_string()),
            ]
            .map(|cell| cell.unwrap_or("-".to_owned()));
            let name = note.as_ref().map_or(name.clone(), |note| format!("{name} ({note})"));
            let (verdicts, name) = (best.verdicts(), printable(&name).replace('\n', "\\n"));
            writeln!(
                f,
                "{rank:>4}  {score:>5}  {bits:>11}  {lost:>8}  {verdicts:<width$}  {name}"
            )?;
        }
        Ok(())
    }
}
