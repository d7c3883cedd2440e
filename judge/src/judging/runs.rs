//! A test's runs, each from its start to its first fault. Habits that pass here and fail under other
//! judges get a warning, and keep their verdict.

use std::io;

use chomp_jury::{Dialogue, Failure, Fault, Transport, Turn, Verdict, longest_answer};
use chomp_review::analysis::blunders;
use chomp_text::Words;

use super::cores::Seat;
use super::hints::{Seen, explain};
use super::test::{RunResult, Setup, Test, TestResult};
use crate::languages::hints::with_own_name;
use crate::process::POLL_PERIOD;
use crate::process::channel::Channel;
use crate::process::launcher::{Launcher, Role, Run};
use crate::process::stderr::{long_end, short_end};

/// How much of run 2's output is kept beyond the longest answer, in bytes.
const SPARE_ANSWER_BYTES: usize = 1 << 20;

const TOO_FEW_FOR_RANDOM_BITS: Words = Words::fixed(
    "the games are too few to hold a random message of this length. That is accepted with \
     --message, but `check` gives their log 0",
    "партий слишком мало, чтобы вместить случайное сообщение такой длины. С `--message` это \
     допускается, но `check` даст их логу 0",
);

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

pub struct Runner<'a> {
    pub launcher: &'a Launcher,
    pub seat: &'a Seat,
}

impl Runner<'_> {
    /// Plays the runs that are due. One that fails [`Seat::check`] leaves no trace, and is still due.
    pub fn play_up_to(&self, last_run: Role, test: &mut Test) -> anyhow::Result<()> {
        if test.result.runs.is_empty() {
            *test = self.spy(test.setup, test.result.number)?;
        }
        if last_run == Role::Receiver && !test.is_over() {
            self.receiver(test)?;
        }
        Ok(())
    }

    /// Run 1.
    fn spy<'a>(&self, setup: &'a Setup, number: u32) -> anyhow::Result<Test<'a>> {
        let (mut test, message) = (Test::new(setup, number), setup.message(number));
        let (run, channel) = self.seat.start(self.launcher, Role::Spy)?;
        let mut dialogue = Dialogue::new(channel, setup.params.m());
        let mut bot = setup.strategy.bot(setup.seed, number);
        let played = dialogue.play(&message, &mut bot, &mut test.log);
        let turn = played.is_err().then(|| test.log.series().turn());
        (test.stderr[0], _) = self.conclude(&mut test.result, run, dialogue, played, turn)?;

        let Test { result, log, .. } = &mut test;
        result.fault = match (result.fault.take(), log.shortfall()) {
            (Some(fault), _) => Some(fault.after(log)),
            // A right coding may pack a chosen message into few moves.
            (None, Some(_)) if setup.fixed_message.is_some() => {
                result.warnings.push(TOO_FEW_FOR_RANDOM_BITS);
                None
            }
            (None, few) => few.map(|it| Fault::new(Verdict::WrongAnswer, 1, None, it.to_string())),
        };
        if log.series().lost() > 0 {
            result.losing_moves = blunders::first_losing_moves(log.text()?, &setup.strategy)?;
        }
        Ok(test)
    }

    /// Run 2.
    fn receiver(&self, test: &mut Test) -> anyhow::Result<()> {
        let message = test.setup.message(test.result.number);
        let (run, mut channel) = self.seat.start(self.launcher, Role::Receiver)?;
        channel.inbox.most_copied = longest_answer(&message) + SPARE_ANSWER_BYTES;
        channel.begin_with(test.log.text()?);
        let mut habit = None;
        // An empty message needs neither the log nor an answer.
        if self.launcher.limits.wall_seconds >= LEAST_WALL_SECONDS && !message.digits().is_empty() {
            habit = watch_receiver(&mut channel, &run, longest_answer(&message))?;
        }
        let mut dialogue = Dialogue::new(channel, message.digits().len());
        let received = dialogue.receive(&message);
        (test.stderr[1], test.answer) =
            self.conclude(&mut test.result, run, dialogue, received, None)?;
        test.result.warnings.extend(habit.filter(|_| test.result.fault.is_none()));
        Ok(())
    }

    /// Sees a run to its end, and adds it to the result with its first fault. Returns its stderr and
    /// the copy of its output.
    ///
    /// A wrong line comes before whatever the process does next. Output that merely ran out is
    /// explained by the process's fate, if that was bad.
    fn conclude(
        &self,
        result: &mut TestResult,
        run: Run,
        mut dialogue: Dialogue<Channel>,
        exchange: Result<(), Failure>,
        turn: Option<Turn>,
    ) -> anyhow::Result<(Vec<u8>, Vec<u8>)> {
        let breach = match exchange.and_then(|()| dialogue.expect_end()) {
            Ok(()) => None,
            Err(Failure::Breach(breach)) => Some(breach),
            Err(Failure::Io(error)) => return Err(error.into()),
        };
        let (ran_out, last_byte) = (dialogue.channel.has_ended(), dialogue.channel.inbox.last_byte);
        if !ran_out {
            run.remote.stop();
        }
        let report = run.report()?;
        self.seat.check()?;

        let (launcher, number) = (self.launcher, result.runs.len() as u8 + 1);
        // A class's results must stay small, whatever its entries print.
        let kept = if launcher.is_entry { long_end(&report.stderr) } else { &report.stderr };
        let stderr = match &launcher.build {
            Some(build) => with_own_name(kept, &build.source, &build.copy),
            None => kept.to_vec(),
        };
        let fault = match report.ending.fault().filter(|_| ran_out) {
            Some((verdict, cause)) => {
                let advice = if verdict == Verdict::IdleLimit { why_idle(last_byte) } else { "" };
                Some(Fault::new(verdict, number, turn, cause + advice))
            }
            None => breach.map(|breach| Fault::of_breach(breach, number, turn)),
        };
        if fault.is_some() && turn == Some(Turn { game: 1, r#move: 1 }) {
            launcher.check_tools()?;
        }
        let seen = ran_out.then_some(Seen {
            has_printed: last_byte.is_some(),
            refused_write: report.refused_write,
        });
        result.fault = fault.map(|fault| explain(launcher, fault, long_end(&stderr), seen));
        result.warnings.retain(|old| dialogue.warnings().all(|new| new != *old));
        result.warnings.extend(dialogue.warnings());
        let end = String::from_utf8_lossy(short_end(&stderr)).into_owned();
        result.runs.push(RunResult { usage: report.usage, stderr: end, stderr_file: None });
        Ok((stderr, dialogue.channel.inbox.copy))
    }
}

fn why_idle(last_byte: Option<u8>) -> &'static str {
    match last_byte {
        None => {
            ", and nothing was flushed: no output arrived at all. Does it flush each line, and \
             read exactly what it is sent?"
        }
        Some(b'\n') => {
            ". Does it end and flush each line, read exactly what it is sent, and ever finish?"
        }
        Some(_) => ", and its last line has no line end. Does it end and flush each line?",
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
        let now = run.remote.activity()?;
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
