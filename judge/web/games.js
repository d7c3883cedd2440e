// A log's games, unpacked.

import { ByteReader } from "./data.js";
import { POISON, loser, mover, sameCell } from "./rules.js";

/** @import { Annotation, Replay } from "./data.js" */
/** @import { Cell } from "./rules.js" */

/**
 * @typedef {object} Choice What the policy says of one of the spy's moves.
 * @property {number} turn Its index among the spy's moves in this page.
 * @property {number} chance
 * @property {number} bits 0 once the message is through.
 * @property {boolean} isAfterMessage
 */

/**
 * @typedef {object} Game
 * @property {number} number From 1.
 * @property {Cell[]} moves
 * @property {(Choice | undefined)[]} choices By move, if the log is our spy's.
 */

/**
 * At least one game, which has no moves if the log has none.
 * @param {Replay} replay
 * @returns {Promise<Game[]>}
 */
export async function unpackGames({ moves, firstGame, unfinishedGame, annotation }) {
  const reader = await ByteReader.unpack(moves);
  /** @type {Game[]} */
  const games = [];
  /** @type {Game} */
  let game = { number: firstGame, moves: [], choices: [] };
  while (reader.hasMore()) {
    const cell = reader.cell();
    game.moves.push(cell);
    if (sameCell(cell, POISON)) {
      games.push(game);
      game = { number: game.number + 1, moves: [], choices: [] };
    }
  }
  if (game.number === unfinishedGame || games.length === 0) games.push(game);
  if (annotation) await addChoices(games, annotation);
  return games;
}

/**
 * @param {Game[]} games
 * @param {Annotation} annotation
 */
async function addChoices(games, { millibits, carryingTurns }) {
  const reader = await ByteReader.unpack(millibits);
  let turn = 0;
  for (const game of games) {
    game.choices = game.moves.map((_, index) => {
      if (mover(game.number, index + 1) === "bot") return undefined;
      const bits = reader.twoBytes() / 1000;
      const isAfterMessage = turn >= carryingTurns;
      return { turn: turn++, chance: 2 ** -bits, bits: isAfterMessage ? 0 : bits, isAfterMessage };
    });
  }
}

/** @param {Game} game */
export function bitsCarried(game, moves = game.moves.length) {
  return game.choices.slice(0, moves).reduce((bits, choice) => bits + (choice?.bits ?? 0), 0);
}

/** @param {Game} game */
export function isLost(game) {
  return loser(game.number, game.moves) === "spy";
}
