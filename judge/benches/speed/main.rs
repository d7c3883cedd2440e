//! Measures a spy and the judge against the floor (see `floor.rs`), on one of the jury's tests.
//!
//!     cargo bench -p chomp-judge --bench speed -- /absolute/path/to/spy [/and/to/its/port]
//!
//! `--quick` plays one round with a short message.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use chomp_jury::olympiad;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;

/// Odd, so that the median is a measurement.
const REPEATS: usize = 21;
const QUICK_BITS: usize = 2000;

struct Measurement {
    cpu_seconds: [f64; 2],
    memory_mb: [f64; 2],
    /// The judge and its wardens, over both runs.
    judge_seconds: f64,
}

struct Round {
    floor: Measurement,
    spy: Measurement,
    /// The spy in C++.
    port: Option<Measurement>,
}

fn main() -> anyhow::Result<()> {
    let mut args: Vec<_> = std::env::args_os().skip(1).collect();
    // `cargo test --all-targets` runs this too, but only `cargo bench` passes the flag.
    let mut take = |flag| args.extract_if(.., |arg| arg == flag).count() > 0;
    if !take("--bench") {
        return Ok(());
    }
    let (repeats, bits) = if take("--quick") { (1, QUICK_BITS) } else { (REPEATS, olympiad::M) };
    let spy = Path::new(args.first().context("name the spy's executable after `--`")?);
    let port = args.get(1).map(Path::new);
    ensure!(args.iter().all(|arg| Path::new(arg).is_absolute()), "the paths must be absolute");

    let folder = tempfile::tempdir()?;
    let (floor, lines) = build_floor(spy, bits, folder.path())?;
    let measure = |program| measure(program, bits, None);
    let round = |number| -> anyhow::Result<_> {
        let port = || port.map(measure).transpose();
        Ok(if number % 2 == 0 {
            Round { floor: measure(&floor)?, spy: measure(spy)?, port: port()? }
        } else {
            Round { port: port()?, spy: measure(spy)?, floor: measure(&floor)? }
        })
    };
    let rounds = (0..repeats).map(round).collect::<Result<Vec<_>, _>>()?;

    println!("One test, {lines} lines exchanged; medians of {repeats} interleaved rounds\n");
    println!("           CPU  floors  (quartiles)  peak memory");
    print_row("floor", &rounds, |r| (r.floor.cpu_seconds[0], Some(r.floor.memory_mb[0])));
    print_row("run 1", &rounds, |r| (r.spy.cpu_seconds[0], Some(r.spy.memory_mb[0])));
    print_row("run 2", &rounds, |r| (r.spy.cpu_seconds[1], Some(r.spy.memory_mb[1])));
    print_row("judge", &rounds, |r| (r.spy.judge_seconds, None));
    if port.is_some() {
        println!("\nThe C++ spy's CPU, as a multiple of the Rust spy's\n");
        for run in 0..2 {
            let ratio =
                |r: &Round| Some(r.port.as_ref()?.cpu_seconds[run] / r.spy.cpu_seconds[run]);
            let [low, ratio, high] = quartiles(rounds.iter().filter_map(ratio));
            println!("run {}  {ratio:.2}  ({low:.2}-{high:.2})", run + 1);
        }
    }
    Ok(())
}

/// Each ratio is taken within its round, so that a change in the machine's load cancels out.
fn print_row(name: &str, rounds: &[Round], pick: fn(&Round) -> (f64, Option<f64>)) {
    let [_, seconds, _] = quartiles(rounds.iter().map(|round| pick(round).0));
    let [low, floors, high] = quartiles(rounds.iter().map(|r| pick(r).0 / r.floor.cpu_seconds[0]));
    print!("{name}  {:4.0} ms  {floors:6.2}  ({low:.2}-{high:.2})", seconds * 1e3);
    if let Some(memory) = rounds.iter().map(|round| pick(round).1).collect::<Option<Vec<_>>>() {
        print!("  {:8.1} MB", quartiles(memory.into_iter())[1]);
    }
    println!();
}

fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[(values.len() - 1) * quarter / 4])
}

/// Records the spy and compiles the floor. Returns its path, and the number of lines exchanged.
fn build_floor(spy: &Path, bits: usize, folder: &Path) -> anyhow::Result<(PathBuf, usize)> {
    measure(spy, bits, Some(folder))?;
    let script = script(&fs::read_to_string(folder.join("test-01.log"))?);
    fs::write(folder.join("script"), &script)?;
    fs::write(folder.join("floor.rs"), include_str!("floor.rs"))?;
    let floor = folder.join("floor");
    let mut rustc = Command::new("rustc");
    rustc.arg("-O").arg(folder.join("floor.rs")).arg("-o").arg(&floor);
    ensure!(rustc.status().context("cannot start rustc")?.success(), "the floor did not compile");
    Ok((floor, script.lines().count()))
}

fn script(log: &str) -> String {
    // The floor reads the parameters and the message first.
    let mut script = String::from("\n\n");
    let (mut spy_opens, mut spy_moves) = (true, true);
    for line in log.lines().skip(3) {
        script += if spy_moves { line } else { "" };
        script += "\n";
        spy_moves = !spy_moves;
        if line == "1 1" {
            spy_opens = !spy_opens;
            spy_moves = spy_opens;
        }
    }
    script + if spy_opens { "0\n" } else { "\n0\n" }
}

fn measure(program: &Path, bits: usize, out: Option<&Path>) -> anyhow::Result<Measurement> {
    let mut judge = Command::new(env!("CARGO_BIN_EXE_chomp-judge"));
    judge.args(["run", "--tests", "1", "--json", "--m", &bits.to_string()]);
    if let Some(folder) = out {
        judge.arg("--out").arg(folder);
    }
    let before = cpu_of_children()?;
    let output = judge.arg("--").arg(program).output()?;
    let spent = cpu_of_children()? - before;
    let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{} was not accepted:\n{said}", program.display());

    let report: Value = serde_json::from_slice(&output.stdout)?;
    let of_runs = |key: &str| {
        [0, 1].map(|run| report["tests"][0]["runs"][run][key].as_f64().expect("both runs happened"))
    };
    let cpu_seconds = of_runs("cpu_seconds");
    let judge_seconds = spent - cpu_seconds[0] - cpu_seconds[1];
    Ok(Measurement { cpu_seconds, memory_mb: of_runs("memory_mb"), judge_seconds })
}

fn cpu_of_children() -> nix::Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
