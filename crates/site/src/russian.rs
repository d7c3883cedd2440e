//! Why a text is not a log, in Russian.

use chomp_jury::log::{Cause, LogError, NotTheBot, Wanted};
use chomp_jury::rules::board::IllegalMove;
use chomp_jury::rules::params::{MAX_BITS, MAX_SIDE, OutOfRange};
use chomp_jury::rules::series::Turn;
use chomp_review::page::words::Words;
use chomp_text::TextError;

/// The jury's own words, and beside them the Russian.
pub fn beside(error: &LogError) -> Words {
    Words::new(error, format!("строка {}: {}", error.line, cause(&error.cause)))
}

fn cause(cause: &Cause) -> String {
    match cause {
        Cause::Unexpected { wanted, found } => {
            let wanted = match wanted {
                Wanted::Run => "лог должен начинаться с `2`",
                Wanted::Params => "нужны три числа `n k m`",
                Wanted::Games => "нужно число партий",
                Wanted::Move => "нужен ход `x y`",
            };
            match found {
                Some(line) => format!("{wanted}, а здесь {line}"),
                None => format!("{wanted}, а файл кончился"),
            }
        }
        Cause::Illegal { turn, why: IllegalMove::Outside { x, y, side } } => {
            format!("{}: клетка `{x} {y}` лежит вне доски {side} × {side}", place(turn))
        }
        Cause::Illegal { turn, why: IllegalMove::Painted(cell) } => {
            format!("{}: клетка `{cell}` уже закрашена", place(turn))
        }
        Cause::NotTheBot { turn, why: NotTheBot::Poison, .. } => {
            format!("{}: бот берёт яд, хотя есть другие клетки", place(turn))
        }
        Cause::NotTheBot { turn, cell, why: NotTheBot::TooLarge { size, k } } => {
            format!("{}: размер хода бота `{cell}` равен {size}, а k = {k}", place(turn))
        }
        Cause::CutShort { turn, games } => {
            format!("лог обрывается ({}), а число партий в его заголовке — {games}", place(turn))
        }
        Cause::Surplus(games) => {
            format!("лог продолжается, хотя партии кончились: в его заголовке их {games}")
        }
        Cause::Params(OutOfRange::Side(n)) => format!("n = {n}, а должно быть от 2 до {MAX_SIDE}"),
        Cause::Params(OutOfRange::Bite) => "k = 0, а должно быть не меньше 1".to_owned(),
        Cause::Params(OutOfRange::Bits(m)) => {
            format!("m = {m}, а должно быть не больше {MAX_BITS}")
        }
        Cause::Text(TextError::LongLine(bytes)) => format!("она длиннее {bytes} байт"),
        Cause::Text(TextError::TooLarge) => "текст больше 1 ГиБ".to_owned(),
        Cause::Text(TextError::ZeroByte) => {
            "в ней нулевой байт; сохраните файл в UTF-8 или в UTF-16 с меткой порядка байтов".into()
        }
        Cause::Text(TextError::Io(error)) => format!("её не удалось прочесть: {error}"),
    }
}

fn place(turn: &Turn) -> String {
    format!("партия {}, ход {}", turn.game, turn.r#move)
}
