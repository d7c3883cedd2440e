// Says what happens in a replay, from its moves alone. A subclass that knows more can say more.

import {
  POISON,
  biteSize,
  boardAfter,
  botMoves,
  hasCell,
  loser,
  mover,
  sameCell,
} from "../board/cells.js";
import { cellName, counted, figure, say } from "../frame/language.js";
import { explainStop, failureOf } from "./failure.js";
import { isLost } from "./log.js";

/** @import { BoardView, Remark } from "../board/board.js" */
/** @import { Cell } from "../board/cells.js" */
/** @import { Figure } from "../frame/view.js" */
/** @import { Game, Log, Moment, Place } from "./log.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {{draw(moment: Moment): void}} Illustrator Adds to what the view has drawn. */

export const NO_FIGURE = "–";
const IN_RUSSIAN = { spy: "Шпион", bot: "Бот" };

export class Commentator {
  /**
   * @param {Log} log
   * @param {Game[]} games
   */
  constructor(log, games) {
    this.log = log;
    this.games = games;
  }

  /** @type {((board: BoardView, transport: Transport) => Illustrator) | undefined} */
  illustrate;

  /**
   * @param {Place} place
   * @returns {Moment}
   */
  momentAt({ index, move }) {
    const [{ n, k, fault }, game] = [this.log, this.games[index]];
    const [played, next] = [game.moves.slice(0, move - 1), game.moves.at(move - 1)];
    const [heights, side] = [boardAfter(n, played), mover(game.number, move)];
    const isLast = !next && index === this.games.length - 1;
    return {
      ...{ game, move, played, heights, side, next, isLast },
      allowed: next && side === "bot" ? botMoves(heights, k) : undefined,
      refused: isLast && fault?.cell ? { x: fault.cell[0], y: fault.cell[1] } : undefined,
    };
  }

  /**
   * @param {Moment} moment
   * @returns {Remark}
   */
  remark(moment) {
    const { game, side, next, isLast } = moment;
    if (next) {
      const taken = moveName(next);
      const headline = say(
        `The ${side} takes ${taken}`,
        `${IN_RUSSIAN[side]} закрашивает ${taken}`,
      );
      return { tone: side, headline, detail: this.explainMove(moment) };
    }
    if (isLast && (this.log.fault || this.log.unfinishedGame)) return explainStop(moment, this.log);
    const beaten = loser(game.number, game.moves);
    if (!beaten) {
      const detail = say("This log has no moves.", "В этом логе нет ходов.");
      return { tone: "none", headline: say("No games", "Партий нет"), detail };
    }
    const detail = say(
      `The ${beaten} took the poison at move ${game.moves.length}.`,
      `${IN_RUSSIAN[beaten]} закрасил клетку (1, 1) на ходу ${game.moves.length}.`,
    );
    return {
      tone: side,
      headline: say(`The ${side} wins`, `${IN_RUSSIAN[side]} выиграл`),
      detail,
    };
  }

  /** @param {Moment} moment */
  explainMove({ heights, allowed }) {
    const left = biteSize(heights, POISON);
    if (left === 1) {
      return say(
        "Its move is forced: only the poison is left.",
        "Ход вынужден: осталась только клетка (1, 1).",
      );
    }
    if (allowed) return explainBot(allowed.length, Number(this.log.k), left);
    return say(
      "The spy may take any cell that is left.",
      "Шпион может выбрать любую незакрашенную клетку.",
    );
  }

  /**
   * @param {Moment} moment
   * @returns {Figure[]}
   */
  figures({ heights, next, allowed }) {
    const left = biteSize(heights, POISON);
    return [
      [say("Cells taken", "Клеток за ход"), next ? figure(biteSize(heights, next)) : NO_FIGURE],
      [say("Cells left", "Осталось клеток"), figure(left)],
      [say("Choices", "Вариантов хода"), next ? figure(allowed?.length ?? left) : NO_FIGURE],
    ];
  }

