//! `chomp-judge pipes`.

use std::fs;
use std::path::PathBuf;

use chomp_jury::{Dialogue, Failure, Fault, Scale, Turn, Verdict};
use chomp_output::{Folder, Plan};
use chomp_text::{counted, printable};

use super::Failed;
use crate::judging::spooled_log;
use crate::options::SetupArgs;
use crate::process::{NamedPipes, interrupt};
use crate::{output, saved};

/// Serve run 1 through the named pipes game.in and game.out, for a solution under a debugger
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to make the pipes, except on Windows [default: the system's temporary folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Where to save game.log and game.secret
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Which test of `run` to play, with its message and its bot
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    test: u32,
    #[command(flatten)]
    setup: SetupArgs,
}

#[cfg(unix)]
const EXAMPLES: &str = "\
Example:
  chomp-judge pipes --dir /tmp                  # in one terminal
  ./solution < /tmp/game.in > /tmp/game.out     # in another, or in a debugger
  ./solution < game.log | cmp - game.secret     # run 2

There are no limits on time or memory. Ctrl-C saves the moves so far.";

#[cfg(windows)]
const EXAMPLES: &str = r"Example, for cmd.exe:
  chomp-judge pipes                                      in one window
  solution < \\.\pipe\game.in > \\.\pipe\game.out        in another, or in a debugger
  solution < game.log > answer & fc answer game.secret   run 2

There are no limits on time or memory. Ctrl-C saves the moves so far.";

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let setup = args.setup.resolve(Scale::default())?;
    let message = setup.message(args.test);
    let path = args.out.join("game.log");
    let mut plan = Plan::reading(&args.setup.message);
    // Not held: a debugger's session is long, and the folder is usually the current one.
    if !args.out.is_dir() {
        Folder::claim(&args.out)?;
        fs::create_dir_all(&args.out)?;
    }
    let log_file = saved::plan_test(&mut plan, &path)?;
    interrupt::defer()?;
    let mut pipes = NamedPipes::make(args.dir.as_deref())?;
    if !pipes.are_where_the_jurys_are() {
        let jurys = NamedPipes::JURY_FOLDER;
        output::note(format_args!(
            "note: the jury's pipes are in {jurys}, and these are not. For a solution that opens \
             them there, use --dir {jurys}"
        ));
    }
    let [input, output] = pipes.paths.each_ref().map(|path| path.display());
    output::note(format_args!(
        "{}. Waiting for a solution that reads {input} and writes {output}",
        setup.params.describe()
    ));

    let mut dialogue = Dialogue::new(pipes.connect()?, setup.params.m());
    let mut log = spooled_log(setup.params);
    let played = dialogue.play(&message, &mut setup.strategy.bot(setup.seed, args.test), &mut log);
    let turn = log.series().turn();
    let fault = played.as_ref().err().map(|failure| match failure {
        Failure::Breach(breach) => Fault::of_breach(breach.clone(), 1, Some(turn)),
        Failure::Io(error) => Fault::new(Verdict::Stopped, 1, Some(turn), error.to_string()),
    });
    let fault = fault.map(|fault| fault.after(&log));

    dialogue.warnings().for_each(|warning| output::note(format_args!("warning: {warning}")));
    let is_empty = fault.is_some() && turn == (Turn { game: 1, r#move: 1 });
    let (name, secret) = (path.display(), path.with_extension("secret"));
    let saved = if is_empty && log_file.has_content() {
        Ok(format!("No move was made, so {name} is kept as it is\n"))
    } else {
        saved::save(&path, &mut log, &message, fault.as_ref())
            .map(|()| format!("Saved {name} and {}\n", secret.display()))
    };
    let (games, lost) = (counted(log.series().finished(), "game"), log.series().lost());
    let outcome =
        fault.map_or_else(|| format!("Run 1 is over: {games}, {lost} lost"), |it| it.to_string());
    output::print(format!("{outcome}\n"))?;
    output::print(printable(&saved?))?;
    match played {
        Ok(()) => Ok(()),
        Err(Failure::Breach(_)) => Err(Failed.into()),
        Err(Failure::Io(error)) => Err(error.into()),
    }
}
