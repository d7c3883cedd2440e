// The position in the URL's fragment, and in the browser's history.

import { listen, onLeaving } from "../frame/view.js";

/** @typedef {{game: number, move: number}} Place */

/** Browsers refuse a page that rewrites its URL many times a second. */
const FRAGMENT_DELAY_MS = 350;

/** The fragment that leads to where a replay opens. */
export const OPENING = "#start";

export class Address {
  /** The fragment as this page last wrote or followed it. */
  #known = location.hash;
  #timer = 0;
  /** @type {Place | undefined} What the timer will write. */
  #due;

  /**
   * @param {number} fingerprint Of the page's log.
   * @param {(place: Place | undefined) => void} go To a place, or else to where the page opens.
   */
  constructor(fingerprint, go) {
    this.fingerprint = fingerprint;
    this.go = go;
    listen(window, "hashchange", () => this.follow());
    onLeaving(() => this.#cancel());
  }

  /** Goes where the URL says, unless that was a place in the log of an earlier run. */
  follow() {
    this.#cancel();
    const isStale = history.state !== null && history.state !== this.fingerprint;
    history.replaceState(this.fingerprint, "", isStale ? OPENING : undefined);
    this.#known = location.hash;
    const fields = new URLSearchParams(location.hash.slice(1));
    const [game, move] = ["game", "move"].map((name) => parseInt(fields.get(name) ?? ""));
    this.go(Number.isNaN(game) ? undefined : { game, move: move || 1 });
  }

  /**
   * Soon puts a place in the URL, instead of the last one.
   * @param {Place} place
   */
  replace(place) {
    this.#due = place;
    this.#timer ||= setTimeout(() => this.#flush(), FRAGMENT_DELAY_MS);
  }

  /**
   * Puts a place in the URL, so that Back returns to the last one.
   * @param {Place} place
   */
  push(place) {
    this.#flush();
    if (fragmentOf(place) === location.hash) return;
    history.pushState(this.fingerprint, "", fragmentOf(place));
    this.#known = location.hash;
  }

  #flush() {
    // A link changes the URL a moment before `hashchange` says so.
    if (this.#due && location.hash === this.#known) {
      history.replaceState(this.fingerprint, "", fragmentOf(this.#due));
      this.#known = location.hash;
    }
    this.#cancel();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#due = undefined;
  }
}

/** @param {Place} place */
function fragmentOf({ game, move }) {
  return `#game=${game}&move=${move}`;
}
