//! Times `solve-game rules` against a plain memoised search in Python, and fails if it takes over
//! twice the CPU time or finds another value. With `--quick` it only checks the values.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const PLAIN_SEARCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/plain_search.py");
const MAX_RATIO: f64 = 2.0;

/// A name, the body of `moves`, and the position at a small and at the full size.
const GAMES: [(&str, &str, [&str; 2]); 4] = [
    (
        "cubes",
        "(n):\n k = 1\n while k * k * k <= n:\n  yield n - k * k * k\n  k += 1",
        ["2000", "200000"],
    ),
    (
        "skittles, which splits",
        "(n):\n for k in 1, 2:\n  for a in range((n - k) // 2 + 1):\n   yield {'sum': [a, n - k - a]}",
        ["100", "2500"],
    ),
    (
        "two piles",
        "(a, b):\n return [] if a + b >= 1000 else [(a + 1, b), (2 * a, b), (a, b + 1), (a, 2 * b)]",
        ["450 450", "1 1"],
    ),
    ("take 1 or 2", "(n):\n return [n - k for k in (1, 2) if k <= n]", ["2000", "1000000"]),
];

fn main() -> io::Result<()> {
    let has_flag = |flag: &str| std::env::args().any(|argument| argument == flag);
    // `cargo test --all-targets` runs this program too, but without the flag.
    if !has_flag("--bench") {
        return Ok(());
    }
    let (is_small, folder) = (has_flag("--quick"), tempfile::tempdir()?);
    let (file, runs) = (folder.path().join("rules.py"), if is_small { 1 } else { 3 });
    println!("The best of {runs}: wall time, CPU time, and the larger process's memory.\n");
    println!("{:<24} | {:^24} | {:^24} | ratios", "", "solve-game rules", "plain search");
    for (name, body, positions) in GAMES {
        std::fs::write(&file, format!("def moves{body}\n"))?;
        let position = positions[usize::from(!is_small)].split(' ');
        let mut ours = Command::new(env!("CARGO_BIN_EXE_solve-game"));
        ours.args(["rules", "--json", "--python", "python3"]).arg(&file).args(position.clone());
        let mut plain = Command::new("python3");
        plain.arg(PLAIN_SEARCH).arg(&file).args(position);
        let [mut our_cost, mut plain_cost] = [Cost::UNKNOWN; 2];
        for _ in 0..runs {
            let answer: serde_json::Value = our_cost.measure(&mut ours)?.parse()?;
            assert_eq!(answer["grundy"].to_string(), plain_cost.measure(&mut plain)?.trim());
        }
        let (wall, cpu) = (our_cost.wall / plain_cost.wall, our_cost.cpu / plain_cost.cpu);
        println!("{name:<24} | {our_cost} | {plain_cost} | {wall:.2} {cpu:.2}");
        assert!(is_small || cpu <= MAX_RATIO, "{name} takes over {MAX_RATIO} times as long");
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Cost {
    wall: f64,
    /// It includes the child's.
    cpu: f64,
    megabytes: u64,
}

impl Cost {
    const UNKNOWN: Self = Self { wall: f64::MAX, cpu: f64::MAX, megabytes: 0 };

    /// Runs `command`, keeps the lower times, and returns what it printed.
    fn measure(&mut self, command: &mut Command) -> io::Result<String> {
        let (start, mut printed) = (Instant::now(), String::new());
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        child.stdout.take().expect("it is piped").read_to_string(&mut printed)?;
        let run = child.wait4()?;
        assert!(run.status.success(), "{command:?} failed");
        self.wall = self.wall.min(start.elapsed().as_secs_f64());
        self.cpu = self.cpu.min((run.rusage.utime + run.rusage.stime).as_secs_f64());
        self.megabytes = self.megabytes.max(run.rusage.maxrss.div_ceil(1_000_000));
        Ok(printed)
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:5.2} s, {:5.2} s, {:3} MB", self.wall, self.cpu, self.megabytes)
    }
}
