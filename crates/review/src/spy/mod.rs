//! Our spy, on the jury's boards and logs: it hides a message, and reads one back.

pub mod recovery;

use chomp_jury::{Board, Bot, Log, LogWriter, MAX_SIDE, Params, Series, Side, Turn};
use chomp_spy::{Move, Offer, Sender, Setup, Staircase, Tables, built_in};

/// The built-in tables, if this build has any, and then all other released ones.
///
/// # Errors
///
/// The tables inside this program are corrupt.
pub fn known_tables() -> Result<Vec<Tables>, chomp_spy::Error> {
    let built_in = built_in::run_time_section().ok();
    let others = built_in::released_sections().filter(|&section| Some(section) != built_in);
    built_in.into_iter().chain(others).map(Tables::unpack).collect()
}

/// Has our spy play `message` against `bot`, as in run 1, into an empty `log`.
/// `on_game` hears how many games are over.
///
/// # Errors
///
/// The tables do not reach the log's n, the message is not m bits long, or the log cannot be stored.
pub fn hide(
    tables: &Tables,
    mut log: LogWriter,
    message: &[bool],
    bot: &mut Bot,
    mut on_game: impl FnMut(u64),
) -> anyhow::Result<LogWriter> {
    let mut sender = Sender::new(tables, setup(log.params()), message)?;
    while !(sender.is_done() && log.series().is_between_games()) {
        let board = log.series().board();
        let cell = match log.series().mover() {
            Side::Bot => bot.choose(board),
            Side::Spy => {
                let bite = sender.choose(&staircase(board));
                board.legal_move(u64::from(bite.x) + 1, u64::from(bite.y) + 1)?
            }
        };
        log.play(cell)?;
        if log.series().is_between_games() {
            on_game(log.series().finished());
        }
    }
    Ok(log)
}

/// One of the spy's moves, and the position before it.
pub(crate) struct SpyTurn {
    pub turn: Turn,
    pub board: Staircase,
    /// The same position, as the jury holds it.
    pub grid: Board,
    pub bite: Move,
}

/// A test's n, k and m, as the spy takes them.
pub fn setup(params: Params) -> Setup {
    Setup { n: params.n(), k: params.k(), m: params.m() }
}

fn staircase(board: &Board) -> Staircase {
    let mut heights = [0; MAX_SIDE];
    for (row, width) in (1..).zip(board.widths()) {
        heights[..width.into()].fill(row);
    }
    Staircase::from_heights(&heights).expect("legal moves leave a staircase")
}

pub(crate) fn spy_turns(log: &Log) -> impl Iterator<Item = SpyTurn> {
    let mut series = Series::new(log.params().n());
    log.moves().iter().filter_map(move |&cell| {
        let (x, y) = cell.coordinates();
        let spy_turn = (series.mover() == Side::Spy).then(|| SpyTurn {
            turn: series.turn(),
            board: staircase(series.board()),
            grid: series.board().clone(),
            bite: Move { x: x - 1, y: y - 1 },
        });
        series.play(cell);
        spy_turn
    })
}

/// Each offer, with the chance that our spy plays it.
pub(crate) fn chances(offers: &[Offer]) -> impl Iterator<Item = (Move, f64)> + Clone {
    let total: f64 = offers.iter().map(|offer| f64::from(offer.weight)).sum();
    offers.iter().map(move |offer| (offer.bite, f64::from(offer.weight) / total))
}

/// The cells that a legal move paints.
pub(crate) fn bite_size(board: &Staircase, bite: Move) -> usize {
    board.cells() - board.play(bite).map_or(0, |left| left.cells())
}

/// Every move with its size: by column, then downwards.
pub(crate) fn moves_of(board: &Staircase) -> Vec<(Move, usize)> {
    let mut widths = [0; MAX_SIDE];
    for (width, &height) in (1..).zip(board.heights()) {
        widths[..height.into()].fill(width);
    }
    let mut moves = Vec::with_capacity(board.cells());
    for (x, &height) in (0..).zip(board.heights()) {
        let mut size = 0;
        for y in (0..height).rev() {
            size += widths[usize::from(y)] - usize::from(x);
            moves.push((Move { x, y }, size));
        }
    }
    moves
}
