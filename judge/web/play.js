// The page for playing by hand. The player is the spy.

import { BoardView } from "./board.js";
import {
  find,
  htmlElement,
  onClick,
  onKeys,
  setAvailable,
  setFigures,
  setSide,
  setText,
} from "./dom.js";
import {
  POISON,
  biteSize,
  boardAfter,
  botMoves,
  clamp,
  isUnpainted,
  loser,
  mover,
  sameCell,
} from "./rules.js";
import { cellName, counted, figure } from "./wording.js";

/** @import { Cell } from "./rules.js" */

/** Long enough to see what the bot chooses from. */
const BOT_DELAY_MS = 450;

export class Match {
  /** @type {Cell[][]} Each game's moves. Only the last can be unfinished. */
  #games = [[]];
  #savedGames = 0;
  /** @type {Cell | undefined} */
  #aim;

  /**
   * @param {number} n
   * @param {string} k
   */
  constructor(n, k) {
    this.n = n;
    this.k = k;
    this.board = new BoardView(n, { spy: "you", bot: "the bot" });
  }

  start() {
    setText("bot-limit", counted(Math.min(Number(this.k), this.n ** 2), "cell"));
    this.#bindPointer();
    onClick("bite", () => this.#bite());
    onClick("new-game", () => this.#startNextGame());
    onClick("save", () => this.#save());
    onKeys({
      arrowleft: () => this.#nudge(-1, 0),
      arrowright: () => this.#nudge(1, 0),
      arrowdown: () => this.#nudge(0, -1),
      arrowup: () => this.#nudge(0, 1),
      enter: () => this.#bite(),
      n: () => this.#startNextGame(),
    });
    addEventListener("beforeunload", (event) => {
      if (this.#finishedGames.length > this.#savedGames) event.preventDefault();
    });
    this.#show();
  }

  get #moves() {
    return this.#games[this.#games.length - 1];
  }

  get #heights() {
    return boardAfter(this.n, this.#moves);
  }

  get #loser() {
    return loser(this.#games.length, this.#moves);
  }

  /** Who is to move, unless the game is over. */
  get #side() {
    return this.#loser ? undefined : mover(this.#games.length, this.#moves.length + 1);
  }

  get #finishedGames() {
    return this.#loser ? this.#games : this.#games.slice(0, -1);
  }

  /** The aim, if the player may bite there now. */
  get #target() {
    const aim = this.#side === "spy" ? this.#aim : undefined;
    return aim && isUnpainted(this.#heights, aim) ? aim : undefined;
  }

  /** A mouse aims by hovering. A finger cannot, so its first tap aims. */
  #bindPointer() {
    const { svg } = this.board;
    let isMouse = true;
    svg.addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"));
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#aimAt(this.board.cellUnder(event));
    });
    svg.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.#aimAt(undefined);
    });
    svg.addEventListener("click", (event) => {
      const cell = this.board.cellUnder(event);
      const isMeant = isMouse || sameCell(cell, this.#aim);
      this.#aimAt(cell);
      if (isMeant) this.#bite();
    });
  }

  /** @param {Cell | undefined} cell */
  #aimAt(cell) {
    this.#aim = cell;
    this.#showBoard();
  }

  /**
   * Moves the aim, and keeps it on the cells that are left.
   * @param {number} right
   * @param {number} up
   */
  #nudge(right, up) {
    if (this.#loser) return;
    const heights = this.#heights;
    const from = this.#aim ?? { x: Infinity, y: Infinity };
    const x = clamp(from.x + right, 1, heights.findLastIndex((height) => height > 0) + 1);
    this.#aimAt({ x, y: clamp(from.y + up, 1, heights[x - 1]) });
    // Enter then bites, and a screen reader names the cell.
    find("bite", HTMLButtonElement).focus({ preventScroll: true });
  }

  #bite() {
    if (!this.#target) return;
    this.#moves.push(this.#target);
    this.#passTurn();
  }

  #startNextGame() {
    if (!this.#loser) return;
    this.#games.push([]);
    this.#aim = undefined;
    this.#passTurn();
  }

  #passTurn() {
    this.#show();
    if (this.#side !== "bot") return;
    setTimeout(() => {
      const allowed = botMoves(this.#heights, Number(this.k));
      this.#moves.push(allowed[Math.floor(Math.random() * allowed.length)]);
      this.#show();
    }, BOT_DELAY_MS);
  }

  /** Games played by hand carry no message, so m is 0. */
  #save() {
    const games = this.#finishedGames;
    if (games.length === 0) return;
    const moves = games.flat().map(({ x, y }) => `${x} ${y}\n`);
    const log = `2\n${this.n} ${this.k} 0\n${games.length}\n${moves.join("")}`;
    const href = `data:text/plain,${encodeURIComponent(log)}`;
    Object.assign(htmlElement("a"), { href, download: "chomp.log" }).click();
    this.#savedGames = games.length;
  }

  #show() {
    this.#showBoard();
    this.#showTurn();
    this.#showMoves();
    this.#showTally();
    setAvailable("new-game", this.#side === undefined);
    find("new-game", HTMLButtonElement).classList.toggle("primary", this.#side === undefined);
    find("bite", HTMLButtonElement).classList.toggle("primary", this.#side !== undefined);
    setAvailable("save", this.#finishedGames.length > 0);
  }

  #showBoard() {
    const [heights, target] = [this.#heights, this.#target];
    const allowed = this.#side === "bot" ? botMoves(heights, Number(this.k)) : [];
    this.board.draw(this.#games.length, this.#moves, { next: target, isPreview: true, allowed });
    this.board.svg.classList.toggle("playable", target !== undefined);
    setText("readout", target ? describeBite(heights, target) : "");
    setText("bite", target ? `Bite ${cellName(target)}` : "Bite");
    setAvailable("bite", target !== undefined);
  }

  #showTurn() {
    const [game, side] = [this.#games.length, this.#side];
    const youWon = this.#loser === "bot";
    setText("place", `Game ${game}, ${side ? `move ${this.#moves.length + 1}` : "the end"}`);
    setSide("headline", side ?? (youWon ? "spy" : "bot"));
    if (side) {
      const last = this.#moves.at(-1);
      const reply = last && side === "spy" ? `The bot took ${cellName(last)}. ` : "";
      setText("headline", side === "spy" ? "Your turn" : "The bot’s turn");
      setText("detail", `${reply}${counted(biteSize(this.#heights, POISON), "cell")} left.`);
    } else {
      const opener = mover(game + 1, 1) === "spy" ? "You open" : "The bot opens";
      setText("headline", youWon ? "You win" : "The bot wins");
      setText("detail", `${youWon ? "The bot" : "You"} took the poison. ${opener} the next game.`);
    }
  }

  #showMoves() {
    const list = find("moves", HTMLOListElement);
    const items = this.#moves.map((cell, index) => {
      const side = mover(this.#games.length, index + 1);
      const item = htmlElement("li", `${side === "spy" ? "You" : "Bot"} ${cellName(cell)}`);
      item.dataset.side = side;
      return item;
    });
    list.replaceChildren(...items);
    list.scrollTop = list.scrollHeight;
  }

  #showTally() {
    const losers = this.#finishedGames.map((moves, index) => loser(index + 1, moves));
    const wins = losers.filter((side) => side === "bot").length;
    setFigures("summary", [
      ["Games", figure(losers.length)],
      ["You won", figure(wins)],
      ["The bot won", figure(losers.length - wins)],
    ]);
  }
}

/**
 * @param {number[]} heights
 * @param {Cell} cell
 */
function describeBite(heights, cell) {
  if (sameCell(cell, POISON)) return "The poison: this bite loses the game";
  return `${cellName(cell)} takes ${counted(biteSize(heights, cell), "cell")}`;
}
