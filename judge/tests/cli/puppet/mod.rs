//! A solution that does as it is told, on any system: this test program itself, started as
//! `PROGRAM --puppet SCRIPT`.
//!
//! A script is steps joined by `;`, and [`Puppet::perform`] lists them. `FIRST | SECOND` reads the
//! run's number, and then follows that run's script.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub mod system;
#[cfg(target_os = "linux")]
mod traces;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::time::Duration;

pub const FLAG: &str = "--puppet";

/// The system calls this before `main`, where the test harness would start to print.
#[used]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(all(unix, not(target_vendor = "apple")), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = play_if_asked;

extern "C" fn play_if_asked() {
    let words: Vec<_> = std::env::args().collect();
    if let [_, flag, script, ..] = &words[..]
        && flag == FLAG
    {
        let [input, output] = system::standard_streams();
        let (input, output) = (Some(BufReader::new(input)), Some(output));
        let played = Puppet { input, output, held: Vec::new() }.play(script);
        process::exit(played.inspect_err(|error| eprintln!("puppet: {error}")).map_or(99, |()| 0));
    }
}

pub fn program() -> PathBuf {
    std::env::current_exe().unwrap()
}

/// Such a script cannot be played by a confined run.
pub fn writes_on_the_desk(script: &str) -> bool {
    ["save-rest ", "sign ", "mark ", "hang-from-test "].iter().any(|step| script.contains(step))
}

struct Puppet {
    input: Option<BufReader<File>>,
    output: Option<File>,
    held: Vec<u8>,
}

impl Puppet {
    fn play(&mut self, mut script: &str) -> io::Result<()> {
        if let Some((first, second)) = script.split_once('|') {
            // Past the buffer, so that nothing more is taken from the pipe.
            let mut run = [0; 2];
            self.input().get_mut().read_exact(&mut run)?;
            script = if run[0] == b'1' { first } else { second };
        }
        for step in script.split(';').map(str::trim).filter(|step| !step.is_empty()) {
            let (name, rest) = step.split_once(' ').unwrap_or((step, ""));
            self.perform(name, rest)?;
        }
        Ok(())
    }

    fn perform(&mut self, name: &str, rest: &str) -> io::Result<()> {
        let text = rest.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\s", " ");
        let number = || rest.parse::<f64>().unwrap();
        let file = || Path::new(&std::env::var_os("DESK").unwrap()).join(rest);
        match name {
            "solve" => self.solve(&text)?,
            "echo" => self.print(&format!("{text}\n"))?,
            "print" => self.print(&text)?,
            "repeat" => {
                let (count, text) = text.split_once(' ').unwrap();
                self.print(&text.repeat(count.parse().unwrap()))?;
            }
            "flood" => loop {
                self.print(&text.repeat(1000))?;
            },
            "warn" => eprintln!("{text}"),
            "warn-lines" => io::stderr().write_all(&b"line\n".repeat(number() as usize))?,
            "warn-file" => eprintln!("{}", fs::read_to_string(rest)?),
            "warn-variable" => eprintln!("{:?}", std::env::var(rest).ok()),
            "warn-arguments" => std::env::args().skip(3).for_each(|word| eprintln!("{word}")),

            "read" => (0..number() as usize).try_for_each(|_| self.line().map(drop))?,
            "expect" => assert_eq!(self.line()?, text),
            "read-to-end" => _ = io::copy(self.input(), &mut io::sink())?,
            "save-rest" => _ = io::copy(self.input(), &mut File::create(file())?)?,
            "save-line" => fs::write(rest, self.line()?)?,
            "fill-files" => {
                let (count, bytes) = rest.split_once(' ').unwrap();
                for name in 0..count.parse::<u32>().unwrap() {
                    let mut zeros = io::repeat(0).take(bytes.parse().unwrap());
                    io::copy(&mut zeros, &mut File::create(name.to_string())?)?;
                }
            }
            "copy" => _ = rest.split_once(' ').map(|(from, to)| fs::copy(from, to).unwrap()),
            "echo-file" => self.print(&(fs::read_to_string(rest)? + "\n"))?,
            "open-input" => self.input = Some(BufReader::new(File::open(rest)?)),
            "open-output" => self.output = Some(File::options().write(true).open(rest)?),
            "close-input" => self.input = None,
            "close-output" => self.output = None,

            "follow" => self.play(&fs::read_to_string(rest)?)?,
            "exit" => process::exit(number() as i32),
            // SAFETY: none; the fault ends the process.
            "crash" => unsafe { black_box(std::ptr::dangling_mut::<u8>()).write_volatile(0) },
            "sleep" => std::thread::sleep(Duration::from_secs_f64(number())),
            "spin" => loop {
                std::hint::spin_loop();
            },
            "hold-mb" => self.held = black_box(vec![1; (number() as usize) << 20]),
            "reserve-mb" => self.held = black_box(Vec::with_capacity((number() as usize) << 20)),

            "start" => drop(child(rest).spawn()?),
            "call" => drop(child(rest).status()),
            "sign" => File::create(file().join(process::id().to_string())).map(drop)?,
            "tally" => File::options().append(true).create(true).open(file())?.write_all(b".")?,
            "await-tally" => {
                // Slowly, so that the judge sees it waiting.
                while fs::read(file().with_file_name("tally"))?.len() < number() as usize {
                    self.play("sleep 0.1")?;
                }
            }
            "mark" => fs::write(file(), "")?,
            "await" => crate::support::wait_until(|| file().exists()),
            "await-three" => {
                crate::support::wait_until(|| file().read_dir().unwrap().count() == 3);
            }
            "hang-from-test" => {
                // Each test starts the puppet twice.
                let starts = Path::new(&std::env::var_os("DESK").unwrap()).join("starts");
                File::options().append(true).create(true).open(&starts)?.write_all(b".")?;
                if fs::read(starts)?.len() as f64 > 2.0 * (number() - 1.0) {
                    self.play("mark hanging; sleep 100")?;
                }
            }
            _ => system::perform(name, rest),
        }
        Ok(())
    }

    /// A correct solution for n = 2 and k = 1 that carries one bit in each game, and loses them all.
    /// The bot can only open with `2 2`. The spy plays `2 1` for a 0 or `1 2` for a 1. Each line
    /// gets `extra` before its end.
    fn solve(&mut self, extra: &str) -> io::Result<()> {
        let (run, _, third_line) = (self.line()?, self.line()?, self.line()?);
        if run == "1" {
            for (game, bit) in third_line.chars().enumerate() {
                if game % 2 == 1 {
                    self.line()?;
                }
                self.print(&format!("{}{extra}\n", if bit == '0' { "2 1" } else { "1 2" }))?;
                self.line()?;
                self.print(&format!("1 1{extra}\n"))?;
            }
            return self.print(&format!("0{extra}\n"));
        }
        let mut bits = String::new();
        for game in 0..third_line.parse().unwrap() {
            self.perform("read", if game % 2 == 1 { "1" } else { "0" })?;
            bits.push(if self.line()? == "2 1" { '0' } else { '1' });
            self.perform("read", "2")?;
        }
        self.print(&format!("{bits}{extra}\n"))
    }

    fn input(&mut self) -> &mut BufReader<File> {
        self.input.as_mut().unwrap()
    }

    fn line(&mut self) -> io::Result<String> {
        self.input().lines().next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.as_mut().unwrap().write_all(text.as_bytes())
    }
}

/// A child's steps are joined by `,`, and its own children's by `+`.
fn child(steps: &str) -> Command {
    let mut command = Command::new(program());
    command.arg(FLAG).arg(steps.replace(',', ";").replace('+', ","));
    command
}
