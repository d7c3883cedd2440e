//! From a message to games.

use chomp_jury::log_writer::LogWriter;
use chomp_jury::rules::bot::Bot;
use chomp_jury::rules::params::Params;
use chomp_jury::rules::series::Side;
use chomp_spy::{Sender, Tables};

use super::translation;

/// Has our spy play `message` against `bot`, as in run 1.
pub fn hide(
    tables: &Tables,
    params: Params,
    message: &[bool],
    bot: &mut Bot,
) -> anyhow::Result<LogWriter> {
    let mut sender = Sender::new(tables, translation::setup(params), message)?;
    let mut log = LogWriter::new(params);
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
    }
    Ok(log)
}
