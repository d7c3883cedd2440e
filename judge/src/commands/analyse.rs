//! `chomp-judge analyse`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chomp_review::analysis::report::{Analyst, Report};

use super::analyse_report::InWords;
use super::output;
use super::setup::ScaleArgs;
use crate::{input, saved};

/// Find the moves that lost games, where the bits went, and what to change first
#[derive(clap::Args)]
#[command(visible_alias = "analyze", after_help = EXAMPLES)]
pub struct Args {
    /// Anybody's logs, whole or from failed runs, or folders of them; `-` for standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// Print JSON, which lists every blunder
    #[arg(long)]
    json: bool,
    /// Take the best play from this table file, instead of the built-in and released tables
    #[arg(long, value_name = "FILE")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    scale: ScaleArgs,
}

const EXAMPLES: &str = "\
Example:
  chomp-judge run --out logs -- ./solution
  chomp-judge analyse logs

A move is safe if the spy can then win whatever the bot does. A blunder is an unsafe move
where a safe one was at hand. Several logs count as the tests of one solution.";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let scale = args.scale.full_marks;
    let candidates = input::candidate_tables(args.tables.as_deref())?;
    let (mut analyst, mut logs, mut code) = (Analyst::new(scale), Vec::new(), ExitCode::SUCCESS);
    for argument in &args.logs {
        for path in logs_at(argument)? {
            let name = path.display().to_string();
            let test = saved::open(&path, &candidates, output::note)?.context(name.clone())?;
            if let Some(damage) = test.damage.as_ref().filter(|damage| !damage.is_cut()) {
                output::note(format_args!("error: {name}: {damage}"));
                code = ExitCode::FAILURE;
            }
            logs.push(analyst.analyse(name, &test));
        }
    }
    if args.json {
        output::print_json(&Report::new(&logs, scale))?;
    } else {
        let groups = logs.chunk_by(|a, b| a.params == b.params);
        let texts: Vec<_> =
            groups.map(|logs| InWords(&Report::new(logs, scale)).to_string()).collect();
        output::print(texts.join("\n\n"))?;
    }
    Ok(code)
}

/// The path itself, or a folder's logs in order. Windows' shells do not expand `*.log`.
fn logs_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut logs: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read {}", path.display()))?;
    logs.retain(|log| log.extension().is_some_and(|it| it.eq_ignore_ascii_case("log")));
    ensure!(!logs.is_empty(), "the folder {} has no .log file", path.display());
    // Shorter names first, so that test 100 follows test 99.
    logs.sort_by_key(|log| (log.as_os_str().len(), log.clone()));
    Ok(logs)
}
