// The games played by hand. They are kept for as long as the tab is open, so a reload loses none.

import { boardAfter, loser, mover } from "../board/cells.js";
import { askBeforeClosing, download } from "../frame/view.js";

/** @import { Cell } from "../board/cells.js" */

/** @typedef {{games: Cell[][], savedGames: number}} Played Only the last game can be unfinished. */

const MATCHES_KEY = `chomp matches ${location.pathname}`;

export class Match {
  /** @type {Match[]} One for each board that this tab has shown. */
  static all = [];
  /** A browser that blocks cookies blocks the tab's storage too. */
  static #isStored = true;
  #state;

  /** Takes up the games from before a reload, and guards them in every view. */
  static restore() {
    askBeforeClosing(() => Match.all.some((match) => match.isAtRisk));
    try {
      /** @type {[n: number, k: string, state: Played][]} */
      const stored = JSON.parse(sessionStorage.getItem(MATCHES_KEY) ?? "[]");
      Match.all = stored.map((fields) => new Match(...fields));
    } catch {
      Match.#isStored = false;
    }
  }

  /**
   * @param {number} n
   * @param {string} k
   */
  static on(n, k) {
    const match = Match.all.find((it) => it.n === n && it.k === k) ?? new Match(n, k);
    if (!Match.all.includes(match)) Match.all.push(match);
    return match;
  }

  /**
   * @param {number} n
   * @param {string} k
   * @param {Played} state
   */
  constructor(n, k, state = { games: [[]], savedGames: 0 }) {
    this.n = n;
    this.k = k;
    this.#state = state;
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
    return hasUnsaved || (!Match.#isStored && !this.loser && this.moves.length > 0);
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

  save() {
    if (this.finishedGames.length === 0) return;
    download("chomp.log", this.log);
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
      const stored = Match.all.map((match) => [match.n, match.k, match.#state]);
      sessionStorage.setItem(MATCHES_KEY, JSON.stringify(stored));
    } catch {
      Match.#isStored = false;
    }
  }
}
