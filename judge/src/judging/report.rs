//! The report on a solution's tests: a table, or the same as JSON.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use chomp_jury::{BotKind, FULL_MARKS, Fault, Params, Scale, Tally, Verdict, total_score};
use chomp_review::analysis::blunders::NAMED_LOSSES;
use chomp_text::{counted, printable};
use console::style;
use serde::Serialize;

use super::test::{Setup, TestResult};
use crate::comparison::sample::Sample;
use crate::languages::CompileError;
use crate::process::command::as_one_word;
use crate::process::limits::Usage;

const NOT_KEPT_APART: &str = if cfg!(target_os = "linux") {
    "The runs were not kept apart, so a file could carry the message: that needs Linux's \
     Landlock, and no --cwd."
} else {
    "The runs were not kept apart, so a file could carry the message: that needs Linux."
};

#[derive(Serialize)]
pub struct RunReport {
    #[serde(flatten)]
    params: Params,
    bot: BotKind,
    seed: u64,
    full_marks: Scale,
    score: u32,
    /// Of the accepted tests, as are the next two.
    mean_bits_per_game: Option<f64>,
    standard_error: Option<f64>,
    /// The mean less what full marks need.
    margin: Option<f64>,
    /// Whether the runs were confined, so that only the moves could carry the message.
    kept_apart: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    compile_error: Option<String>,
    tests: Vec<TestResult>,
    /// The folder with the tests' files, fit to be shown.
    #[serde(skip)]
    out: Option<String>,
}

impl RunReport {
    pub fn new(setup: &Setup, bot: BotKind, tests: Vec<TestResult>, kept_apart: bool) -> Self {
        let score = total_score(tests.iter().map(|test| test.tally.score));
        let bits = Sample::of(accepted(&tests).map(|test| test.tally.bits_per_game));
        Self {
            params: setup.params,
            bot,
            seed: setup.seed,
            full_marks: setup.scale,
            score,
            mean_bits_per_game: bits.map(|bits| bits.mean),
            standard_error: bits.and_then(Sample::standard_error),
            margin: bits.map(|bits| bits.mean - setup.scale.full_marks()),
            kept_apart,
            compile_error: None,
            tests,
            out: None,
        }
    }

    pub fn not_compiled(
        setup: &Setup,
        bot: BotKind,
        numbers: RangeInclusive<u32>,
        error: &CompileError,
    ) -> Self {
        let tests = numbers.map(TestResult::not_compiled).collect();
        Self { compile_error: Some(error.to_string()), ..Self::new(setup, bot, tests, true) }
    }

    pub fn saved_in(self, folder: Option<&Path>) -> Self {
        Self { out: folder.map(|it| as_one_word(&it.to_string_lossy())), ..self }
    }

    pub fn all_ok(&self) -> bool {
        self.tests.iter().all(|test| test.verdict == Verdict::Ok)
    }

    fn lost(&self) -> u64 {
        self.tests.iter().map(|test| test.tally.lost).sum()
    }

    pub fn missed_targets(&self, min_score: Option<u32>, max_lost: Option<u64>) -> Vec<String> {
        let (score, lost) = (self.score, self.lost());
        let low = min_score.filter(|&least| score < least);
        let high = max_lost.filter(|&most| lost > most);
        let low = low.map(|least| format!("failed: the score is {score}; --min-score is {least}"));
        let high = high
            .map(|most| format!("failed: {} lost; --max-lost is {most}", counted(lost, "game")));
        low.into_iter().chain(high).collect()
    }

    /// Each warning once, and the first thing that an accepted solution had to say.
    pub fn remarks(&self) -> Vec<String> {
        let warnings: BTreeSet<_> =
            self.tests.iter().flat_map(|test| &test.warnings).map(|it| &it.en).collect();
        let said = accepted(&self.tests).find_map(|test| {
            let line = test.runs.iter().find_map(|run| run.stderr.trim_end().lines().last())?;
            Some(format!("note: in test {}, stderr ends with: {}", test.number, printable(line)))
        });
        warnings.into_iter().map(|warning| format!("warning: {warning}")).chain(said).collect()
    }

