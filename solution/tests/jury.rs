//! A jury that runs in the test's own thread, on a plain grid.

use chomp_spy::{Error, Tables};
use chomp_table_file::TableFile;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;

pub static FILE: LazyLock<TableFile> =
    LazyLock::new(|| TableFile::load(Path::new("data/released/n32-k8.bin")).unwrap());
pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| Tables::unpack(&FILE.run_time_section).unwrap());

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn random_message(m: usize, seed: u64) -> String {
    let mut rng = rng(seed);
    (0..m).map(|_| if rng.random() { '1' } else { '0' }).collect()
}

/// Unpainted cells, by column and row.
#[derive(Clone)]
pub struct Grid(pub Vec<Vec<bool>>);

impl Grid {
    pub fn new(n: usize) -> Grid {
        Grid(vec![vec![true; n]; n])
    }

    pub fn paint(&mut self, x: usize, y: usize) {
        assert!(self.0[x][y], "cell {} {} is painted", x + 1, y + 1);
        self.0[x..].iter_mut().for_each(|column| column[y..].fill(false));
    }

    /// The moves of up to `limit` cells but the poison, by column and then downwards.
    pub fn moves(&self, limit: usize) -> Vec<(usize, usize)> {
        let n = self.0.len();
        let in_column =
            |column: &Vec<bool>, y: usize| column[y..].iter().take_while(|&&cell| cell).count();
        let painted = |x: usize, y: usize| -> usize {
            self.0[x..]
                .iter()
                .map(|column| in_column(column, y))
                .take_while(|&cells| cells > 0)
                .sum()
        };
        let in_order = |x: usize| (0..in_column(&self.0[x], 0)).rev().map(move |y| (x, y));
        let allowed = |&(x, y): &(usize, usize)| (x, y) != (0, 0) && painted(x, y) <= limit;
        (0..n).flat_map(|x| in_order(x).take_while(allowed)).collect()
    }
}

pub struct Match {
    n: usize,
    k: usize,
    rng: ChaCha8Rng,
    grid: Grid,
    owed: VecDeque<u8>,
    moves: Vec<String>,
    header: String,
    pub games: usize,
    pub lost: usize,
    pub warnings: String,
}

impl Match {
    /// Plays run 1. It fails if the spy reads more than the protocol owes it.
    pub fn play(n: usize, k: usize, message: &str, seed: u64) -> Match {
        let header = format!("{n} {k} {}", message.len());
        let owed = format!("1\n{header}\n{message}\n").into_bytes().into();
        let (grid, moves, warnings) = (Grid::new(n), Vec::new(), String::new());
        let state = RefCell::new(Match {
            n,
            k,
            rng: rng(seed),
            grid,
            owed,
            moves,
            header,
            games: 0,
            lost: 0,
            warnings,
        });
        let mut warnings = Vec::new();
        chomp_spy::run(&TABLES, Pipe(&state), Pipe(&state), &mut warnings).unwrap();
        Match { warnings: String::from_utf8(warnings).unwrap(), ..state.into_inner() }
    }

    pub fn log(&self) -> String {
        format!("2\n{}\n{}\n{}", self.header, self.games, self.moves.concat())
    }

    fn make_move(&mut self, x: usize, y: usize, by_spy: bool) {
        self.grid.paint(x, y);
        self.moves.push(format!("{} {}\n", x + 1, y + 1));
        let mut bot_is_next = by_spy;
        if (x, y) == (0, 0) {
            self.grid = Grid::new(self.n);
            self.games += 1;
            self.lost += usize::from(by_spy);
            bot_is_next = self.games % 2 == 1;
        }
        if bot_is_next {
            let moves = self.grid.moves(self.k);
            let (x, y) = if moves.is_empty() {
                (0, 0)
            } else {
                moves[self.rng.random_range(0..moves.len())]
            };
            self.owed.extend(format!("{} {}\n", x + 1, y + 1).bytes());
            self.make_move(x, y, false);
        }
    }
}

struct Pipe<'a>(&'a RefCell<Match>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let owed = &mut self.0.borrow_mut().owed;
        assert!(!owed.is_empty(), "the spy would block");
        owed.read(buffer)
    }
}

impl Write for Pipe<'_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        match std::str::from_utf8(line).unwrap().strip_suffix('\n').unwrap().split_once(' ') {
            Some((x, y)) => state.make_move(
                x.parse::<usize>().unwrap() - 1,
                y.parse::<usize>().unwrap() - 1,
                true,
            ),
            None => {
                assert_eq!(line, b"0\n");
                if state.games % 2 == 1 {
                    state.moves.pop();
                }
                assert!(state.moves.last().is_none_or(|last| last == "1 1\n"), "0 in mid-game");
            }
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs the spy on fixed input, and returns what it printed, without the last line end.
pub fn feed_with(tables: &Tables, input: impl AsRef<[u8]>) -> Result<String, Error> {
    let mut output = Vec::new();
    chomp_spy::run(tables, input.as_ref(), &mut output, io::sink())?;
    assert_eq!(output.pop(), Some(b'\n'));
    Ok(String::from_utf8(output).unwrap())
}

pub fn feed(input: impl AsRef<[u8]>) -> Result<String, Error> {
    feed_with(&TABLES, input)
}
