//! The two runs of a test, each from its start to its first fault.

use std::io::Read;

use chomp_jury::dialogue::{Dialogue, Failure, longest_answer};
use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::log_writer::LogWriter;
use chomp_jury::message::Message;
use chomp_jury::rules::bot::Bot;
use chomp_jury::rules::series::Turn;
use chomp_jury::transport::Transport;
use chomp_text::Words;
use serde::Serialize;

use super::{fate, habits, hints};
use crate::languages::own_name;
use crate::process::channel::Channel;
use crate::process::launcher::{Launcher, Role, Run};
use crate::process::limits::Usage;
use crate::process::{interrupt, stderr};

/// How much of run 2's output is kept, in bytes. The longest message fits.
const LONGEST_ANSWER: usize = 16 << 20;
const FULL_JAVA_HEAP: &str = "java.lang.OutOfMemoryError: Java heap space";

/// What a solution printed, apart from its moves.
#[derive(Default)]
pub struct Printed {
    /// Of each run.
    pub stderr: [Vec<u8>; 2],
    pub answer: Vec<u8>,
}

impl Printed {
    /// Each text with the ending of its file.
    pub fn files(&self) -> [(&'static str, &[u8]); 3] {
        let [first, second] = &self.stderr;
        [("run1.stderr", first), ("run2.stderr", second), ("answer", &self.answer)]
    }
}

#[derive(Debug, Serialize)]
pub struct RunResult {
    #[serde(flatten)]
    pub usage: Usage,
    /// Only its end.
    pub stderr: String,
    /// Where the rest was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr_file: Option<String>,
}

/// What a test's runs have shown so far.
pub struct Runs<'a> {
    launcher: &'a Launcher,
    pub results: Vec<RunResult>,
    pub warnings: Vec<Words>,
    pub printed: Printed,
}

impl<'a> Runs<'a> {
    pub fn new(launcher: &'a Launcher) -> Self {
        Self { launcher, results: Vec::new(), warnings: Vec::new(), printed: Printed::default() }
    }

    /// Run 1.
    pub fn spy(
        &mut self,
        message: &Message,
        bot: &mut Bot,
        log: &mut LogWriter,
    ) -> anyhow::Result<Option<Fault>> {
        let (run, channel) = self.launcher.start(Role::Spy)?;
        let mut dialogue = Dialogue::new(channel, log.params().m());
        let played = dialogue.play(message, bot, log);
        let turn = played.is_err().then(|| log.series().turn());
        Ok(self.conclude(run, &mut dialogue, played, turn)?.map(|fault| fault.after(log)))
    }

    /// Run 2.
    pub fn receiver(&mut self, message: &Message, log: impl Read) -> anyhow::Result<Option<Fault>> {
        let (mut run, mut channel) = self.launcher.start(Role::Receiver)?;
        channel.copy_output(LONGEST_ANSWER);
        channel.begin_with(log);
        let mut habit = None;
        // An empty message needs neither the log nor an answer.
        let has_time = self.launcher.limits.wall_seconds >= habits::LEAST_WALL_SECONDS;
        if has_time && !message.digits().is_empty() {
            habit = habits::watch_receiver(&mut channel, &mut run, longest_answer(message))?;
        }
        let mut dialogue = Dialogue::new(channel, message.digits().len());
        let received = dialogue.receive(message);
        let fault = self.conclude(run, &mut dialogue, received, None)?;
        self.warnings.extend(habit.filter(|_| fault.is_none()));
        self.printed.answer = dialogue.channel.take_copy();
        Ok(fault)
    }

    /// Sees a run to its end and names its first fault.
    ///
    /// A wrong line comes before whatever the process does next. Output that merely ran out is
    /// explained by the process's fate, if that was bad.
    fn conclude(
        &mut self,
        run: Run,
        dialogue: &mut Dialogue<Channel>,
        exchange: Result<(), Failure>,
        turn: Option<Turn>,
    ) -> anyhow::Result<Option<Fault>> {
        let breach = match exchange.and_then(|()| dialogue.expect_end()) {
            Ok(()) => None,
            Err(Failure::Breach(breach)) => Some(breach),
            Err(Failure::Io(error)) => return Err(error.into()),
        };
        let fresh: Vec<_> = dialogue.warnings().filter(|it| !self.warnings.contains(it)).collect();
        self.warnings.extend(fresh);
        let ran_out = dialogue.channel.has_ended();
        if !ran_out {
            run.stop();
        }
        let mut report = run.report()?;
        interrupt::check()?;
        if let Some((source, copy)) = self.launcher.command.source_and_copy() {
            report.stderr = own_name::restore(&report.stderr, source, copy);
        }

        let number = self.results.len() as u8 + 1;
        let output = dialogue.channel.progress();
        let fate = fate::verdict(&report.ending, &self.launcher.limits, output).filter(|_| ran_out);
        let fault = fate
            .map(|(verdict, cause)| Fault::new(verdict, number, turn, cause))
            .or(breach.map(|breach| Fault::of_breach(breach, number, turn)))
            .map(|fault| self.explained(fault, &report.stderr));
        if fault.is_some() && turn == Some(Turn { game: 1, r#move: 1 }) {
            self.launcher.command.check_tools()?;
        }
        let stderr = String::from_utf8_lossy(stderr::short_end(&report.stderr)).into_owned();
        self.printed.stderr[self.results.len()] = report.stderr;
        self.results.push(RunResult { usage: report.usage, stderr, stderr_file: None });
        Ok(fault)
    }

    fn explained(&self, fault: Fault, stderr: &[u8]) -> Fault {
        let stderr = String::from_utf8_lossy(stderr::long_end(stderr));
        let mut fault = fault.with_stderr(&stderr);
        // The judge has sized that heap by the limit. In a second thread the error leaves code 0.
        if self.launcher.command.source_and_copy().is_some()
            && matches!(fault.verdict, Verdict::RuntimeError | Verdict::WrongAnswer)
            && stderr.contains(FULL_JAVA_HEAP)
        {
            let limit = self.launcher.limits.memory_mb;
            fault.verdict = Verdict::MemoryLimit;
            fault.cause = format!("needed more heap than fits in {limit} MB");
        }
        if let Some(hint) = crate::languages::hint(self.launcher, &stderr)
            .or_else(|| hints::find(self.launcher, &fault))
        {
            fault.cause += &format!(" ({hint})");
        }
        fault
    }
}