    fn write_losing_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.tests.iter().flat_map(|test| {
            test.losing_moves.iter().map(|blunder| format!("test {}, {blunder}", test.number))
        });
        let named: Vec<_> = moves.take(NAMED_LOSSES).collect();
        if named.is_empty() {
            return Ok(());
        }
        writeln!(f, "\nThe moves that lost:\n{}", named.join("\n"))?;
        if let more @ 1.. = self.lost() - named.len() as u64 {
            writeln!(f, "and {} lost.", counted(more, "more game"))?;
        }
        match &self.out {
            Some(out) => writeln!(f, "To see the boards, run `chomp-judge analyse {out}`."),
            None => writeln!(
                f,
                "To see the boards, add `--out logs`, then run `chomp-judge analyse logs`."
            ),
        }
    }

    fn write_tests(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = "test  verdict     games     lost  bits a game       time      memory  score";
        writeln!(f, "{}", style(heading).bold())?;
        self.tests.iter().try_for_each(|test| write_row(f, test))?;
        if !self.all_ok() {
            writeln!(f)?;
        }
        self.tests.iter().try_for_each(|test| write_fault(f, test))?;
        self.write_losing_moves(f)?;
        writeln!(f)?;
        if !self.kept_apart {
            writeln!(f, "{NOT_KEPT_APART}")?;
        }
        self.write_mean(f)
    }

    fn write_mean(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((mean, margin)) = self.mean_bits_per_game.zip(self.margin) else { return Ok(()) };
        write!(f, "bits a game: {mean:.1}")?;
        if let Some(error) = self.standard_error {
            write!(f, " (standard error {error:.1})")?;
        }
        let side = if margin < 0.0 { "short of" } else { "over" };
        writeln!(f, ", {:.1} {side} the {} of full marks", margin.abs(), self.full_marks)
    }
}

fn accepted(tests: &[TestResult]) -> impl Iterator<Item = &TestResult> {
    tests.iter().filter(|test| test.verdict == Verdict::Ok)
}

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {} bot, seed {}\n", self.params.describe(), self.bot.name(), self.seed)?;
        match &self.compile_error {
            Some(message) => {
                let verdict = style(Verdict::CompileError.code()).red().bold();
                writeln!(f, "{verdict}: the source does not compile\n\n{message}\n")?;
            }
            None => self.write_tests(f)?,
        }
        let total = format!("total: {} / {}", self.score, FULL_MARKS as usize * self.tests.len());
        writeln!(f, "{}", style(total).bold())
    }
}

/// A failed test in brief, for the moment when it is known.
pub fn news_of(test: &TestResult) -> Option<String> {
    let fault = test.fault.as_ref()?;
    let lines = if fault.error.is_empty() { fault.stderr.last() } else { fault.error.first() };
    let said = lines.map(|line| format!("\n  ! {line}")).unwrap_or_default();
    let bare = Fault::new(fault.verdict, fault.run, fault.turn, fault.cause.clone());
    Some(format!("test {}: {bare}{said}", test.number))
}

fn write_fault(f: &mut fmt::Formatter<'_>, test: &TestResult) -> fmt::Result {
    let Some(fault) = &test.fault else { return Ok(()) };
    writeln!(f, "test {}: {fault}", test.number)?;
    let Some(run) = test.runs.last() else { return Ok(()) };
    let is_all_shown = run.stderr.trim_end().lines().map(printable).eq(fault.stderr.clone());
    match &run.stderr_file {
        _ if is_all_shown || fault.stderr.is_empty() => Ok(()),
        Some(file) => writeln!(f, "  all of its stderr is in {}", printable(file)),
        None => writeln!(f, "  to keep all of its stderr, add `--out logs`"),
    }
}

fn write_row(f: &mut fmt::Formatter<'_>, test: &TestResult) -> fmt::Result {
    let number = test.number;
    let Tally { games, lost, bits_per_game, score } = test.tally;
    let Usage { cpu_seconds, memory_mb } = test.usage();
    let verdict = style(test.verdict.code());
    let (verdict, rate) = match test.verdict {
        Verdict::Ok => (verdict.green(), format!("{bits_per_game:.1}")),
        _ => (verdict.red().bold(), "-".to_owned()),
    };
    writeln!(
        f,
        "{number:>4}  {verdict:<7}  {games:>8} {lost:>8}  {rate:>11}  {cpu_seconds:>7.2} s  \
         {memory_mb:>7.1} MB  {score:>5.2}"
    )
}
