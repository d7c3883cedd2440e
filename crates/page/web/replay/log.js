// A log, its games, and one moment in them.

import { POISON, loser, sameCell } from "../board/cells.js";

/** @import { Cell, Heights, Side } from "../board/cells.js" */
/** @import { Words } from "../frame/language.js" */

/**
 * @typedef {object} Log What is known of a log, besides its moves.
 * @property {string} name
 * @property {number} n
 * @property {string} k
 * @property {number} m
 * @property {number} fingerprint Tells it from an earlier log that had the same page.
 * @property {{games: number, lost: number, bits_per_game: number, score: number}} tally
 * @property {Fault | null} fault
 * @property {Words | null} [verdictName] The jury's name for the fault's verdict.
 * @property {string | null} [back] The address of the page that this one belongs to.
 * @property {string | null} [stderrFile] Where the judge keeps all of the failed run's stderr.
 * @property {Words | null} [shortfall] Why the moves cannot hold the message.
 * @property {Words | null} [damage] What is wrong with a damaged log.
 * @property {number | null} unfinishedGame The game in which play stopped.
 * @property {number} firstGame
 */

/**
 * @typedef {object} Fault As in a `.fault.json` file.
 * @property {string} verdict Such as "WA", or "Stopped" if the judge could not go on.
 * @property {0 | 1 | 2} run 0 for a fault of which only a text is known.
 * @property {number} [game]
 * @property {number} [move]
 * @property {string} cause
 * @property {[number, number]} [cell]
 * @property {string[]} [error] The lines of stderr that name the error.
 * @property {string[]} stderr Its last lines.
 */

/** @typedef {{number: number, moves: Cell[]}} Game Its number counts from 1. */

/** @typedef {{index: number, move: number}} Place The index is that of the game. */

/**
 * @typedef {object} Moment
 * @property {Game} game
 * @property {number} move The one that is due, from 1.
 * @property {Cell[]} played
 * @property {Heights} heights
 * @property {Side} side Who is to move.
 * @property {Cell} [next] None at the end of a game.
 * @property {boolean} isLast Whether the page's games end here.
 * @property {Cell[]} [allowed] On the bot's turn.
 * @property {Cell} [refused] Where the run stops, if it named a painted cell.
 */

/**
 * At least one game, which has no moves if the log has none.
 * @param {Log} log
 * @param {Iterable<Cell>} moves
 */
export function splitIntoGames({ firstGame, unfinishedGame }, moves) {
  const games = [];
  /** @type {Game} */
  let game = { number: firstGame, moves: [] };
  for (const cell of moves) {
    game.moves.push(cell);
    if (sameCell(cell, POISON)) {
      games.push(game);
      game = { number: game.number + 1, moves: [] };
    }
  }
  if (game.number === unfinishedGame || games.length === 0) games.push(game);
  return games;
}

/** @param {Game} game */
export function isLost(game) {
  return loser(game.number, game.moves) === "spy";
}
