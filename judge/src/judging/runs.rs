//! One run, from its start to its first fault. Habits that pass here and fail under other judges
//! get a warning, and keep their verdict.

use std::io::{self, Read};
use std::sync::Mutex;

use chomp_jury::dialogue::{Dialogue, Failure, Transport, longest_answer};
use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::log_writer::LogWriter;
use chomp_jury::message::Message;
use chomp_jury::rules::bot::Bot;
use chomp_jury::rules::series::Turn;
use chomp_text::Words;

use super::cores::Seat;
use super::hints;
use crate::languages::{self, own_name};
use crate::process::channel::{Channel, Progress};
use crate::process::launcher::{Launcher, Role, Run};
use crate::process::limits::{Ending, Limits, Usage};
use crate::process::{POLL_PERIOD, stderr};

/// How much of run 2's output is kept beyond the longest answer, in bytes.
const SPARE_ANSWER_BYTES: usize = 1 << 20;
const FULL_JAVA_HEAP: &str = "java.lang.OutOfMemoryError: Java heap space";

const WAITS_FOR_THE_END: Words = Words::fixed(
    "run 2 waits for the end of its input. Here that comes after the log, but other judges keep \
     the input open until they have the answer: read exactly the games that the log announces, \
     then print and flush",
    "второй запуск ждёт конца ввода. Здесь ввод кончается после лога, но другие системы не \
     закрывают его, пока не получат ответ: прочитайте ровно столько партий, сколько указано в \
     логе, затем выведите ответ и сбросьте буфер",
);

const SKIPS_THE_LOG: Words = Words::fixed(
    "run 2 answers before it has read the whole log. That is accepted here, but other judges may \
     not listen until they have sent it all",
    "второй запуск отвечает, не дочитав лог. Здесь это допускается, но другие системы могут не \
     читать ответ, пока не отправят лог целиком",
);

/// A receiver that has its log and does nothing for so many polls is taken to be waiting.
const QUIET_POLLS: u32 = 5;
/// After so many, its input ends even if it has been busy all along.
const MOST_POLLS: u32 = 20;
/// Under a shorter wall limit, that delay could change the verdict.
const LEAST_WALL_SECONDS: f64 = 2.0;

/// What a run has shown.
pub struct Ran {
    pub usage: Usage,
    pub fault: Option<Fault>,
    pub warnings: Vec<Words>,
    pub stderr: Vec<u8>,
    /// What run 2 printed.
    pub answer: Vec<u8>,
}

pub struct Runner<'a> {
    pub launcher: &'a Launcher,
    pub seat: &'a Seat,
}

impl Runner<'_> {
    /// Run 1.
    pub fn spy(
        &self,
        message: &Message,
        bot: &mut Bot,
        log: &mut LogWriter,
    ) -> anyhow::Result<Ran> {
        let (run, channel) = self.seat.start(self.launcher, Role::Spy)?;
        let mut dialogue = Dialogue::new(channel, log.params().m());
        let played = dialogue.play(message, bot, log);
        let turn = played.is_err().then(|| log.series().turn());
        let ran = self.conclude(1, run, dialogue, played, turn)?;
        Ok(Ran { fault: ran.fault.map(|fault| fault.after(log)), ..ran })
    }

    /// Run 2.
    pub fn receiver(&self, message: &Message, log: impl Read) -> anyhow::Result<Ran> {
        let (run, mut channel) = self.seat.start(self.launcher, Role::Receiver)?;
        channel.copy_output(longest_answer(message) + SPARE_ANSWER_BYTES);
        channel.begin_with(log);
        let mut habit = None;
        // An empty message needs neither the log nor an answer.
        if self.launcher.limits.wall_seconds >= LEAST_WALL_SECONDS && !message.digits().is_empty() {
            habit = watch_receiver(&mut channel, &run, longest_answer(message))?;
        }
        let mut dialogue = Dialogue::new(channel, message.digits().len());
        let received = dialogue.receive(message);
        let mut ran = self.conclude(2, run, dialogue, received, None)?;
        ran.warnings.extend(habit.filter(|_| ran.fault.is_none()));
        Ok(ran)
    }

    /// Sees a run to its end and names its first fault.
    ///
    /// A wrong line comes before whatever the process does next. Output that merely ran out is
    /// explained by the process's fate, if that was bad.
    fn conclude(
        &self,
        number: u8,
        run: Run,
        mut dialogue: Dialogue<Channel>,
        exchange: Result<(), Failure>,
        turn: Option<Turn>,
    ) -> anyhow::Result<Ran> {
        let breach = match exchange.and_then(|()| dialogue.expect_end()) {
            Ok(()) => None,
            Err(Failure::Breach(breach)) => Some(breach),
            Err(Failure::Io(error)) => return Err(error.into()),
        };
        let (ran_out, output) = (dialogue.channel.has_ended(), dialogue.channel.progress);
        if !ran_out {
            run.stop();
        }
        let report = run.report()?;
        self.seat.check()?;

        let launcher = self.launcher;
        // A class's results must stay small, whatever its entries print.
        let kept =
            if launcher.is_entry { stderr::long_end(&report.stderr) } else { &report.stderr };
        let stderr = match launcher.command.source_and_copy() {
            Some((source, copy)) => own_name::restore(kept, source, copy),
            None => kept.to_vec(),
        };
        let fault = fate(&report.ending, &launcher.limits, output)
            .filter(|_| ran_out)
            .map(|(verdict, cause)| Fault::new(verdict, number, turn, cause))
            .or(breach.map(|breach| Fault::of_breach(breach, number, turn)));
        if fault.is_some() && turn == Some(Turn { game: 1, r#move: 1 }) {
            // Runs that waited side by side fail together, and the first try serves them all.
            static TRYING: Mutex<()> = Mutex::new(());
            let _alone = TRYING.lock();
            launcher.command.check_tools()?;
        }
        let refused_write = report.refused_write.as_deref();
        let seen = ran_out.then_some(hints::Seen { output, refused_write });
        let fault = fault.map(|fault| self.explained(fault, &stderr, seen));
        let (warnings, answer) = (dialogue.warnings().collect(), dialogue.channel.take_copy());
        Ok(Ran { usage: report.usage, fault, warnings, stderr, answer })
    }

    /// Only a run whose output ran out has been `seen` to its end.
    fn explained(&self, fault: Fault, stderr: &[u8], seen: Option<hints::Seen>) -> Fault {
        let (launcher, stderr) = (self.launcher, String::from_utf8_lossy(stderr::long_end(stderr)));
        let mut fault = fault.with_stderr(&stderr);
        // The judge has sized that heap by the limit. In a second thread the error leaves code 0.
        if launcher.command.source_and_copy().is_some()
            && matches!(fault.verdict, Verdict::RuntimeError | Verdict::WrongAnswer)
            && stderr.contains(FULL_JAVA_HEAP)
        {
            fault.verdict = Verdict::MemoryLimit;
            fault.cause = format!("needed more heap than fits in {} MB", launcher.limits.memory_mb);
        }
        let hint =
            languages::hint(launcher, &stderr).or_else(|| hints::find(launcher, &fault, seen?));
        fault.cause.extend(hint.map(|hint| format!(" ({hint})")));
        fault
    }
}

