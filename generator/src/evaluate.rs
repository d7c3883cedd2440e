//! `chomp-generator evaluate`.

use crate::self_play::{Choose, Estimate, Measurement, Trial, after, pick};
use crate::source::{Identity, Loaded, Source};
use crate::terminal::{Format, progress_bar};
use anyhow::{Result, ensure};
use chomp_jury::olympiad;
use chomp_output::Plan;
use chomp_spy::{Offer, Staircase};
use clap::{Args, value_parser};
use serde::Serialize;
use std::path::PathBuf;

/// Measure the bits that a game carries, beside simpler policies
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator evaluate --games 100000 --plot policies.svg")]
pub struct Evaluate {
    #[command(flatten)]
    source: Source,
    /// Games to simulate, rounded up to pairs; each simpler policy plays a tenth as many
    #[arg(long, value_name = "G", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Play on a smaller board than the tables' own
    #[arg(long)]
    n: Option<usize>,
    /// Chooses the random games
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Also draw the policies as an SVG bar chart; `-` is standard output
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    n: usize,
    #[serde(flatten)]
    shipped: Measurement,
    simpler_policies: Vec<Measurement>,
}

impl Evaluate {
    pub fn run(self) -> Result<()> {
        let Loaded { tables, identity, .. } = self.source.load()?;
        let (largest, k, games) = (tables.n(), tables.k(), self.games as usize);
        let n = self.n.unwrap_or(largest);
        ensure!(
            (2..=largest).contains(&n),
            "--n is {n}, but these tables serve n from 2 to {largest}"
        );
        let mut plan = Plan::reading(self.source.inputs());
        let plot = self.plot.map(|path| plan.output(path)).transpose()?;

        let trial = Trial::new(&tables, n, self.seed.into());
        let shipped = trial.shipped(games);
        let simpler = measure_simple(&trial, games / SIMPLE_SHARE);
        let policies: Vec<_> = simpler.iter().chain([&shipped]).collect();
        if let Some(plot) = &plot {
            let title = format!("Bits a game for n = {n}, k = {k}");
            let is_olympiad = (n, k) == (olympiad::N, olympiad::K);
            let full_marks = is_olympiad.then_some(olympiad::FULL_MARKS_BITS);
            plot.write(svg(&title, &policies, full_marks).as_bytes())?;
        }
        let text = format!("{identity}, on {n} x {n}\n\n{}", table(&policies));
        let report = Report { identity, n, shipped, simpler_policies: simpler };
        self.format.print(&report, &text, plot.as_ref())
    }
}

fn table(policies: &[&Measurement]) -> String {
    let mut text = format!(
        "{:<36}{:>20}{:>20}{:>10}{:>7}",
        "policy", "bits a game", "plain count", "games", "lost"
    );
    let show = |Estimate { bits_per_game, error }| format!("{bits_per_game:.3} ± {error:.3}");
    for &&Measurement { policy, estimate, plain_count, games, lost } in policies {
        let (bits, plain) = (show(estimate), show(plain_count));
        text += &format!("\n{policy:<36}{bits:>20}{plain:>20}{games:>10}{lost:>7}");
    }
    text
}

/// In pixels: the left edge of the bars, the length of the longest, and the height of a row.
const LEFT: f64 = 14.0;
const LONGEST: f64 = 660.0;
const ROW: usize = 40;

/// A bar chart, whose last policy is highlighted. `full_marks` draws a line at that many bits.
fn svg(title: &str, policies: &[&Measurement], full_marks: Option<f64>) -> String {
    let most = policies.iter().map(|it| it.estimate.bits_per_game).fold(1.0, f64::max);
    let length = |bits: f64| (bits / most * LONGEST).round();
    let bottom = ROW * (policies.len() + 2);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom}" font-family="sans-serif" font-size="15">
<rect width="100%" height="100%" fill="white"/>
<text x="50%" y="28" text-anchor="middle" font-size="17">{title}</text>
"#
    );
    for (row, Measurement { policy, estimate, .. }) in (1..).zip(policies) {
        let (fill, ink) =
            if row == policies.len() { ("#0072b2", "white") } else { ("#96bed7", "black") };
        let (bits, baseline) = (estimate.bits_per_game, ROW * row + 50);
        let (top, width) = (baseline - 21, length(bits));
        svg += &format!(
            r#"<rect x="{LEFT}" y="{top}" width="{width}" height="32" fill="{fill}"/>
<text x="22" y="{baseline}" fill="{ink}">{policy}</text>
<text x="746" y="{baseline}" text-anchor="end">{bits:.1}</text>
"#
        );
    }
    if let Some(bits) = full_marks {
        let x = LEFT + length(bits);
        svg += &format!(
            r##"<path d="M{x} 62V{bottom}" stroke="#d55e00" stroke-width="2"/>
<text x="{x}" y="56" text-anchor="middle" fill="#d55e00">full marks: {bits}</text>
"##
        );
    }
    svg + "</svg>\n"
}

/// The simple policies are for comparison, and get one game in this many.
const SIMPLE_SHARE: usize = 10;
const BITS_PER_CELL: f64 = 0.8;
const BITS_PER_CORNER: f64 = 0.4;

/// Policies that a contestant could write in an hour. They reweigh the same safe moves.
const SIMPLE: [(&str, Choose); 4] = [
    ("Uniform over moves of 1 cell", |board, offers, roll| pick(&uniform(1, board, offers), roll)),
    ("Uniform over moves of up to 3 cells", |board, offers, roll| {
        pick(&uniform(3, board, offers), roll)
    }),
    ("Weight 2^(-0.8 x cells painted)", |board, offers, roll| {
        pick(&by_size(0.0, board, offers), roll)
    }),
    ("The same, with a bonus for corners", |board, offers, roll| {
        pick(&by_size(BITS_PER_CORNER, board, offers), roll)
    }),
];

fn measure_simple(trial: &Trial, games: usize) -> Vec<Measurement> {
    let bar = progress_bar("comparing", games * SIMPLE.len());
    SIMPLE.iter().map(|&(name, choose)| trial.measure(name, choose, games, &bar)).collect()
}

/// Where no move of `limit` cells is safe, takes the smallest that are.
fn uniform(limit: usize, board: &Staircase, offers: &[Offer]) -> Vec<f64> {
    let painted: Vec<usize> =
        offers.iter().map(|offer| board.cells() - after(board, offer.bite).cells()).collect();
    let limit = painted.iter().min().map_or(limit, |&fewest| fewest.max(limit));
    painted.into_iter().map(|painted| f64::from(painted <= limit)).collect()
}

fn by_size(bits_per_corner: f64, board: &Staircase, offers: &[Offer]) -> Vec<f64> {
    let weight = |offer: &Offer| {
        let left = after(board, offer.bite);
        let corners = left.heights().windows(2).filter(|pair| pair[0] > pair[1]).count();
        let painted = board.cells() - left.cells();
        libm::exp2(bits_per_corner * corners as f64 - BITS_PER_CELL * painted as f64)
    };
    offers.iter().map(weight).collect()
}
