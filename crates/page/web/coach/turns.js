// What the judge found at each of the spy's turns, unpacked.

import { edibleCells, hasCell, mover } from "../board/cells.js";
import { ByteReader } from "./data.js";
import { unpackHeatMaps } from "./heat.js";

/** @import { Cell } from "../board/cells.js" */
/** @import { Game, Moment } from "../replay/log.js" */
/** @import { Review } from "./data.js" */
/** @import { Offer } from "./heat.js" */

/**
 * @typedef {object} Choice What one of our spy's moves carried.
 * @property {number} chance
 * @property {number} bits 0 once the message is through.
 * @property {boolean} isAfterMessage
 */

/**
 * @typedef {object} GameNotes
 * @property {(Choice | undefined)[]} choices By move, if the log is our spy's.
 * @property {(number | undefined)[]} unsafeAt By move, where the bytes of its unsafe moves start.
 * @property {number[]} blunders Their moves, from 1.
 * @property {number} [losingMove] The blunder that lost the game.
 */

/**
 * @typedef {object} TurnNotes
 * @property {boolean} isBlunder
 * @property {Cell[]} [unsafe] On the spy's turn, if the judge could tell.
 * @property {Cell[]} [safe] Likewise.
 * @property {Choice} [choice] On our spy's turn.
 * @property {Offer[]} [offers] On the spy's turn, if the page holds its heat map.
 */

/** @typedef {Awaited<ReturnType<typeof unpackTurns>>} Turns */

/**
 * @param {Review} review
 * @param {Game[]} games
 */
export async function unpackTurns({ n, firstGame, carried, safety, heat }, games) {
  /** @type {GameNotes[]} */
  const notes = games.map(() => ({ choices: [], unsafeAt: [], blunders: [] }));
  const ofGame = (/** @type {Game} */ game) => notes[game.number - firstGame];
  const millibits = carried && (await ByteReader.unpack(carried.millibits));
  const safetyBytes = safety && (await ByteReader.unpack(safety.turns));
  const heatMapOf = heat && (await unpackHeatMaps(heat, games, n));

  let turn = 0;
  for (const game of games) {
    for (let move = 1; move <= game.moves.length; move++) {
      if (mover(game.number, move) === "bot") continue;
      if (safetyBytes) readSafety(safetyBytes, ofGame(game), move);
      if (!millibits) continue;
      const [bits, isAfterMessage] = [millibits.twoBytes() / 1000, turn++ >= carried.carryingTurns];
      const choice = { chance: 2 ** -bits, bits: isAfterMessage ? 0 : bits, isAfterMessage };
      ofGame(game).choices[move - 1] = choice;
    }
  }

  /**
   * @param {Moment} moment
   * @returns {TurnNotes}
   */
  function noteTurn({ game, move, heights, side, next }) {
    const { choices, unsafeAt, blunders } = ofGame(game);
    const offset = unsafeAt[move - 1];
    const list = safetyBytes && offset ? new ByteReader(safetyBytes.bytes, offset) : undefined;
    const unsafe = list && Array.from({ length: list.twoBytes() }, () => list.cell());
    return {
      isBlunder: blunders.includes(move),
      unsafe,
      safe: unsafe && edibleCells(heights).filter((cell) => !hasCell(unsafe, cell)),
      choice: choices[move - 1],
      offers: next && side === "spy" ? heatMapOf?.(game, move) : undefined,
    };
  }

  /** @type {WeakMap<Moment, TurnNotes>} */
  const known = new WeakMap();
  return {
    ofGame,

    /** @param {Moment} moment */
    at(moment) {
      const turnNotes = known.get(moment) ?? noteTurn(moment);
      known.set(moment, turnNotes);
      return turnNotes;
    },

    /** @param {Game} game */
    bitsCarried(game, moves = game.moves.length) {
      const choices = ofGame(game).choices.slice(0, moves);
      return choices.reduce((bits, choice) => bits + (choice?.bits ?? 0), 0);
    },
  };
}

/**
 * chomp-review's safety.rs describes the bytes.
 * @param {ByteReader} reader
 * @param {GameNotes} notes
 * @param {number} move
 */
function readSafety(reader, notes, move) {
  const mark = reader.byte();
  if (mark >= 1) notes.blunders.push(move);
  if (mark === 2) notes.losingMove = move;
  notes.unsafeAt[move - 1] = reader.offset;
  reader.skip(2 * reader.twoBytes());
}
