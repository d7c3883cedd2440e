// The judge's review of a log, unpacked. chomp-review's `page` module explains each field.

import { boardAfter, edibleCells, hasCell, mover, paint } from "../board/cells.js";
import { splitIntoGames } from "../replay/log.js";

/** @import { Cell } from "../board/cells.js" */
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
 * @property {Uint8Array} [safety] The bytes of the log's unsafe moves. Few are ever unpacked.
 * @property {(number | undefined)[]} unsafeAt By move, where its own start in them.
 * @property {Uint8Array} [maps] They start with its heat maps, if the page holds them.
 * @property {number[]} blunders Their moves, from 1.
 * @property {number} [losingMove] The blunder that lost the game.
 */

/**
 * @typedef {object} TurnNotes
 * @property {NotedGame} game
 * @property {boolean} isBlunder
 * @property {Cell[]} [unsafe] On the spy's turn, if the judge could tell.
 * @property {Cell[]} [safe] Likewise.
 * @property {Choice} [choice] On our spy's turn.
 * @property {Offer[]} [offers] On the spy's turn, if the page holds its heat map.
 */

/**
 * @typedef {Game & GameNotes} NotedGame
 * @typedef {Omit<Moment, "game"> & TurnNotes} Turn
 * @typedef {Cell & {chance: number}} Offer
 */

/**
 * chomp-review's safety.rs and heat.rs describe the bytes.
 * @param {Review} review
 */
export async function unpackGames(review) {
  const { n, moves, carried, safety, heat } = review;
  const millibits = carried && new ByteReader(await unpackBytes(carried.millibits));
  const marks = safety && new ByteReader(await unpackBytes(safety.turns));
  const maps = heat && new ByteReader(await unpackBytes(heat.maps));
  let turn = 0;
  return splitIntoGames(review, cellsOf(await unpackBytes(moves))).map((bare) => {
    /** @type {NotedGame} */
    const game = { ...bare, choices: [], safety: marks?.bytes, unsafeAt: [], blunders: [] };
    if (maps && game.number <= heat.lastGame) {
      game.maps = maps.bytes.subarray(maps.offset);
      readOffers(maps, game, Infinity, n);
    }
    for (let move = 1; move <= game.moves.length; move++) {
      if (mover(game.number, move) === "bot") continue;
      if (marks) {
        const mark = marks.byte();
        if (mark >= 1) game.blunders.push(move);
        if (mark === 2) game.losingMove = move;
        game.unsafeAt[move - 1] = marks.offset;
        marks.list();
      }
      if (!millibits) continue;
      const [bits, isAfterMessage] = [millibits.twoBytes() / 1000, turn++ >= carried.carryingTurns];
      const choice = { chance: 2 ** -bits, bits: isAfterMessage ? 0 : bits, isAfterMessage };
      game.choices[move - 1] = choice;
    }
    return game;
  });
}

/**
 * @param {Moment} moment
 * @param {NotedGame} game Its game.
 * @returns {Turn}
 */
export function noteTurn(moment, game) {
  const { move, heights } = moment;
  const offset = game.unsafeAt[move - 1];
  const list = game.safety && offset ? new ByteReader(game.safety, offset).list() : undefined;
  const unsafe = list && cellsOf(list);
  const offers = game.maps && readOffers(new ByteReader(game.maps), game, move, heights.length);
  return {
    ...moment,
    game,
    unsafe,
    isBlunder: game.blunders.includes(move),
    safe: unsafe && edibleCells(heights).filter((cell) => !hasCell(unsafe, cell)),
    choice: game.choices[move - 1],
    // The judge leaves a map empty where it would contradict the log's safe moves.
    offers: offers?.length ? offers : undefined,
  };
}

/** @param {NotedGame} game */
export function bitsCarried({ choices }, moves = Infinity) {
  return choices.slice(0, moves).reduce((bits, choice) => bits + (choice?.bits ?? 0), 0);
}

/**
 * Undoes heat.rs's `level`. Level 1 is under 0.01%, and each later one a figure of `percent`.
 * @param {number} level
 */
function chanceOf(level) {
  if (level === 1) return 5e-5;
  if (level <= 10) return (level - 1) / 1e4;
  return level < 110 ? (level - 10) / 1e3 : (level - 100) / 100;
}

/**
 * The heat map of a move. It reads the game's maps up to that one, since each builds on the last.
 * @param {ByteReader} reader
 * @param {Game} game
 * @param {number} move
 * @param {number} n
 * @returns {Offer[]}
 */
function readOffers(reader, game, move, n) {
  const [levels, heights] = [new Uint8Array(n * n), boardAfter(n, [])];
  const offers = [];
  for (const [index, cell] of game.moves.slice(0, move).entries()) {
    if (mover(game.number, index + 1) === "spy") {
      for (let column = 0; heights[column] > 0; column++) {
        const below = heights[column] - reader.byte();
        for (let y = heights[column]; y > below; y--) {
          const at = column * n + y - 1;
          levels[at] += reader.byte();
          if (index + 1 < move || levels[at] === 0) continue;
          offers.push({ x: column + 1, y, chance: chanceOf(levels[at]) });
        }
      }
    }
    paint(heights, cell);
  }
  return offers;
}

/**
 * @param {Uint8Array} bytes `x y` of each.
 * @returns {Cell[]}
 */
function cellsOf(bytes) {
  const length = bytes.length / 2;
  return Array.from({ length }, (_, at) => ({ x: bytes[2 * at], y: bytes[2 * at + 1] }));
}

/** @param {string} packed Base64 of gzip. */
export async function unpackBytes(packed) {
  const characters = atob(packed);
  const gzip = new Uint8Array(characters.length);
  for (let at = 0; at < gzip.length; at++) gzip[at] = characters.charCodeAt(at);
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Reads bytes in order. */
class ByteReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, offset = 0) {
    this.bytes = bytes;
    this.offset = offset;
  }

  byte() {
    return this.bytes[this.offset++];
  }

  twoBytes() {
    return this.byte() + 256 * this.byte();
  }

  /** The bytes of as many cells as the next two bytes say. */
  list() {
    const length = 2 * this.twoBytes();
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }
}
