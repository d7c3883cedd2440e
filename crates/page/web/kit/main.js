// Starts the page that the contestants' testing tool writes.

import { showView, startPage } from "../frame/view.js";
import { Commentator } from "../replay/commentator.js";
import { splitIntoGames } from "../replay/log.js";
import { bindReplay } from "../replay/replay.js";

/** @import { Words } from "../frame/language.js" */
/** @import { Fault, Log } from "../replay/log.js" */

/**
 * @typedef {object} Test
 * @property {string} name
 * @property {number} n
 * @property {number | string} k
 * @property {number} m
 * @property {[x: number, y: number][]} moves Both sides', in all the games.
 * @property {number} games The finished ones.
 * @property {number} lost
 * @property {number} bits_per_game
 * @property {number} score
 * @property {Fault | null} fault
 * @property {Words | null} verdict_name The jury's name for the fault's verdict.
 */

startPage((/** @type {Test} */ test) => {
  const { name, n, k, m, fault } = test;
  const moves = test.moves.map(([x, y]) => ({ x, y }));
  /** @type {Log} */
  const log = {
    ...{ name, n, k: String(k), m, fault, tally: test, firstGame: 1 },
    fingerprint: moves.reduce((hash, { x, y }) => (Math.imul(hash, 8191) + 64 * x + y) | 0, 0),
    verdictName: test.verdict_name,
    unfinishedGame: fault?.game ?? null,
  };
  const commentator = new Commentator(log, splitIntoGames(log, moves));
  showView("replay", () => bindReplay(commentator));
});
