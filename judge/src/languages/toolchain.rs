//! One language's tools on this machine: building a source with them, and telling their trouble
//! from the source's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, bail, ensure};
use chomp_jury::Transport;
use chomp_text::{decoded, printable};

use super::table::{Language, Step, System, Values};
use super::{Languages, ToolError, hints, java, key_of};
use crate::process::command::{find_tool, noexec_mount};
use crate::process::folder::FreshFolder;
use crate::process::launcher::{Build, Launcher, Role};
use crate::process::limits::{Ending, Limits};
use crate::process::{POLL_PERIOD, interrupt, stderr};

const MOST_SOURCE_MB: usize = 16;
const COMPILER_MEMORY_MB: f64 = 2048.0;
/// A tool that prints more is stopped.
const MOST_PRINTED_MB: usize = 4;
/// The first errors are the ones that matter.
const SHOWN_BYTES: usize = 8 << 10;
/// With less room a solution's build may fail, although a trivial program's does not.
const LEAST_ROOM_MB: usize = 16;
/// Only Windows and Mono need the extension, and it harms no other.
const PROGRAM: &str = "solution.exe";

pub struct Toolchain {
    name: String,
    extension: String,
    /// A language that the user has added has no row.
    row: Option<&'static Language>,
    compiler: Tool,
    starter: Tool,
    build_limits: Limits,
    run_limits: Limits,
    hidden: Vec<PathBuf>,
}

/// A command whose program has been found, unless that is yet to be built.
struct Tool {
    program: Option<PathBuf>,
    words: Vec<String>,
    /// By the user, in place of the table's.
    is_given: bool,
}

/// What a tool printed, and how it failed if it did.
struct Said {
    text: String,
    failure: Option<String>,
}

impl Toolchain {
    pub fn find(
        languages: &Languages,
        source: &Path,
        run_limits: Limits,
        hidden: &[PathBuf],
    ) -> Result<Self, ToolError> {
        let (row, extension) = (Language::of(source), key_of(source));
        let name = languages.name_of(source).unwrap_or_else(|| extension.clone());
        let changes = languages.changes.get(&extension).cloned().unwrap_or_default();
        let find = |given: Option<Vec<String>>, usual: Option<&Step>, option| {
            let is_given = given.is_some();
            let usual = usual.map(|step| step.choices(System::THIS));
            let choices = given.map(|words| vec![words]).or(usual).unwrap_or(vec![Vec::new()]);
            choices.iter().find_map(|words| Tool::find(words, is_given)).ok_or_else(|| {
                let programs: Vec<_> = choices.iter().map(|words| printable(&words[0])).collect();
                let install = row.filter(|_| !is_given).map(|it| it.install[System::THIS as usize]);
                ToolError(format!(
                    "{name} needs `{}`, which was not found. Install {} and put it on PATH, or \
                     give another command with {option} {extension}=COMMAND",
                    programs.join("` or `"),
                    install.unwrap_or("it"),
                ))
            })
        };
        let compiler = find(changes.build, row.map(|it| &it.build), "--build")?;
        let start = changes.start.or_else(|| row.is_none().then(|| vec!["{program}".to_owned()]));
        let starter = find(start, row.map(|it| &it.start), "--start")?;
        let build_limits =
            Limits { memory_mb: COMPILER_MEMORY_MB, ..Limits::with_time(languages.build_seconds) };
        let hidden = hidden.to_vec();
        Ok(Self { name, extension, row, compiler, starter, build_limits, run_limits, hidden })
    }

    /// The inner error is the message of a CE.
    pub fn build(self, source: &Path) -> anyhow::Result<Result<Launcher, String>> {
        let name = printable(&source.file_name().unwrap_or_default().to_string_lossy());
        let text = read(source).with_context(|| format!("cannot read {}", source.display()))?;
        if text.len() > MOST_SOURCE_MB << 20 {
            return Ok(Err(format!("{name} is over the limit of {MOST_SOURCE_MB} MB")));
        }
        if self.extension == "py"
            && !self.compiler.words.is_empty()
            && let Some(message) = hints::python_encoding_error(&name, &text)
        {
            return Ok(Err(message));
        }
        match self.compile(&path::absolute(source)?, &text)? {
            Ok(mut launcher) => {
                launcher.tools_check = Mutex::new(Some(Box::new(move |it| self.try_out(it))));
                Ok(Ok(launcher))
            }
            Err(message) => self.try_out(None).and_then(|()| Ok(Err(message + &self.signature()?))),
        }
    }

