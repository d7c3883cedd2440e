// The games played by hand. They are kept for as long as the tab is open, so a reload loses none.

import { boardAfter, loser, mover } from "../board/cells.js";

/** @import { Cell } from "../board/cells.js" */

export class Match {
  /** @type {{games: Cell[][], savedGames: number}} Only the last game can be unfinished. */
  #state = { games: [[]], savedGames: 0 };
  /** A browser that blocks cookies blocks the tab's storage too. */
  #isStored = true;
  #key;

  /**
   * @param {number} n
   * @param {string} k
   */
  constructor(n, k) {
    this.n = n;
    this.k = k;
    this.#key = `chomp ${n} ${k} ${location.pathname}`;
    try {
      this.#state = JSON.parse(sessionStorage.getItem(this.#key) ?? "null") ?? this.#state;
    } catch {
      this.#isStored = false;
    }
  }

  /** The number of the current game, from 1. */
  get game() {
    return this.#state.games.length;
  }

  get moves() {
    return this.#state.games[this.game - 1];
  }

  get heights() {
    return boardAfter(this.n, this.moves);
  }

  get loser() {
    return loser(this.game, this.moves);
  }

  /** Who is to move, unless the game is over. */
  get side() {
    return this.loser ? undefined : mover(this.game, this.moves.length + 1);
  }

  get finishedGames() {
    return this.#state.games.slice(0, this.loser ? undefined : -1);
  }

  /** Whether to ask before the page is left. */
  get isAtRisk() {
    const hasUnsaved = this.finishedGames.length > this.#state.savedGames;
    return hasUnsaved || (!this.#isStored && !this.loser && this.moves.length > 0);
  }

  /** @param {Cell} cell */
  play(cell) {
    this.moves.push(cell);
    this.#store();
  }

  startNextGame() {
    this.#state.games.push([]);
    this.#store();
  }

  noteSaved() {
    this.#state.savedGames = this.finishedGames.length;
    this.#store();
  }

  /** The finished games as a log. They carry no message, so m is 0. */
  get log() {
    const games = this.finishedGames;
    const moves = games.flat().map(({ x, y }) => `${x} ${y}\n`);
    return `2\n${this.n} ${this.k} 0\n${games.length}\n${moves.join("")}`;
  }

  #store() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#state));
    } catch {
      this.#isStored = false;
    }
  }
}
