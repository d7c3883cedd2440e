// Where a replay stands, and all that moves it: buttons, keys, the clock and the URL.

import { clamp } from "../board/cells.js";
import { say } from "../frame/language.js";
import {
  find,
  listen,
  onClick,
  onKeys,
  onLeaving,
  setAttributes,
  setAvailable,
  setText,
  stride,
} from "../frame/view.js";

/** @import { Game, Log } from "./log.js" */

const CALM_MOVES_A_SECOND = 3;
/** Browsers refuse a page that rewrites its URL many times a second. */
const FRAGMENT_DELAY_MS = 350;

/** The fragment that leads to where a replay opens. */
export const OPENING = "#start";

export class Transport {
  /** The index of the game on show. */
  index = 0;
  /** The move that is due, from 1. One past the last move is the end of the game. */
  move = 1;
  /** The pending animation frame, or 0 while paused. */
  #frame = 0;
  /** The timer that will write the place into the URL, or 0. */
  #timer = 0;
  /** The URL's fragment as this view last wrote or followed it. */
  #fragment = location.hash;
  #slider = find("slider", HTMLInputElement);
  #gameField = find("game", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);

  /**
   * @param {{log: Log, games: Game[]}} replay
   * @param {() => void} show Draws the current position.
   */
  constructor({ log, games }, show) {
    this.log = log;
    this.games = games;
    this.show = show;
    setAttributes(this.#gameField, { min: games[0].number, max: games[games.length - 1].number });
    this.#gameField.style.setProperty("--digits", String(this.#gameField.max.length));
    this.#bindControls();
    this.#bindKeys();
    this.#showPlaying();
    onLeaving(() => cancelAnimationFrame(this.#frame));
    onLeaving(() => this.#note());
    listen(window, "hashchange", () => this.followAddress());
  }

  /**
   * Shows where the URL says, or else the fault, or else the first move. A place in the log of an
   * earlier run does not count.
   */
  followAddress() {
    const { fingerprint, fault, unfinishedGame } = this.log;
    const isStale = history.state !== null && history.state !== fingerprint;
    history.replaceState(fingerprint, "", isStale ? OPENING : undefined);
    this.#fragment = location.hash;
    const fields = new URLSearchParams(location.hash.slice(1));
    const [game, move] = ["game", "move"].map((name) => parseInt(fields.get(name) ?? ""));
    this.#pause();
    if (!Number.isNaN(game)) this.#place(game - this.games[0].number, move || 1);
    else if (fault || unfinishedGame) this.#place(Infinity, Infinity);
    else this.#place(0, 1);
    this.#update();
  }

  #moved() {
    this.#update();
    this.#timer ||= setTimeout(() => this.#note(), FRAGMENT_DELAY_MS);
  }

  /** Puts a new place in the URL. It replaces the last one, so that Back leaves the replay. */
  #note() {
    // A link, or another view, changes the URL a moment before this one hears of it.
    const isOurs = location.hash === this.#fragment && history.state === this.log.fingerprint;
    if (this.#timer && isOurs) {
      this.#fragment = `#game=${this.games[this.index].number}&move=${this.move}`;
      history.replaceState(history.state, "", this.#fragment);
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /**
   * Pauses at a position, or at the nearest that exists.
   * @param {number} index
   */
  jump(index, move = 1) {
    this.#pause();
    this.#place(index, move);
    this.#moved();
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
    onKeys({
      arrowleft: (event) => this.#step(-stride(event)),
      arrowright: (event) => this.#step(stride(event)),
      home: () => this.jump(this.index),
      end: () => this.jump(this.index, Infinity),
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
    this.#moved();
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
    setAttributes("toggle-icon", { href: isPlaying ? "#icon-pause" : "#icon-play" });
    setAttributes("headline", { "aria-live": isPlaying ? "off" : "polite" });
    setAttributes("detail", { "aria-live": isPlaying ? "off" : "polite" });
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
