// The chart with a bar for each game.

import { find, rectangle, setPath, setText, svgElement } from "./dom.js";
import { bitsCarried, isLost } from "./games.js";
import { clamp, loser } from "./rules.js";
import { counted, figure } from "./wording.js";

/** @import { Game } from "./games.js" */

/** The mean of bits a game that earns full marks. */
const GOAL = 825;
/** In pixels. */
const PLOT = { left: 36, top: 12, bottom: 18, widestSlot: 56, labelSpacing: 56 };

export class Chart {
  #current = 0;
  /** The pixels across for each game, and up for each unit. */
  #slot = 0;
  #scale = 0;
  #base = 0;

  /**
   * @param {Game[]} games
   * @param {boolean} showsBits Otherwise it shows moves.
   * @param {(index: number) => void} open
   */
  constructor(games, showsBits, open) {
    this.games = games;
    this.showsBits = showsBits;
    this.values = games.map((game) => (showsBits ? bitsCarried(game) : game.moves.length));
    const best = Math.max(1, ...this.values);
    // On a small board the goal would flatten every bar.
    this.showsGoal = showsBits && best > GOAL / 4;
    this.highest = this.showsGoal ? Math.max(best, GOAL) : best;
    this.svg = find("chart", SVGSVGElement);
    setText("chart-title", showsBits ? "Bits by game" : "Moves by game");
    const goal = this.showsGoal ? "the dashed line" : "far above this chart";
    const key = [
      "Click a bar to open its game.",
      showsBits && `Full marks need a mean of ${GOAL}, ${goal}.`,
      games.some(isLost) && "Lost games are orange, under a ▾.",
    ];
    setText("chart-key", key.filter(Boolean).join(" "));

    this.svg.addEventListener("click", (event) => open(this.#indexUnder(event)));
    this.svg.addEventListener("pointermove", (event) => this.#describe(this.#indexUnder(event)));
    this.svg.addEventListener("pointerleave", () => this.#describe(this.#current));
    new ResizeObserver(() => this.#draw()).observe(this.svg);
  }

  /** @param {number} index */
  select(index) {
    this.#current = index;
    setPath("current-bar", this.#bar(index, 2));
    this.#describe(index);
  }

  /** @param {number} index */
  #describe(index) {
    const game = this.games[index];
    const outcome = { spy: "lost", bot: "won", none: "unfinished" };
    const facts = [
      this.showsBits && `${figure(this.values[index], 1)} bits`,
      counted(game.moves.length, "move"),
      outcome[loser(game.number, game.moves) ?? "none"],
    ];
    setText("chart-readout", `Game ${game.number}: ${facts.filter(Boolean).join(", ")}`);
  }

  /** @param {MouseEvent} event */
  #indexUnder({ clientX }) {
    const across = clientX - this.svg.getBoundingClientRect().left - PLOT.left;
    return clamp(Math.floor(across / this.#slot), 0, this.games.length - 1);
  }

  #draw() {
    const width = this.svg.clientWidth - PLOT.left;
    this.#slot = Math.min(width / this.games.length, PLOT.widestSlot);
    this.#base = this.svg.clientHeight - PLOT.bottom;
    this.#scale = (this.#base - PLOT.top) / this.highest;

    const all = [...this.games.keys()];
    const indices = this.#tallestInEachPixel(all);
    const lost = this.#tallestInEachPixel(all.filter((index) => isLost(this.games[index])));
    setPath("bars", indices.map((index) => this.#bar(index)).join(""));
    setPath("lost-bars", lost.map((index) => this.#bar(index)).join(""));
    setPath("lost-marks", lost.map((index) => this.#marker(index)).join(""));
    setPath("goal", this.showsGoal ? this.#rule(GOAL) : "");
    find("chart-axes", SVGGElement).replaceChildren(...this.#valueAxis(), ...this.#gameAxis());
    this.select(this.#current);
  }

  /**
   * Thousands of bars that overlap would slow every repaint.
   * @param {number[]} indices
   */
  #tallestInEachPixel(indices) {
    const rising = indices.toSorted((a, b) => this.values[a] - this.values[b]);
    return [...new Map(rising.map((index) => [Math.floor(this.#middle(index)), index])).values()];
  }

  #valueAxis() {
    const ticks = multiples(roundStep(this.highest / 5), 0, this.highest);
    const isClear = (/** @type {number} */ tick) => Math.abs(tick - GOAL) * this.#scale > 14;
    return (this.showsGoal ? [...ticks.filter(isClear), GOAL] : ticks).flatMap((tick) => {
      const place = { x: PLOT.left - 6, y: this.#y(tick), "text-anchor": "end" };
      return [svgElement("path", { d: this.#rule(tick) }), svgElement("text", place, String(tick))];
    });
  }

  #gameAxis() {
    const first = this.games[0].number;
    const step = roundStep(PLOT.labelSpacing / this.#slot);
    return multiples(step, first, first + this.games.length - 1).flatMap((number) => {
      const x = this.#middle(number - first);
      const fits = x + 4 * String(number).length < this.svg.clientWidth;
      const place = { x, y: this.#base + 11, "text-anchor": "middle" };
      return fits ? [svgElement("text", place, String(number))] : [];
    });
  }

  /** @param {number} index */
  #middle(index) {
    return PLOT.left + (index + 0.5) * this.#slot;
  }

  /** @param {number} value */
  #y(value) {
    return this.#base - value * this.#scale;
  }

  /** @param {number} value */
  #rule(value) {
    return `M${PLOT.left} ${Math.round(this.#y(value)) + 0.5}H${this.svg.clientWidth}`;
  }

  /** @param {number} index */
  #bar(index, leastWidth = 1) {
    const width = Math.max(this.#slot > 3 ? this.#slot * 0.76 : this.#slot, leastWidth);
    const height = Math.max(this.values[index] * this.#scale, 1);
    const left = this.#slot < 1 ? Math.floor(this.#middle(index)) : this.#middle(index) - width / 2;
    return rectangle(left, this.#base - height, width, height);
  }

  /** @param {number} index */
  #marker(index) {
    const half = clamp(this.#slot / 2, 2, 4);
    return `M${this.#middle(index) - half} 2h${2 * half}l${-half} 6z`;
  }
}

/**
 * The first of 1, 2, 5, 10, 20, 50... that is at least `least`.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/**
 * @param {number} step
 * @param {number} from
 * @param {number} to
 */
function multiples(step, from, to) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, at) => (first + at) * step);
}