/// The verdict and the cause, unless the run ended as it should.
fn fate(ending: &Ending, limits: &Limits, output: Progress) -> Option<(Verdict, String)> {
    let cause = ending.describe(limits);
    Some(match ending {
        Ending::Exited(0) => return None,
        Ending::Exited(_)
        | Ending::Killed(_)
        | Ending::OutOfDisk
        | Ending::TooMuchStderr
        | Ending::LeftFiles(_)
        | Ending::Stopped => (Verdict::RuntimeError, cause),
        Ending::OutOfMemory => (Verdict::MemoryLimit, cause),
        Ending::OutOfTime | Ending::StillBusy => (Verdict::TimeLimit, cause),
        Ending::Idle => (Verdict::IdleLimit, format!("{cause}{}", why_idle(output))),
    })
}

fn why_idle(output: Progress) -> &'static str {
    match output {
        Progress::Nothing => {
            ", and nothing was flushed: no output arrived at all. Does it flush each line, and \
             read exactly what it is sent?"
        }
        Progress::MidLine => {
            ", and its last line has no line end. Does it end and flush each line?"
        }
        Progress::WholeLines => {
            ". Does it end and flush each line, read exactly what it is sent, and ever finish?"
        }
    }
}

/// Sends the log, and holds back the end of the input for a while to see whether the receiver needs
/// it. Returns the warning that it has earned. The answer, of at most `longest` bytes, stays unread.
fn watch_receiver(channel: &mut Channel, run: &Run, longest: usize) -> io::Result<Option<Words>> {
    while channel.has_unread_input()? {
        if let Some(line) = channel.peek_line(longest, POLL_PERIOD)? {
            let is_answer = !line.trim_ascii().is_empty();
            return Ok((is_answer && channel.has_unread_input()?).then_some(SKIPS_THE_LOG));
        }
    }
    let mut cpu_seconds = 0.0;
    let mut has_been_busy = || {
        let now = run.activity()?;
        let before = std::mem::replace(&mut cpu_seconds, now.usage.cpu_seconds);
        io::Result::Ok(before != cpu_seconds || now.is_runnable)
    };
    let mut quiet_polls = 0;
    for _ in 0..MOST_POLLS {
        if channel.peek_line(longest, POLL_PERIOD)?.is_some() {
            break;
        }
        quiet_polls = if has_been_busy()? { 0 } else { quiet_polls + 1 };
        if quiet_polls == QUIET_POLLS {
            channel.close_when_sent();
            // One that was asleep for some other reason sleeps on.
            for _ in 0..2 {
                if channel.peek_line(longest, POLL_PERIOD)?.is_some() || has_been_busy()? {
                    return Ok(Some(WAITS_FOR_THE_END));
                }
            }
            break;
        }
    }
    Ok(None)
}
