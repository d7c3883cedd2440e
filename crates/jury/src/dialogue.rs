//! The jury's side of both runs.

use std::io::{self, Read};

use chomp_text::{Words, counted, numbers, quote};

use crate::olympiad::output_mib;
use crate::{Bot, IllegalMove, LogWriter, Message, Move, Side};

/// How many bytes of a line may be anything but the message.
const LINE_ALLOWANCE: usize = 1024;

const STRAY_BLANKS: Words = Words::fixed(
    "the solution prints extra spaces or blank lines. They are accepted here, but the jury's \
     visualizer rejects a trailing space: print exactly `x y`",
    "решение выводит лишние пробелы или пустые строки. Здесь это допускается, но визуализатор \
     жюри не принимает пробел в конце строки: выводите ровно `x y`",
);

const NO_LINE_END: Words = Words::fixed(
    "the solution's last line has no line end. That is accepted here, but a judge that reads \
     whole lines may never see it: end every line",
    "после последней строки решения нет перевода строки. Здесь это допускается, но система, \
     которая читает строки целиком, может её не дождаться: завершайте каждую строку",
);

const NOTHING_PRINTED: &str =
    "nothing was printed. Read standard input and print to standard output, not to a file";

/// A solution's input and output. The solution may stop reading, flood us, or vanish at any moment.
pub trait Transport<'a> {
    /// Sets the text that the solution gets before anything else.
    fn begin_with(&mut self, text: impl Read + 'a);

    /// Queues text for the solution. If that has fallen far behind, waits for it to read.
    ///
    /// # Errors
    /// If the line itself fails, or the judge is interrupted. A closed input is no error.
    fn send(&mut self, text: &[u8]) -> io::Result<()>;

    /// Closes the solution's input once it has been given everything.
    fn close_when_sent(&mut self);

    /// Waits for the next line, sending all the while. It comes without its `\n`, which the last
    /// line may lack. Of a line over `longest` bytes, only a start that is too long need come.
    ///
    /// # Errors
    /// As for [`send`](Self::send).
    fn next_line(&mut self, longest: usize) -> io::Result<Option<&[u8]>>;

    /// Whether the solution's output has run out, perhaps in the middle of a line.
    fn has_ended(&self) -> bool;
}

/// Why a run did not reach its proper end.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The solution's fault.
    #[error("{}", .0.cause)]
    Breach(Breach),
    /// Not the solution's fault.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A step outside the protocol or the rules.
#[derive(Clone, Debug)]
pub struct Breach {
    /// In words, for the solution's author.
    pub cause: String,
    /// The `x y` that was named, if that cell was already painted.
    pub cell: Option<(u8, u8)>,
}

/// What the jury says to one run, and how it takes the answers.
pub struct Dialogue<T> {
    /// The line to the solution.
    pub channel: T,
    saw_stray_blanks: bool,
    /// The final `0` or the message came without a line end.
    lacks_line_end: bool,
    line: Vec<u8>,
    bytes_heard: u64,
    output_mib: u64,
}

impl<'a, T: Transport<'a>> Dialogue<T> {
    /// One run of a test whose message has `m` bits.
    pub fn new(channel: T, m: usize) -> Self {
        let (saw_stray_blanks, lacks_line_end, line, bytes_heard) = Default::default();
        let output_mib = output_mib(m);
        Self { channel, saw_stray_blanks, lacks_line_end, line, bytes_heard, output_mib }
    }

    /// What was accepted here, and might not be elsewhere.
    pub fn warnings(&self) -> impl Iterator<Item = Words> + use<T> {
        let stray_blanks = self.saw_stray_blanks.then_some(STRAY_BLANKS);
        stray_blanks.into_iter().chain(self.lacks_line_end.then_some(NO_LINE_END))
    }

    /// Run 1, up to the spy's `0`. After a failure, `log` stands just before the faulty move.
    ///
    /// # Errors
    /// The spy's first breach, or a failure of the channel or the log.
    pub fn play(
        &mut self,
        message: &'a Message,
        bot: &mut Bot,
        log: &mut LogWriter,
    ) -> Result<(), Failure> {
        let header = io::Cursor::new(format!("1\n{}\n", log.params()));
        self.channel.begin_with(header.chain(message.digits()).chain(&b"\n"[..]));
        loop {
            let may_finish = log.series().is_between_games();
            let mut bot_move = None;
            if log.series().mover() == Side::Bot {
                let cell = bot.choose(log.series().board());
                self.send(cell)?;
                if cell == Move::POISON {
                    log.play(cell)?;
                    continue;
                }
                bot_move = Some(cell);
            }
            let answer = self.read_answer();
            if may_finish && matches!(answer, Ok(None)) {
                self.lacks_line_end = self.channel.has_ended();
                // The bot's opening move stays out of the log.
                return Ok(());
            }
            bot_move.map(|cell| log.play(cell)).transpose()?;
            let Some([x, y]) = answer? else {
                return breach("`0` in the middle of a game, which must be played to its end");
            };
            let opening = bot_move.filter(|_| may_finish);
            let cell = log.series().board().legal_move(x, y);
            log.play(cell.map_err(|illegal| refusal(&illegal, opening))?)?;
        }
    }

