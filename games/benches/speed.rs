//! Times the `solve-game` program from outside, so that parsing and printing count, and measures
//! its peak memory. Fails if a graph command needs 400 MB. With `--quick`, each kind of command
//! runs once at a small size, which shows only that the benchmark works.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wait4::Wait4;

const VERTICES: u32 = 1_000_000;
const EDGES_PER_VERTEX: u32 = 10;
const GRAPH_MEGABYTES: u64 = 400;
/// Octal games that 100,000 values prove no period for.
const HARD_CODES: [&str; 9] =
    ["0.106", "0.104", "0.454", "0.16", "0.56", "0.354", "0.376", "0.6", "0.007"];
const HEAP_COMMANDS: [&str; 5] = [
    "octal 0.16 1",
    "octal 0.56 1",
    "grundys-game 1000000",
    "subtraction 1,1000000 1",
    "octal 0.77 40 --misere",
];

const QUICK_COMMANDS: [&str; 3] =
    ["chomp 12 10 --all", "wythoff 30 29", "octal 0.106 1 --values 1000"];

type Writer = fn(&mut dyn Write, u32) -> io::Result<()>;

fn main() -> io::Result<()> {
    // `cargo test --all-targets` runs this program too, but without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("The best of {} runs, with --json.\n", runs());
    println!("{:<12} | {:^25} | {:^25} | CPU ratio", "", "a tenth of the size", "full size");
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("graph.txt");
    compare_sizes(&file, "graph", &["1"], write_graph)?;
    compare_sizes(&file, "graph local", &["1"], write_local_graph)?;
    compare_sizes(&file, "prolong", &["1"], write_graph)?;
    compare_sizes(&file, "bureaucracy", &["--delay", "1"], write_documents)?;
    compare_sizes(&file, "hackenbush", &[], write_tree)?;
    compare_sizes(&file, "graph-sum", &["1", "1"], write_pair)?;

    println!();
    if is_quick() {
        return QUICK_COMMANDS.into_iter().try_for_each(print_row);
    }
    for command in [
        "chomp 8000 3 --all",
        "chomp 600 4 --all",
        "chomp 32 10 --all",
        "chomp 42 10 --all",
        "chomp 15 15 --all",
        "chomp 17 17 --all",
        "wythoff 300 299",
        "moore-nim 1249 1 1 1",
    ] {
        print_row(command)?;
    }

    println!();
    for code in HARD_CODES {
        print_row(&format!("octal {code} 1 --values 100000"))?;
    }
    HEAP_COMMANDS.into_iter().try_for_each(print_row)
}

fn is_quick() -> bool {
    std::env::args().any(|argument| argument == "--quick")
}

fn runs() -> usize {
    if is_quick() { 1 } else { 2 }
}

fn print_row(command: &str) -> io::Result<()> {
    println!("{command:<36} {}", measure(&command.split(' ').collect::<Vec<_>>())?);
    Ok(())
}

fn compare_sizes(file: &Path, name: &str, rest: &[&str], write: Writer) -> io::Result<()> {
    let path = file.to_string_lossy();
    let command = name.trim_end_matches(" local");
    let at_size = |vertices| {
        let mut out = BufWriter::new(File::create(file)?);
        write(&mut out, vertices)?;
        out.flush()?;
        measure(&[&[command, &path], rest].concat())
    };
    let vertices = if is_quick() { VERTICES / 100 } else { VERTICES };
    let (tenth, full) = (at_size(vertices / 10)?, at_size(vertices)?);
    println!("{name:<12} | {tenth} | {full} | {:.1}", full.cpu_seconds / tenth.cpu_seconds);
    assert!(full.megabytes < GRAPH_MEGABYTES, "{command} must fit in {GRAPH_MEGABYTES} MB");
    Ok(())
}

struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    megabytes: u64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3} s, CPU {:.3}, {:3} MB", self.seconds, self.cpu_seconds, self.megabytes)
    }
}

fn measure(arguments: &[&str]) -> io::Result<Cost> {
    let mut best = Cost { seconds: f64::MAX, cpu_seconds: f64::MAX, megabytes: 0 };
    for _ in 0..runs() {
        let start = Instant::now();
        let run = Command::new(env!("CARGO_BIN_EXE_solve-game"))
            .args(arguments)
            .arg("--json")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?
            .wait4()?;
        assert!(run.status.success(), "solve-game {} failed", arguments.join(" "));
        best.seconds = best.seconds.min(start.elapsed().as_secs_f64());
        best.cpu_seconds =
            best.cpu_seconds.min((run.rusage.utime + run.rusage.stime).as_secs_f64());
        best.megabytes = best.megabytes.max(run.rusage.maxrss.div_ceil(1_000_000));
    }
    Ok(best)
}

/// Random edges that all lead downhill in a shuffled order. Without cycles every vertex gets a
/// verdict and a Grundy value, so no command can stop early.
fn write_acyclic(out: &mut dyn Write, vertices: u32, edges: u32) -> io::Result<()> {
    let (mut random, labels) = shuffled_labels(vertices);
    writeln!(out, "{vertices} {edges}")?;
    for _ in 0..edges {
        let from = random.random_range(1..labels.len());
        writeln!(out, "{} {}", labels[from], labels[random.random_range(0..from)])?;
    }
    Ok(())
}

fn write_graph(out: &mut dyn Write, vertices: u32) -> io::Result<()> {
    write_acyclic(out, vertices, vertices * EDGES_PER_VERTEX)
}

/// Edges between near neighbours, which stay in the cache at any size. What random edges take
/// beyond this is the memory's latency.
fn write_local_graph(out: &mut dyn Write, vertices: u32) -> io::Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    writeln!(out, "{vertices} {}", vertices * EDGES_PER_VERTEX)?;
    (0..vertices * EDGES_PER_VERTEX).try_for_each(|edge| {
        let from = (edge / EDGES_PER_VERTEX).max(1);
        writeln!(out, "{from} {}", random.random_range(from + 1..=vertices.min(from + 100)))
    })
}

fn write_documents(out: &mut dyn Write, vertices: u32) -> io::Result<()> {
    write_graph(out, vertices)?;
    writeln!(out, "{vertices}")?;
    (1..=vertices).try_for_each(|document| writeln!(out, "{} {document}", document / 10_000))
}

/// Each vertex hangs on one of the three before it, so the tree is deep.
fn write_tree(out: &mut dyn Write, vertices: u32) -> io::Result<()> {
    let (mut random, labels) = shuffled_labels(vertices);
    writeln!(out, "{vertices} {}", vertices - 1)?;
    (1..labels.len()).try_for_each(|child| {
        let parent = random.random_range(child.saturating_sub(3)..child);
        writeln!(out, "{} {}", labels[parent], labels[child])
    })
}

/// At full size this meets both limits of a sum: 10^7 pairs and 10^8 moves.
fn write_pair(out: &mut dyn Write, vertices: u32) -> io::Result<()> {
    write_acyclic(out, vertices, vertices * (EDGES_PER_VERTEX - 1))?;
    write_acyclic(out, 10, 10)
}

fn shuffled_labels(vertices: u32) -> (ChaCha8Rng, Vec<u32>) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut labels: Vec<u32> = (1..=vertices).collect();
    labels.shuffle(&mut random);
    (random, labels)
}
