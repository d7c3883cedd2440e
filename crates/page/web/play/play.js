// The view for playing by hand. The player is the spy.

import {
  BoardView,
  aimingKeys,
  cellsLeft,
  describeBite,
  introduce,
  isTouchScreen,
  showStatus,
} from "../board/board.js";
import {
  POISON,
  botMoves,
  clamp,
  edibleCells,
  isUnpainted,
  loser,
  mover,
  sameCell,
  widthOf,
} from "../board/cells.js";
import { cellName, figure, say, sentence } from "../frame/language.js";
import {
  find,
  htmlElement,
  listen,
  onClick,
  onKeys,
  onLeaving,
  setAvailable,
  setFigures,
  setText,
} from "../frame/view.js";

/** @import { Remark } from "../board/board.js" */
/** @import { Cell, Heights } from "../board/cells.js" */
/** @import { Match } from "./match.js" */

/** Long enough to see what the bot chooses from. */
const BOT_DELAY_MS = 450;
/** A press that comes sooner after the last one, or after the cells moved, was not meant as a bite. */
const REFLEX_MS = 400;

export class PlayView {
  /** @type {Cell | undefined} */
  #aim;
  /** A mouse's aim is where the mouse was. Any other moves to the nearest cell that is left. */
  #isMouse = !isTouchScreen();
  /** @type {{control: string, at: number}} */
  #lastPress = { control: "", at: 0 };
  #botTimer = 0;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    // Where there is room, the cells do not shift under a mouse that is about to click.
    const isSmall = matchMedia("(max-width: 40rem), (max-height: 30rem)").matches;
    this.board = new BoardView(match.n, say("you", "вы"), isSmall);
    introduce(match);
    this.#bindPointer();
    onKeys({
      ...aimingKeys((right, up) => {
        this.#nudge(right, up);
        // A screen reader then names the cell.
        find("act", HTMLButtonElement).focus({ preventScroll: true });
      }),
      enter: () => this.#act(),
      n: () => this.#startNextGame(),
    });
    // Enter may be held down to go on biting, but must not rush past the result.
    const stopAtResult = (/** @type {Event} */ event) => {
      const isHeld = event instanceof KeyboardEvent && event.repeat && event.key === "Enter";
      if (isHeld && this.match.loser) event.preventDefault();
    };
    listen(window, "keydown", stopAtResult, true);
    onLeaving(() => clearTimeout(this.#botTimer));
    setText("title", say("against the bot", "против бота"));
    this.#passTurn();
  }

  #bindPointer() {
    this.board.followPointer(
      (cell) => this.#aimAt(cell, true),
      // Only the cell on show is bitten. A finger's first tap aims, and so does a click after the
      // board has scrolled or zoomed under the mouse.
      (cell, isMouse) => {
        const isSteady = performance.now() - this.board.shiftedAt >= REFLEX_MS;
        const isMeant = !this.#isDouble(JSON.stringify(cell)) && sameCell(cell, this.#aimedCell);
        this.#aimAt(cell, isMouse);
        if (isMeant && isSteady) this.#bite();
      },
    );
    onClick("act", ({ detail }) => (detail > 0 && this.#isDouble("act")) || this.#act());
    onClick("nudge-left", () => this.#nudge(-1, 0));
    onClick("nudge-right", () => this.#nudge(1, 0));
    onClick("nudge-down", () => this.#nudge(0, -1));
    onClick("nudge-up", () => this.#nudge(0, 1));
    onClick("save", () => this.match.save());
  }

  /**
   * Notes a press, and says whether it is the second half of a double click or tap.
   * @param {string} control
   */
  #isDouble(control) {
    const [last, at] = [this.#lastPress, performance.now()];
    this.#lastPress = { control, at };
    return control === last.control && at - last.at < REFLEX_MS;
  }

  get #aimedCell() {
    const [aim, { heights }] = [this.#aim, this.match];
    if (!aim || this.match.loser) return undefined;
    if (isUnpainted(heights, aim)) return aim;
    return this.#isMouse ? undefined : nearestCell(heights, aim);
  }

  /**
   * @param {Cell | undefined} cell
   * @param {boolean} isMouse
   */
  #aimAt(cell, isMouse) {
    this.#aim = cell;
    this.#isMouse = isMouse;
    this.#showBoard();
  }

  /**
   * Moves the aim, and keeps it on the cells that are left.
   * @param {number} right
   * @param {number} up
   */
  #nudge(right, up) {
    const { n, heights, loser } = this.match;
    if (loser) return;
    this.#isMouse = false;
    const from = this.#aimedCell ?? nearestCell(heights, { x: n, y: n });
    const x = clamp(from.x + right, 1, widthOf(heights));
    this.#aimAt({ x, y: clamp(from.y + up, 1, heights[x - 1]) }, false);
  }

  #act() {
    if (this.match.loser) this.#startNextGame();
    else this.#bite();
  }

  #bite() {
    const cell = this.#aimedCell;
    if (!cell || this.match.side !== "spy") return;
    this.match.play(cell);
    this.#aim = cell;
    this.#passTurn();
  }

  #startNextGame() {
    const { match } = this;
    if (!match.loser) return;
    match.startNextGame();
    // The last game ended beside the poison, where a bite would be a blunder.
    this.#aim = this.#isMouse ? undefined : { x: match.n, y: match.n };
    this.#passTurn();
  }

  #passTurn() {
    const { match } = this;
    this.#show();
    if (match.side !== "bot") return;
    this.#botTimer = setTimeout(() => {
      const moves = botMoves(match.heights, match.k);
      match.play(moves[Math.floor(Math.random() * moves.length)]);
      this.#show();
    }, BOT_DELAY_MS);
  }

  #show() {
    const { game, moves, side } = this.match;
    this.#showBoard();
    showStatus(game, side && String(moves.length + 1), remarkOn(this.match));
    showMoves(this.match);
    showTally(this.match);
  }

  #showBoard() {
    const [{ k, game, moves, heights, side }, cell] = [this.match, this.#aimedCell];
    const next = side === "spy" ? cell : undefined;
    const allowed = side === "bot" ? botMoves(heights, k) : [];
    this.board.draw(game, moves, { next, isPreview: true, allowed });
    this.board.point(next ? undefined : cell);
    this.board.svg.classList.toggle("playable", next !== undefined);
    setText("readout", describeAim(heights, cell));
    const bite = `${say("Bite", "Закрасить")}${cell ? ` ${cellName(cell)}` : ""}`;
    setText("act", side ? bite : say("Next game", "Следующая партия"));
    setAvailable("act", !side || next !== undefined);
    // A mouse cannot reach the button without leaving its cell.
    find("act", HTMLButtonElement).classList.toggle("unused", side !== undefined && this.#isMouse);
  }
}

