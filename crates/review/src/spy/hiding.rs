//! From a message to games.

use chomp_jury::log_writer::LogWriter;
use chomp_jury::rules::bot::Bot;
use chomp_jury::rules::series::Side;
use chomp_spy::{Sender, Tables};

use super::translation;

/// Has our spy play `message` against `bot`, as in run 1, into an empty `log`.
/// `on_game` hears how many games are over.
pub fn hide(
    tables: &Tables,
    mut log: LogWriter,
    message: &[bool],
    bot: &mut Bot,
    mut on_game: impl FnMut(u64),
) -> anyhow::Result<LogWriter> {
    let mut sender = Sender::new(tables, translation::setup(log.params()), message)?;
    while !(sender.is_done() && log.series().is_between_games()) {
        let board = log.series().board();
        let cell = match log.series().mover() {
            Side::Bot => bot.choose(board),
            Side::Spy => {
                let bite = sender.choose(&translation::staircase(board));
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
