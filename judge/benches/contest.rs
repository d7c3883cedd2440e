//! Measures `chomp-judge contest` against building and running each entry by hand, then a late
//! entry against the same source alone, and an entry that waits for ever.
//!
//!     cargo bench -p chomp-judge --bench contest [-- --quick]
//!
//! The entries are the editorial's simplest solution: a third in C++, and the rest in Python. The
//! message is short, so that the contest's own work weighs as much as it can.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;

const JUDGE: &str = env!("CARGO_BIN_EXE_chomp-judge");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

struct Cost {
    cpu_seconds: f64,
    wall_seconds: f64,
    /// Of all the tests together, which shows that each way did the same work.
    games: u64,
}

struct Class {
    folder: tempfile::TempDir,
    sources: Vec<PathBuf>,
    tests: &'static str,
}

fn main() -> anyhow::Result<()> {
    let has = |flag: &str| std::env::args().any(|word| word == flag);
    // `cargo test --all-targets` runs this too, but only `cargo bench` passes the flag.
    if !has("--bench") {
        return Ok(());
    }
    let (entries, few, tests, wall_limit) =
        if has("--quick") { (3, 1, "1", 2.0) } else { (30, 3, "10", 11.0) };
    let class = Class::new(entries, tests)?;
    let (mut peak, mut peak_of_few) = (None, None);
    let by_hand = measure(|| class.by_hand())?;
    let bare = measure(|| class.contest("bare", &["--no-pages"], &mut None))?;
    let whole = measure(|| class.contest("whole", &[], &mut peak))?;
    Class::new(few, tests)?.contest("whole", &[], &mut peak_of_few)?;
    ensure!(bare.games == by_hand.games && whole.games == by_hand.games, "the games differ");

    println!("{entries} entries, {tests} tests each, {} games\n", by_hand.games);
    print_table(&[("by hand", &by_hand), ("contest --no-pages", &bare), ("contest", &whole)]);
    if let Some((peak, peak_of_few)) = peak.zip(peak_of_few) {
        println!("\nThe judge's peak memory: {peak_of_few:.1} MB for {few}, {peak:.1} MB for all");
    }

    let late = fs::read(Path::new(EXAMPLES).join("simple.py"))?;
    let lone = Class::new(0, tests)?;
    lone.hand_in("late.py", &late)?;
    class.hand_in("late.py", &late)?;
    let alone = measure(|| lone.contest("whole", &[], &mut None))?;
    let second = measure(|| class.contest("whole", &[], &mut None))?;
    ensure!(second.games == whole.games + alone.games, "the second call's games differ");
    println!();
    print_table(&[("one source alone", &alone), ("a second call with it", &second)]);

    let seconds = Class::new(0, tests)?.waiting_entry(wall_limit)?;
    let limits = seconds / wall_limit;
    println!("\nAn entry that waits for ever: {seconds:.1} s, or {limits:.1} wall limits");
    Ok(())
}

/// The ratios are to the first row.
fn print_table(rows: &[(&str, &Cost)]) {
    println!("{:<22} {:>8} {:>6} {:>8} {:>6}", "", "CPU", "ratio", "wall", "ratio");
    let (_, first) = rows[0];
    for (name, Cost { cpu_seconds: cpu, wall_seconds: wall, .. }) in rows {
        let (of_cpu, of_wall) = (cpu / first.cpu_seconds, wall / first.wall_seconds);
        println!("{name:<22} {cpu:6.1} s {of_cpu:6.2} {wall:6.1} s {of_wall:6.2}");
    }
}

impl Class {
    fn new(entries: usize, tests: &'static str) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("class"))?;
        let copy = |number: usize| -> anyhow::Result<_> {
            let ending = if number.is_multiple_of(3) { "cpp" } else { "py" };
            let source = folder.path().join(format!("class/entry {number}.{ending}"));
            fs::copy(Path::new(EXAMPLES).join("simple").with_extension(ending), &source)?;
            Ok(source)
        };
        Ok(Self { sources: (0..entries).map(copy).collect::<Result<_, _>>()?, folder, tests })
    }