    /// Run 2, up to the line with the message. The channel must have been given the log.
    ///
    /// # Errors
    /// A breach if the message is wrong or missing, or a failure of the channel.
    pub fn receive(&mut self, message: &Message) -> Result<(), Failure> {
        self.channel.close_when_sent();
        let sent = message.digits();
        if sent.is_empty() {
            return Ok(());
        }
        let has_answered = self.read_line(longest_answer(message));
        // Only moves meet the visualizer.
        self.saw_stray_blanks = false;
        // Such a line may well be too long, but that is not its mistake.
        only_bits(self.line.trim_ascii())?;
        if !has_answered? {
            return self.ended_without("the message");
        }
        compare(self.line.trim_ascii(), sent)?;
        self.lacks_line_end = self.channel.has_ended();
        Ok(())
    }

    /// After the last word of a run, nothing but blanks may come.
    ///
    /// # Errors
    /// A breach if more comes, or a failure of the channel.
    pub fn expect_end(&mut self) -> Result<(), Failure> {
        self.channel.close_when_sent();
        // No jury reads this far, so blank lines here deserve no warning.
        let saw_stray_blanks = self.saw_stray_blanks;
        let more = self.read_line(LINE_ALLOWANCE);
        self.saw_stray_blanks = saw_stray_blanks;
        if more? {
            return breach(format!("expected no more output, found {}", quote(&self.line)));
        }
        Ok(())
    }

    fn ended_without<R>(&self, last_word: &str) -> Result<R, Failure> {
        match self.bytes_heard {
            0 => breach(NOTHING_PRINTED),
            _ => breach(format!("the output ended without {last_word}")),
        }
    }

    fn send(&mut self, cell: Move) -> io::Result<()> {
        self.line.clear();
        cell.append_line(&mut self.line);
        self.channel.send(&self.line)
    }

    /// The spy's move, or `None` for its `0`.
    fn read_answer(&mut self) -> Result<Option<[u64; 2]>, Failure> {
        if !self.read_line(LINE_ALLOWANCE)? {
            return self.ended_without("the final `0`");
        }
        let (answer, separators) = match numbers(&self.line) {
            Some(cell) => (Some(cell), 1),
            None if numbers(&self.line) == Some([0]) => (None, 0),
            None => {
                return breach(format!("expected `x y` or `0`, found {}", quote(&self.line)));
            }
        };
        if answer.is_some() && self.channel.has_ended() {
            // `32 3` may be the start of `32 32`.
            return breach(format!(
                "the output ended in the middle of the line {}",
                quote(&self.line)
            ));
        }
        let blanks = self.line.iter().filter(|byte| byte.is_ascii_whitespace()).count();
        self.saw_stray_blanks |= blanks != separators || self.line.contains(&b'\t');
        Ok(answer)
    }

    /// Puts the next line that is not blank into `self.line`, and tells whether there was one.
    fn read_line(&mut self, longest: usize) -> Result<bool, Failure> {
        self.line.clear();
        loop {
            let Some(line) = self.channel.next_line(longest)? else {
                return Ok(false);
            };
            let (length, is_blank) = (line.len(), line.trim_ascii().is_empty());
            if !is_blank {
                self.line.extend_from_slice(line.strip_suffix(b"\r").unwrap_or(line));
            }
            if length > longest {
                return breach(format!("a line of over {longest} bytes: {}", quote(line)));
            }
            self.bytes_heard += length as u64 + u64::from(!self.channel.has_ended());
            if self.bytes_heard > self.output_mib << 20 {
                return breach(format!("the output is over the limit of {} MiB", self.output_mib));
            }
            if !is_blank {
                return Ok(true);
            }
            self.saw_stray_blanks = true;
        }
    }
}

/// The most bytes that the line with the message may have.
pub fn longest_answer(message: &Message) -> usize {
    message.digits().len() + LINE_ALLOWANCE
}

fn breach<T>(cause: impl ToString) -> Result<T, Failure> {
    Err(Failure::Breach(Breach { cause: cause.to_string(), cell: None }))
}

/// `opening` is the bot's move just before, if that began the game.
fn refusal(illegal: &IllegalMove, opening: Option<Move>) -> Failure {
    let cell = match illegal {
        IllegalMove::Painted(cell) => Some(cell.coordinates()),
        IllegalMove::Outside { .. } => None,
    };
    let cause = match opening.filter(|_| cell.is_some()) {
        Some(opening) => format!(
            "{illegal}: the bot opens this game, and had just painted that cell with `{opening}`"
        ),
        None => illegal.to_string(),
    };
    Failure::Breach(Breach { cause, cell })
}

fn only_bits(line: &[u8]) -> Result<(), Failure> {
    let Some(place) = line.iter().position(|byte| !matches!(byte, b'0' | b'1')) else {
        return Ok(());
    };
    let (found, character) = (quote(&line[place..]), place + 1);
    breach(match line[place..].trim_ascii_start() {
        [b'0' | b'1', ..] => format!(
            "the message has spaces in it, the first at character {character}: print its bits \
             with nothing between them"
        ),
        _ => format!("expected only 0 and 1, found {found} at character {character}"),
    })
}

fn compare(received: &[u8], sent: &[u8]) -> Result<(), Failure> {
    if received == sent {
        return Ok(());
    }
    let mut faults = Vec::new();
    if received.len() != sent.len() {
        faults.push(format!(
            "it has {} instead of {}",
            counted(received.len() as u64, "bit"),
            sent.len()
        ));
    }
    let mut wrong = (1..).zip(received.iter().zip(sent)).filter(|(_, (got, wanted))| got != wanted);
    if let Some((first, _)) = wrong.next() {
        faults.push(match wrong.count() {
            0 => format!("only bit {first} differs"),
            others => format!("bit {first} is the first of {} that differ", others + 1),
        });
    }
    breach(format!("wrong message: {}", faults.join(", and ")))
}
