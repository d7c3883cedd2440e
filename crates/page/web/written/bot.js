// The bot of the written pages, which hold no WebAssembly. The site asks the jury itself.

import { POISON, biteSize, boardAfter, sameCell } from "../board/cells.js";

/** @import { Bot } from "../board/cells.js" */

/** @type {Bot} */
export const SCRIPTED_BOT = {
  /** Those that paint at most k cells. The poison is among them only when nothing else is left. */
  moves(n, k, played) {
    const heights = boardAfter(n, played);
    const moves = [];
    for (const [column, height] of heights.entries()) {
      for (let y = height; y >= 1; y--) {
        const cell = { x: column + 1, y };
        if (sameCell(cell, POISON) || biteSize(heights, cell) > Number(k)) break;
        moves.push(cell);
      }
    }
    return moves.length > 0 ? moves : [POISON];
  },

  choose(n, k, played) {
    const moves = this.moves(n, k, played);
    return moves[Math.floor(Math.random() * moves.length)];
  },
};