    fn hand_in(&self, name: &str, text: &[u8]) -> anyhow::Result<()> {
        Ok(fs::write(self.folder.path().join("class").join(name), text)?)
    }

    /// The seconds that the contest takes with a pupil who forgot to flush.
    fn waiting_entry(&self, wall_limit: f64) -> anyhow::Result<f64> {
        let source = "import sys\nsys.stdout.write('32 32\\n')\nsys.stdin.read()\n";
        self.hand_in("waits.py", source.as_bytes())?;
        let mut judge = self.judge(&["contest", "class", "--out", "waiting"]);
        let start = Instant::now();
        let output = judge.args(["--wall-limit", &wall_limit.to_string()]).output()?;
        let seconds = start.elapsed().as_secs_f64();
        let standings: Value = serde_json::from_slice(&output.stdout)?;
        let tests = standings["entries"][0]["tests"].as_array().context("no entry")?;
        let has_waited = !tests.is_empty() && tests.iter().all(|test| test["verdict"] == "IL");
        ensure!(has_waited, "the entry did not wait: {standings}");
        Ok(seconds)
    }

    fn judge(&self, words: &[&str]) -> Command {
        let mut judge = Command::new(JUDGE);
        judge.current_dir(&self.folder).args(words).stdout(Stdio::piped()).stderr(Stdio::null());
        judge.args(["--json", "--seed", "1", "--m", "2000", "--tests", self.tests]);
        judge
    }

    fn by_hand(&self) -> anyhow::Result<u64> {
        let program = self.folder.path().join("program");
        let run = |source: &PathBuf| {
            let mut judge = self.judge(&["run"]);
            if source.extension().is_some_and(|ending| ending == "cpp") {
                let mut compiler = Command::new("g++");
                compiler.args(["-std=gnu++2a", "-O2", "-o"]).args([&program, source]);
                ensure!(compiler.status().context("cannot start g++")?.success(), "g++ failed");
                judge.arg("--").arg(&program);
            } else {
                judge.args(["--", "python3"]).arg(source);
            }
            games(&serde_json::from_slice(&judge.output()?.stdout)?)
        };
        self.sources.iter().map(run).sum()
    }

    fn contest(&self, out: &str, options: &[&str], peak: &mut Option<f64>) -> anyhow::Result<u64> {
        let mut judge = self.judge(&["contest", "class", "--out", out]);
        let mut judge = judge.args(options).stdout(Stdio::null()).spawn()?;
        while judge.try_wait()?.is_none() {
            *peak = peak_mb(judge.id()).or(*peak);
            std::thread::sleep(Duration::from_millis(20));
        }
        let standings = fs::read(self.folder.path().join(out).join("standings.json"));
        let standings: Value = serde_json::from_slice(&standings.context("the contest failed")?)?;
        standings["entries"].as_array().context("no entries")?.iter().map(games).sum()
    }
}

fn games(report: &Value) -> anyhow::Result<u64> {
    let accepted = |test: &Value| test["games"].as_u64().filter(|_| test["verdict"] == "OK");
    let games = report["tests"].as_array().and_then(|tests| tests.iter().map(accepted).sum());
    games.with_context(|| format!("an entry was not accepted: {report}"))
}

/// Of this process alone, where the system's account of children would give the compiler's.
fn peak_mb(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn measure(work: impl FnOnce() -> anyhow::Result<u64>) -> anyhow::Result<Cost> {
    let cpu = || getrusage(UsageWho::RUSAGE_CHILDREN).map(|it| it.user_time() + it.system_time());
    let (cpu_before, start) = (cpu()?, Instant::now());
    let games = work()?;
    let cpu_seconds = (cpu()? - cpu_before).num_microseconds() as f64 / 1e6;
    Ok(Cost { cpu_seconds, wall_seconds: start.elapsed().as_secs_f64(), games })
}
