// Starts the page that the contestants' testing tool writes.

import { startPage } from "../frame/view.js";
import { Commentator } from "../replay/commentator.js";
import { splitIntoGames } from "../replay/log.js";
import { showReplay } from "../replay/replay.js";
import { SCRIPTED_BOT } from "../written/bot.js";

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
 */

startPage((/** @type {Test} */ test) => {
  const { name, n, k, m, fault } = test;
  const moves = test.moves.map(([x, y]) => ({ x, y }));
  /** @type {Log} */
  const log = {
    ...{ name, n, k: String(k), m, fault, tally: test, firstGame: 1 },
    fingerprint: moves.reduce((hash, { x, y }) => (Math.imul(hash, 8191) + 64 * x + y) | 0, 0),
    unfinishedGame: fault?.game ?? null,
  };
  showReplay(new Commentator(log, splitIntoGames(log, moves)), SCRIPTED_BOT);
});