    /// Builds `text`, under the name of `source`.
    fn compile(&self, source: &Path, text: &[u8]) -> anyhow::Result<Result<Launcher, String>> {
        let folder = FreshFolder::new("chomp-build-")?;
        if let Some(cause) = noexec_mount(&folder.path).filter(|_| self.starter.program.is_none()) {
            bail!(self.error(format!("{cause}; set TMPDIR to a folder elsewhere")));
        }
        let lossy = String::from_utf8_lossy(text);
        let (stem, class, text) = if self.extension == "java" {
            let names = java::names(&lossy);
            (names.file, names.main_class, lossy.as_bytes())
        } else {
            // A plain name, since compilers trip over spaces, other alphabets and a leading dash;
            // and a random one, so that it hides no file that the source includes.
            let name = folder.path.file_name().unwrap_or_default().to_string_lossy();
            (name.replace('-', "_"), String::new(), text)
        };
        let copy_name = format!("{stem}.{}", self.extension);
        let [copy, program] = [&copy_name, PROGRAM].map(|it| folder.path.join(it));
        match fs::write(&copy, text) {
            Err(error) if error.kind() == ErrorKind::InvalidFilename => {
                return Ok(Err("no file can have the public class's name".to_owned()));
            }
            written => written.with_context(no_room)?,
        }

        let in_folder = Values {
            source: copy_name.as_ref(),
            program: PROGRAM.as_ref(),
            folder: folder.path.as_ref(),
            origin: source.parent().unwrap_or(source).as_ref(),
            class: class.as_ref(),
            memory_mb: self.run_limits.memory_mb,
        };
        if let Some(compiler) = self.launcher(&self.compiler, &in_folder, self.build_limits)
            && let Some(mut message) = run(compiler, Role::Compiler, Some(&folder.path))?.failure
        {
            let hint = hints::for_build(&message, &lossy, &copy_name, source);
            message.extend(hint.map(|hint| format!("\n\n{hint}")));
            let message = hints::with_own_name(message.as_bytes(), source, &copy);
            return Ok(Err(String::from_utf8_lossy(&message).into_owned()));
        }
        if !program.is_file() && self.starter.words.iter().any(|word| word == "{program}") {
            let no_build = "it starts as {program}, but --build gives no command".to_owned();
            ensure!(!self.compiler.words.is_empty(), self.error(no_build));
            return Ok(Err("the compiler made no program".to_owned()));
        }
        let from_afar = Values { source: copy.as_ref(), program: program.as_ref(), ..in_folder };
        let mut launcher =
            self.launcher(&self.starter, &from_afar, self.run_limits).expect("no start is empty");
        launcher.build = Some(Build { source: source.to_owned(), copy, _folder: folder });
        Ok(Ok(launcher))
    }

    /// There is none for an empty command.
    fn launcher(&self, tool: &Tool, values: &Values, limits: Limits) -> Option<Launcher> {
        let mut words = tool.words.iter().map(|word| values.fill(word));
        let program = tool.program.clone().map_or(words.next()?, OsString::from);
        let mut launcher = Launcher::new(program, limits, &self.hidden);
        launcher.arguments.extend(words);
        Some(launcher)
    }

    /// Builds and starts a trivial program as a solution would be, to see that the tools work.
    fn try_out(&self, run_folder: Option<&Path>) -> anyhow::Result<()> {
        let folder = FreshFolder::new("chomp-room-")?;
        fs::write(folder.path.join("room"), vec![1; LEAST_ROOM_MB << 20]).with_context(no_room)?;
        let Some(row) = self.row else { return Ok(()) };
        let source = folder.path.join("trivial").with_extension(&self.extension);
        let (tool, verb, words) = match self.compile(&source, row.trivial.as_bytes())? {
            Err(message) => (&self.compiler, "build", message),
            Ok(launcher) => match run(launcher, Role::Spy, run_folder)? {
                Said { failure: Some(failure), .. } => (&self.starter, "run", failure),
                Said { text, .. } if text == "ok" => return Ok(()),
                Said { text, .. } => {
                    (&self.starter, "run", format!("it printed `{text}` in place of `ok`"))
                }
            },
        };
        let tool = tool.program.as_ref().map_or("this system".to_owned(), |program| {
            format!("`{}`", printable(&program.to_string_lossy()))
        });
        bail!(self.error(format!("{tool} cannot {verb} even a trivial program\n{words}")))
    }