  /**
   * What else is known of a move at this cell, which is not the poison.
   * @param {Moment} moment
   * @param {Cell} cell
   */
  cellFacts({ allowed }, cell) {
    if (!allowed) return [];
    if (hasCell(allowed, cell)) return [say("open to the bot", "бот может так сходить")];
    return [
      say(`too many for the bot: k = ${this.log.k}`, `для бота это много: k = ${this.log.k}`),
    ];
  }

  /** @returns {Figure[]} */
  totals() {
    const { tally, m } = this.log;
    /** @type {Figure[]} */
    const games = [
      [say("Games", "Партий"), figure(tally.games)],
      [say("Lost", "Проиграно"), figure(tally.lost)],
    ];
    if (m === 0) return games;
    const bits = failureOf(this.log) ? NO_FIGURE : figure(tally.bits_per_game, 1);
    return [
      ...games,
      [say("Bits a game", "Битов на партию"), bits],
      [say("Score", "Баллы"), figure(tally.score, 2), " / 10"],
    ];
  }

  /** Sentences about the whole log. */
  notes() {
    const reason = failureOf(this.log)?.reason;
    return reason ? [say(`The score is 0, since ${reason}.`, `Баллов нет: ${reason}.`)] : [];
  }

  /**
   * The move to open a game at.
   * @param {Game} game
   */
  keyMove(game) {
    return isLost(game) ? game.moves.length : 1;
  }

  chartTitle() {
    return say("Moves by game", "Ходы по партиям");
  }

  /** @param {Game} game */
  barOf(game) {
    return game.moves.length;
  }

  /** @returns {number | undefined} The height of the chart's dashed line. */
  goal() {
    return undefined;
  }

  /** @type {Set<Game>} The games that the chart puts a dot over. */
  dotted = new Set();

  /** Sentences under the chart. */
  chartKey() {
    const key = [say("A bar opens its game.", "Нажмите на столбик, чтобы открыть партию.")];
    if (this.games.some(isLost)) key.push(say("A ▼ marks a lost game.", "▼ — проигранная партия."));
    return key;
  }

  /** @param {Game} game */
  gameFacts({ moves: { length } }) {
    return [counted(length, "move", ["ход", "хода", "ходов"])];
  }

  /** @param {Game} game */
  account(game) {
    const outcome = {
      spy: say("lost", "проиграна"),
      bot: say("won", "выиграна"),
      none: say("unfinished", "не окончена"),
    }[loser(game.number, game.moves) ?? "none"];
    const facts = [...this.gameFacts(game), outcome].join(say(", ", "; "));
    return `${say("Game", "Партия")} ${game.number}: ${facts}`;
  }
}

/**
 * The Russian statement has no word for the poison.
 * @param {Cell} cell
 */
export function moveName(cell) {
  return say(sameCell(cell, POISON) ? "the poison" : cellName(cell), cellName(cell));
}

/**
 * @param {number} choices
 * @param {number} k
 * @param {number} left The cells on the board.
 */
function explainBot(choices, k, left) {
  if (left === 2) {
    return say(
      "Its move is forced: the only other cell is the poison.",
      "Ход вынужден: кроме этой клетки осталась только (1, 1).",
    );
  }
  const most = counted(Math.min(k, left - 1), "cell", ["клетки", "клеток", "клеток"]);
  const limit = `${say("of at most", "не больше")} ${most}`;
  if (choices === 1) {
    return say(
      `Its move is forced: it has no other bite ${limit}.`,
      `Ход вынужден: нет другого хода, который закрашивает ${limit}.`,
    );
  }
  const bites = counted(choices, "bite", ["хода", "ходов", "ходов"]);
  return say(
    `It picks among ${bites} ${limit}.\nThe bot’s moves carry no message.`,
    `Он выбирает из ${bites}, закрашивающих ${limit}.\nХоды бота сообщения не несут.`,
  );
}