/**
 * The poison is nearest only when nothing else is left.
 * @param {Heights} heights
 * @param {Cell} aim
 */
function nearestCell(heights, aim) {
  const distance = (/** @type {Cell} */ { x, y }) => Math.hypot(x - aim.x, y - aim.y);
  return edibleCells(heights).sort((a, b) => distance(a) - distance(b))[0] ?? POISON;
}

/**
 * @param {Heights} heights
 * @param {Cell | undefined} cell
 */
function describeAim(heights, cell) {
  if (!cell) return "";
  if (!sameCell(cell, POISON)) return describeBite(heights, cell);
  return say("The poison: this bite loses the game", "Клетка (1, 1): такой ход проигрывает партию");
}

/**
 * @param {Match} match
 * @returns {Remark}
 */
function remarkOn({ game, moves, heights, side, loser }) {
  if (side) {
    const last = side === "spy" && moves.at(-1);
    const reply = last ? `${say("The bot took", "Бот закрасил")} ${cellName(last)}. ` : "";
    const headline = { spy: say("Your turn", "Ваш ход"), bot: say("The bot’s turn", "Ход бота") };
    return { tone: side, headline: headline[side], detail: reply + sentence(cellsLeft(heights)) };
  }
  const youWon = loser === "bot";
  const ending = youWon
    ? say("The bot took the poison.", "Бот закрасил клетку (1, 1).")
    : say("You took the poison.", "Вы закрасили клетку (1, 1).");
  const opening =
    mover(game + 1, 1) === "spy"
      ? say("You open the next game.", "Следующую партию начинаете вы.")
      : say("The bot opens the next game.", "Следующую партию начинает бот.");
  const headline = youWon ? say("You win", "Вы выиграли") : say("The bot wins", "Бот выиграл");
  return { tone: youWon ? "spy" : "bot", headline, detail: `${ending} ${opening}` };
}

/** @param {Match} match */
function showMoves({ game, moves }) {
  const list = find("moves", HTMLOListElement);
  const names = { spy: say("You", "Вы"), bot: say("Bot", "Бот") };
  const items = moves.map((cell, index) => {
    const side = mover(game, index + 1);
    return htmlElement("li", { "data-side": side }, `${names[side]} ${cellName(cell)}`);
  });
  list.replaceChildren(...items);
  list.scrollTop = list.scrollHeight;
}

/** @param {Match} match */
function showTally({ finishedGames }) {
  const losers = finishedGames.map((moves, index) => loser(index + 1, moves));
  const wins = losers.filter((side) => side === "bot").length;
  setFigures("summary", [
    [say("Games", "Партий"), figure(losers.length)],
    [say("You won", "Ваших побед"), figure(wins)],
    [say("The bot won", "Побед бота"), figure(losers.length - wins)],
  ]);
  for (const button of find("keeping", HTMLElement).children) {
    setAvailable(button.id, losers.length > 0);
  }
}
