// The spy's heat maps and their scale. src/page/annotation.rs describes the bytes.

import { ByteReader } from "./data.js";

/** @import { Annotation } from "./data.js" */
/** @import { Game } from "./games.js" */
/** @import { Cell, Heights } from "./rules.js" */

/** @typedef {{offers: (Cell & {chance: number})[], unsafe: Cell[]}} HeatMap */

const LEVELS_IN_A_BIT = 16;

/** The least chance for each colour, `--heat-0` and up. */
export const HEAT_STEPS = [0, 0.001, 0.003, 0.01, 0.03, 0.1];

/** @param {number} chance */
export function heatStep(chance) {
  return HEAT_STEPS.findLastIndex((least) => chance >= least);
}

/**
 * Returns a function that gives the heat map of one of the spy's turns, if the page holds it.
 * @param {Annotation} annotation
 * @param {Game[]} games
 * @param {number} n
 * @returns {Promise<(turn: number, heights: Heights) => HeatMap | undefined>}
 */
export async function unpackHeatMaps({ heatMaps, lastMappedGame }, games, n) {
  const reader = await ByteReader.unpack(heatMaps);
  /** @type {number[]} */
  const offsets = [];
  for (const game of games.filter(({ number }) => number <= lastMappedGame)) {
    let columns = n;
    for (const [index, { x, y }] of game.moves.entries()) {
      if (game.choices[index]) {
        offsets.push(reader.offset);
        skipHeatMap(reader, columns);
      }
      if (y === 1) columns = x - 1;
    }
  }
  return (turn, heights) =>
    turn in offsets ? readHeatMap(new ByteReader(reader.bytes, offsets[turn]), heights) : undefined;
}

/**
 * @param {ByteReader} reader
 * @param {number} columns
 */
function skipHeatMap(reader, columns) {
  reader.skip(2 * reader.twoBytes());
  for (let column = 0; column < columns; column++) reader.skip(reader.byte());
}

/**
 * @param {ByteReader} reader
 * @param {Heights} heights
 * @returns {HeatMap}
 */
function readHeatMap(reader, heights) {
  const unsafe = Array.from({ length: reader.twoBytes() }, () => reader.cell());
  const offers = [];
  for (const [column, height] of heights.filter((height) => height > 0).entries()) {
    const depth = reader.byte();
    for (let y = height; y > height - depth; y--) {
      const level = reader.byte();
      const chance = 2 ** ((1 - level) / LEVELS_IN_A_BIT);
      if (level > 0) offers.push({ x: column + 1, y, chance });
    }
  }
  return { offers, unsafe };
}
