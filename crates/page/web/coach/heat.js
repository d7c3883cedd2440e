// Our spy's heat maps and their scale. chomp-review's heat.rs describes the bytes.

import { boardAfter, mover, paint } from "../board/cells.js";
import { ByteReader } from "./data.js";

/** @import { Heat } from "./data.js" */
/** @import { Game } from "../replay/log.js" */
/** @import { Cell, Heights } from "../board/cells.js" */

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

/** The least chance for each colour, `--blue-0` and up. */
export const HEAT_STEPS = [0, 0.001, 0.003, 0.01, 0.03, 0.1];

/** @param {number} chance */
export function heatStep(chance) {
  return HEAT_STEPS.filter((least) => chance >= least).length - 1;
}

/**
 * Returns a function that gives the heat map of one of the spy's turns, if the page holds it.
 * @param {Heat} heat
 * @param {Game[]} games
 * @param {number} n
 * @returns {Promise<(game: Game, move: number) => Offer[] | undefined>}
 */
export async function unpackHeatMaps({ maps, lastGame }, games, n) {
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
    return offersOf(levels, depths, boardAfter(n, game.moves.slice(0, move - 1)));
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
