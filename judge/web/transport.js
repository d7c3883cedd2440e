// Where a replay stands, and all that moves it: buttons, keys, the clock and the URL's fragment.

import { find, onClick, onKeys, setAvailable, setText } from "./dom.js";
import { clamp } from "./rules.js";

/** @import { Game } from "./games.js" */

/** Browsers refuse a page that rewrites its URL many times a second. */
const FRAGMENT_DELAY_MS = 350;
const CALM_MOVES_A_SECOND = 3;

export class Transport {
  /** The index of the game on show. */
  index = 0;
  /** The move that is due, from 1. One past the last move is the end of the game. */
  move = 1;
  /** The pending animation frame, or 0 while paused. */
  #frame = 0;
  #isFragmentDue = false;
  #slider = find("slider", HTMLInputElement);
  #gameField = find("game", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);

  /**
   * @param {Game[]} games
   * @param {() => void} show Draws the current position.
   */
  constructor(games, show) {
    this.games = games;
    this.show = show;
    this.#gameField.min = String(games[0].number);
    this.#gameField.max = String(games[games.length - 1].number);
    this.#gameField.style.setProperty("--digits", String(this.#gameField.max.length));
    this.#bindControls();
    this.#bindKeys();
    addEventListener("hashchange", () => this.followFragment());
  }

  /**
   * Pauses at a position, or at the nearest that exists.
   * @param {number} index
   */
  jump(index, move = 1) {
    this.#pause();
    this.#place(index, move);
    this.#update();
  }

  jumpToEnd() {
    this.jump(Infinity, Infinity);
  }

  /** Goes where the URL says, and tells whether it names a game. */
  followFragment() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const [game, move] = ["game", "move"].map((name) => parseInt(fields.get(name) ?? ""));
    if (Number.isNaN(game)) return false;
    this.jump(game - this.games[0].number, move || 1);
    return true;
  }

  /** Whether moves pass so fast that the two sides' colours would flash. */
  get isRacing() {
    return this.#frame !== 0 && Number(this.#speed.value) > CALM_MOVES_A_SECOND;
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
    this.#slider.addEventListener("input", () => this.jump(this.index, this.#slider.valueAsNumber));
    this.#gameField.addEventListener("focus", () => this.#pause());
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
    onKeys({
      " ": () => this.#toggle(),
      arrowleft: (event) => this.#step(event.shiftKey ? -10 : -1),
      arrowright: (event) => this.#step(event.shiftKey ? 10 : 1),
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
    this.#showPlaying(true);
  }

  #pause() {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showPlaying(false);
    this.show();
  }

  /** @param {boolean} isPlaying */
  #showPlaying(isPlaying) {
    setText("toggle-label", isPlaying ? "Pause" : "Play");
    find("toggle-icon", SVGUseElement).setAttribute(
      "href",
      `#icon-${isPlaying ? "pause" : "play"}`,
    );
    find("announcement", HTMLElement).setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  #update() {
    this.#slider.max = String(this.#endOfGame);
    this.#slider.value = String(this.move);
    this.#gameField.value = String(this.games[this.index].number);
    setAvailable("previous-game", this.index > 0);
    setAvailable("back", this.index > 0 || this.move > 1);
    setAvailable("forward", this.#hasNextMove);
    setAvailable("next-game", this.#hasNextGame);
    this.show();
    if (this.#isFragmentDue) return;
    this.#isFragmentDue = true;
    setTimeout(() => {
      this.#isFragmentDue = false;
      history.replaceState(null, "", `#game=${this.games[this.index].number}&move=${this.move}`);
    }, FRAGMENT_DELAY_MS);
  }
}
