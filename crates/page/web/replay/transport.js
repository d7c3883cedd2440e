// Where a replay stands, and all that moves it: buttons, keys, the clock and the URL.

import { clamp } from "../board/cells.js";
import { find, onClick, setAvailable, setText } from "../frame/dom.js";
import { onKeys, stride } from "../frame/keys.js";
import { say } from "../frame/language.js";
import { inEachLanguage, listen, onLeaving } from "../frame/view.js";
import { Address } from "./address.js";

/** @import { Game, Log } from "./log.js" */

const CALM_MOVES_A_SECOND = 3;

export class Transport {
  /** The index of the game on show. */
  index = 0;
  /** The move that is due, from 1. One past the last move is the end of the game. */
  move = 1;
  /** The pending animation frame, or 0 while paused. */
  #frame = 0;
  /** A held key or a dragged slider makes one jump of many, for the browser's history. */
  #isContinuing = false;
  #address;
  #slider = find("slider", HTMLInputElement);
  #gameField = find("game", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);

  /**
   * @param {Game[]} games
   * @param {Log} log
   * @param {() => void} show Draws the current position.
   */
  constructor(games, { fingerprint, fault, unfinishedGame }, show) {
    this.games = games;
    this.show = show;
    this.#gameField.min = String(games[0].number);
    this.#gameField.max = String(games[games.length - 1].number);
    this.#gameField.style.setProperty("--digits", String(this.#gameField.max.length));
    this.#bindControls();
    this.#bindKeys();
    inEachLanguage(() => this.#showPlaying());
    onLeaving(() => cancelAnimationFrame(this.#frame));
    const opening = fault || unfinishedGame ? Infinity : 0;
    this.#address = new Address(fingerprint, (place) => {
      const { game, move } = place ?? { game: opening, move: opening };
      this.#pause();
      this.#place(game - games[0].number, move);
      this.#update();
    });
  }

  /** Shows where the URL says, or else the fault, or else the first move. */
  start() {
    this.#address.follow();
  }

  /**
   * Pauses at a position, or at the nearest that exists. Back then returns from it.
   * @param {number} index
   */
  jump(index, move = 1) {
    const from = this.#here;
    this.#pause();
    this.#place(index, move);
    this.#update();
    const to = this.#here;
    if (this.#isContinuing) this.#address.replace(to);
    else if (to.game !== from.game || to.move !== from.move) this.#address.push(to);
  }

  /** Whether moves pass so fast that the two sides' colours would flash. */
  get isRacing() {
    return this.#frame !== 0 && Number(this.#speed.value) > CALM_MOVES_A_SECOND;
  }

  get #here() {
    return { game: this.games[this.index].number, move: this.move };
  }

  get #endOfGame() {
    return this.games[this.index].moves.length + 1;
  }

  get #hasNextGame() {
    return this.index < this.games.length - 1;
  }

  get #hasNextMove() {
    return this.#hasNextGame || this.move < this.#endOfGame;
  }

  #bindControls() {
    onClick("toggle", () => this.#toggle());
    onClick("back", () => this.#step(-1));
    onClick("forward", () => this.#step(1));
    onClick("previous-game", () => this.#skip(-1));
    onClick("next-game", () => this.#skip(1));
    this.#slider.addEventListener("input", () => {
      this.jump(this.index, this.#slider.valueAsNumber);
      this.#isContinuing = true;
    });
    this.#slider.addEventListener("change", () => (this.#isContinuing = false));
    this.#gameField.addEventListener("pointerdown", () => this.#pause());
    this.#gameField.addEventListener("input", () => this.#pause());
    this.#gameField.addEventListener("change", () => {
      const index = parseInt(this.#gameField.value) - this.games[0].number;
      this.jump(Number.isNaN(index) ? this.index : index);
    });
    // Once a field has done its work, the shortcuts apply again.
    this.#gameField.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.#gameField.blur();
    });
    this.#speed.addEventListener("pointerdown", () => {
      this.#speed.addEventListener("change", () => this.#speed.blur(), { once: true });
    });
  }

  #bindKeys() {
    const noteRepeat = (/** @type {Event} */ event) =>
      (this.#isContinuing = event instanceof KeyboardEvent && event.repeat);
    for (const type of ["keydown", "keyup", "pointerdown"]) listen(window, type, noteRepeat, true);
    onKeys({
      " ": () => this.#toggle(),
      arrowleft: (event) => this.#step(-stride(event)),
      arrowright: (event) => this.#step(stride(event)),
      home: () => this.jump(this.index),
      end: () => this.jump(this.index, Infinity),
      p: () => this.#skip(-1),
      n: () => this.#skip(1),
      "-": () => this.#changeSpeed(-1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
    });
  }

  /**
   * @param {number} index
   * @param {number} move
   */
  #place(index, move) {
    this.index = clamp(index, 0, this.games.length - 1);
    this.move = clamp(move, 1, this.#endOfGame);
  }

  /** @param {number} games */
  #skip(games) {
    if (this.index + games in this.games) this.jump(this.index + games);
  }

  /** @param {number} moves */
  #step(moves) {
    this.#pause();
    this.#advance(moves);
  }

  /**
   * Runs on into the neighbouring games.
   * @param {number} moves
   */
  #advance(moves) {
    for (let left = Math.abs(moves); left > 0; left--) {
      const move = this.move + Math.sign(moves);
      if (move < 1 && this.index > 0) this.#place(this.index - 1, Infinity);
      else if (move > this.#endOfGame && this.#hasNextGame) this.#place(this.index + 1, 1);
      else this.#place(this.index, move);
    }
    this.#update();
    this.#address.replace(this.#here);
  }

  /** @param {number} steps */
  #changeSpeed(steps) {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + steps, 0, this.#speed.length - 1);
  }

  #toggle() {
    if (this.#frame) return this.#pause();
    if (!this.#hasNextMove) this.jump(0);
    let [before, due] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      // A tab that was hidden does not make up for the time.
      due += (clamp(now - before, 0, 250) / 1000) * Number(this.#speed.value);
      before = now;
      if (due >= 1) this.#advance(Math.floor(due));
      due %= 1;
      if (this.#hasNextMove) this.#frame = requestAnimationFrame(tick);
      else this.#pause();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#showPlaying();
  }

  #pause() {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showPlaying();
    this.show();
  }

  #showPlaying() {
    const isPlaying = this.#frame !== 0;
    setText("toggle-label", isPlaying ? say("Pause", "Пауза") : say("Play", "Пуск"));
    const icon = isPlaying ? "#icon-pause" : "#icon-play";
    find("toggle-icon", SVGUseElement).setAttribute("href", icon);
    for (const id of ["headline", "detail"]) {
      find(id, HTMLElement).setAttribute("aria-live", isPlaying ? "off" : "polite");
    }
  }

  #update() {
    this.#slider.max = String(this.#endOfGame);
    this.#slider.value = String(this.move);
    const number = String(this.games[this.index].number);
    // Writing the same value again would drop the field's selection.
    if (this.#gameField.value !== number) this.#gameField.value = number;
    setAvailable("previous-game", this.index > 0);
    setAvailable("back", this.index > 0 || this.move > 1);
    setAvailable("forward", this.#hasNextMove);
    setAvailable("next-game", this.#hasNextGame);
    this.show();
  }
}
