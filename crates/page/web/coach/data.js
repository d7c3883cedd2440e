// The judge's review of a log, unpacked. chomp-review's `page` module explains each field.

import { boardAfter, edibleCells, hasCell, mover, paint } from "../board/cells.js";

/** @import { Cell, Heights } from "../board/cells.js" */
/** @import { Words } from "../frame/language.js" */
/** @import { Game, Log, Moment } from "../replay/log.js" */

/**
 * @typedef {object} PageData
 * @property {number} n
 * @property {string} k
 * @property {(Omit<Log, "n" | "k"> & Findings) | null} replay
 */

/** @typedef {Log & Findings} Review */

/**
 * @typedef {object} Findings
 * @property {"sound" | "hidden" | "failed" | "damaged"} state
 * @property {number} fullMarks
 * @property {string} moves
 * @property {{turns: string, blunders: number} | null} safety
 * @property {Heat | null} heat
 * @property {{millibits: string, carryingTurns: number} | null} carried
 * @property {Waste | null} waste
 * @property {Words | null} whyNoWaste
 * @property {Words | null} advice
 * @property {Words[]} omissions
 */

/**
 * @typedef {object} Heat
 * @property {string} maps
 * @property {number} lastGame
 * @property {number} guardsAgainst
 * @property {number} largestBite
 * @property {number} smallestSafeBoard
 */

/**
 * @typedef {object} Waste As in `analyse --json`. The rows of coach.html name its parts.
 * @property {number} best
 * @property {number | null} bits_per_game
 * @property {number} total
 * @property {Phase[]} phases
 *
 * @typedef {{most_cells: number, fewest_cells: number, player: Sizes, best: Sizes}} Phase
 * @typedef {{mean: number, shares: number[]}} Sizes
 */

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
  const cells = reader.twoBytes();
  reader.offset += 2 * cells;
}

/** @typedef {Cell & {chance: number}} Offer */

/** The chance of each level: none, under 0.01%, and then each figure that `percent` can print. */
const CHANCES = [
  0,
  5e-5,
  ...fractions(1, 9, 1e4),
  ...fractions(1, 99, 1e3),
  ...fractions(10, 100, 100),
];

/**
 * @param {number} first
 * @param {number} last
 * @param {number} divisor
 */
function fractions(first, last, divisor) {
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) / divisor);
}

/**
 * Returns a function that gives the heat map of one of the spy's turns, if the page holds it.
 * chomp-review's heat.rs describes the bytes.
 * @param {Heat} heat
 * @param {Game[]} games
 * @param {number} n
 * @returns {Promise<(game: Game, move: number) => Offer[] | undefined>}
 */
async function unpackHeatMaps({ maps, lastGame }, games, n) {
  const reader = await ByteReader.unpack(maps);
  /** @type {Map<Game, number>} */
  const offsets = new Map();
  for (const game of games.filter(({ number }) => number <= lastGame)) {
    offsets.set(game, reader.offset);
    readLevels(reader, game, game.moves.length, n);
  }
  return (game, move) => {
    const offset = offsets.get(game);
    if (offset === undefined) return undefined;
    const { levels, depths } = readLevels(new ByteReader(reader.bytes, offset), game, move, n);
    const offers = offersOf(levels, depths, boardAfter(n, game.moves.slice(0, move - 1)));
    // The judge leaves a map empty where it would contradict the log's safe moves.
    return offers.length > 0 ? offers : undefined;
  };
}

/**
 * Reads a game's maps up to that of `lastMove`, since each builds on the one before.
 * @param {ByteReader} reader
 * @param {Game} game
 * @param {number} lastMove
 * @param {number} n
 */
function readLevels(reader, game, lastMove, n) {
  const [levels, depths] = [new Uint8Array(n * n), new Uint8Array(n)];
  const heights = boardAfter(n, []);
  for (const [index, cell] of game.moves.slice(0, lastMove).entries()) {
    if (mover(game.number, index + 1) === "spy") {
      for (let column = 0; heights[column] > 0; column++) {
        depths[column] = reader.byte();
        const top = column * n + heights[column] - 1;
        for (let down = 0; down < depths[column]; down++) levels[top - down] += reader.byte();
      }
    }
    paint(heights, cell);
  }
  return { levels, depths };
}

/**
 * @param {Uint8Array} levels By column, and in each from the bottom.
 * @param {Uint8Array} depths
 * @param {Heights} heights
 */
function offersOf(levels, depths, heights) {
  const offers = [];
  for (const [column, height] of heights.entries()) {
    for (let y = height; y > Math.max(0, height - depths[column]); y--) {
      const level = levels[column * heights.length + y - 1];
      if (level > 0) offers.push({ x: column + 1, y, chance: CHANCES[level] });
    }
  }
  return offers;
}

/** @param {string} packed Base64 of gzip. */
export async function unpackBytes(packed) {
  const characters = atob(packed);
  const gzip = new Uint8Array(characters.length);
  for (let at = 0; at < gzip.length; at++) gzip[at] = characters.charCodeAt(at);
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Reads packed bytes in order. */
export class ByteReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, offset = 0) {
    this.bytes = bytes;
    this.offset = offset;
  }

  /** @param {string} packed */
  static async unpack(packed) {
    return new ByteReader(await unpackBytes(packed));
  }

  *remainingCells() {
    while (this.offset < this.bytes.length) yield this.cell();
  }

  byte() {
    return this.bytes[this.offset++];
  }

  twoBytes() {
    return this.byte() + 256 * this.byte();
  }

  /** @returns {Cell} */
  cell() {
    return { x: this.byte(), y: this.byte() };
  }
}
