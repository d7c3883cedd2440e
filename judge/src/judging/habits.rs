//! Habits that pass here and fail under other judges. They get a warning, and keep their verdict.

use std::io;

use chomp_jury::transport::Transport;
use chomp_text::Words;

use crate::process::POLL_PERIOD;
use crate::process::channel::Channel;
use crate::process::launcher::Run;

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
pub const LEAST_WALL_SECONDS: f64 = 2.0;

/// Sends the log, and holds back the end of the input for a while to see whether the receiver needs
/// it. Returns the warning that it has earned. The answer, of at most `longest` bytes, stays unread.
pub fn watch_receiver(
    channel: &mut Channel,
    run: &mut Run,
    longest: usize,
) -> io::Result<Option<Words>> {
    while channel.has_unread_input()? {
        if let Some(line) = channel.peek_line(longest, POLL_PERIOD)? {
            let is_answer = !line.trim_ascii().is_empty();
            return Ok((is_answer && channel.has_unread_input()?).then_some(SKIPS_THE_LOG));
        }
    }
    let mut quiet_polls = 0;
    for _ in 0..MOST_POLLS {
        if channel.peek_line(longest, POLL_PERIOD)?.is_some() {
            break;
        }
        quiet_polls = if run.has_been_busy()? { 0 } else { quiet_polls + 1 };
        if quiet_polls == QUIET_POLLS {
            channel.close_when_sent();
            // One that was asleep for some other reason sleeps on.
            for _ in 0..2 {
                if channel.peek_line(longest, POLL_PERIOD)?.is_some() || run.has_been_busy()? {
                    return Ok(Some(WAITS_FOR_THE_END));
                }
            }
            break;
        }
    }
    Ok(None)
}