    fn error(&self, why: String) -> ToolError {
        ToolError(format!("{} cannot be judged here: {why}", self.name))
    }

    /// The end of a CE: the compiler, its version and its dialect.
    fn signature(&self) -> anyhow::Result<String> {
        let Tool { program: Some(program), words, is_given } = &self.compiler else {
            return Ok(String::new());
        };
        let mut question = Launcher::new(program.into(), self.build_limits, &self.hidden);
        question.arguments.push(self.row.map_or("--version", |row| row.version).into());
        let answer = run(question, Role::Compiler, None)?;
        // `csc` names its version, and then fails for want of a source.
        let version = answer.text.lines().next().filter(|_| answer.failure.is_none() || !is_given);
        let dialect = self.row.and_then(|row| row.dialect).filter(|_| !is_given);
        Ok(format!(
            "\n\nThe compiler is `{}`{}.{}",
            printable(&words[0]),
            version.map_or(String::new(), |version| format!(": {version}")),
            dialect.map_or(String::new(), |dialect| format!(" {dialect}")),
        ))
    }
}

impl Tool {
    fn find(words: &[String], is_given: bool) -> Option<Self> {
        let program = match words.first() {
            Some(word) if !word.contains('{') => Some(find_tool(word)?),
            _ => None,
        };
        Some(Self { program, words: words.to_vec(), is_given })
    }
}

/// Runs a tool to its end, with no input, in this folder or else a fresh one.
fn run(mut launcher: Launcher, role: Role, folder: Option<&Path>) -> anyhow::Result<Said> {
    launcher.folder = folder.map(Path::to_owned);
    let (run, mut channel) = launcher.start(role)?;
    channel.close_when_sent();
    channel.inbox.most_copied = (MOST_PRINTED_MB << 20) + 1;
    while !channel.has_ended() && channel.inbox.copy.len() < channel.inbox.most_copied {
        channel.exchange(POLL_PERIOD)?;
    }
    let is_flood = !channel.has_ended();
    if is_flood {
        run.remote.stop();
    }
    let report = run.report()?;
    interrupt::check()?;

    let shown =
        |bytes: &[u8]| printable(String::from_utf8_lossy(bytes).replace("\r\n", "\n").trim_end());
    let printed = &channel.inbox.copy;
    let text = shown(&printed[..printed.len().min(SHOWN_BYTES)]);
    let who = if role == Role::Compiler { "the compiler" } else { "the program" };
    let is_explained = matches!(report.ending, Ending::Exited(_)) && !text.is_empty();
    let why = match report.ending.fault() {
        _ if is_flood => format!("{who} printed over {MOST_PRINTED_MB} MB"),
        None => return Ok(Said { text, failure: None }),
        Some(_) if is_explained => String::new(),
        Some((_, cause)) => format!("{who} failed: {cause}"),
    };
    let cut = if printed.len() > SHOWN_BYTES { "[the rest is left out]" } else { "" };
    let parts = [&text, cut, &shown(stderr::short_end(&report.stderr)), &why];
    let failure = parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n");
    Ok(Said { text, failure: Some(failure) })
}

fn no_room() -> String {
    let place = std::env::temp_dir();
    format!("a build needs {LEAST_ROOM_MB} MB in the temporary folder {}", place.display())
}

/// Up to one byte past the limit. No compiler reads UTF-16, and Java's stops at a byte-order mark.
fn read(source: &Path) -> anyhow::Result<Vec<u8>> {
    ensure!(fs::metadata(source)?.is_file(), "it is not a file");
    let mut text = Vec::new();
    decoded(File::open(source)?).take((MOST_SOURCE_MB << 20) as u64 + 1).read_to_end(&mut text)?;
    Ok(text)
}
