// What a list of moves leaves of the board, and what can be played there. Nothing here judges a move.

/**
 * @typedef {{x: number, y: number}} Cell The column and the row, from 1 at the bottom left.
 * @typedef {number[]} Heights The unpainted cells in each column, from the left.
 * @typedef {"spy" | "bot"} Side
 */

/** @type {Cell} */
export const POISON = { x: 1, y: 1 };

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
export function sameCell(a, b) {
  return a?.x === b?.x && a?.y === b?.y;
}

/**
 * @param {Cell[] | undefined} cells
 * @param {Cell | undefined} cell
 */
export function hasCell(cells, cell) {
  return cells !== undefined && cells.some((other) => sameCell(other, cell));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * The spy opens the odd games.
 * @param {number} game From 1.
 * @param {number} move From 1, counting both sides' moves.
 * @returns {Side}
 */
export function mover(game, move) {
  return game % 2 === move % 2 ? "spy" : "bot";
}

/**
 * @param {Heights} heights
 * @param {Cell} cell
 */
export function isUnpainted(heights, { x, y }) {
  return y <= heights[x - 1];
}

/**
 * @param {Heights} heights
 * @param {Cell} cell
 */
export function biteSize(heights, { x, y }) {
  return heights.slice(x - 1).reduce((size, height) => size + Math.max(0, height - y + 1), 0);
}

/**
 * @param {Heights} heights Changed in place.
 * @param {Cell} cell
 */
export function paint(heights, { x, y }) {
  for (let column = x - 1; heights[column] >= y; column++) heights[column] = y - 1;
}

/**
 * @param {number} n
 * @param {Cell[]} moves
 * @returns {Heights}
 */
export function boardAfter(n, moves) {
  const heights = new Array(n).fill(n);
  for (const cell of moves) paint(heights, cell);
  return heights;
}

/**
 * The number of columns that have a cell.
 * @param {Heights} heights
 */
export function widthOf(heights) {
  return heights.filter((height) => height > 0).length;
}

/**
 * Every cell that is left but the poison.
 * @param {Heights} heights
 * @returns {Cell[]}
 */
export function edibleCells(heights) {
  const columns = heights.map((length, column) =>
    Array.from({ length }, (_, row) => ({ x: column + 1, y: row + 1 })),
  );
  return columns.flat().slice(1);
}

/**
 * Who took the poison, if the game is over.
 * @param {number} game
 * @param {Cell[]} moves
 */
export function loser(game, moves) {
  return sameCell(moves.at(-1), POISON) ? mover(game, moves.length) : undefined;
}

/**
 * The moves that the jury's bot picks from: those that paint at most k cells. The poison is among
 * them only when nothing else is left.
 * @param {Heights} heights
 * @param {string} k
 */
export function botMoves(heights, k) {
  const moves = [];
  for (const [column, height] of heights.entries()) {
    for (let y = height; y >= 1; y--) {
      const cell = { x: column + 1, y };
      if (sameCell(cell, POISON) || biteSize(heights, cell) > Number(k)) break;
      moves.push(cell);
    }
  }
  return moves.length > 0 ? moves : [POISON];
}
