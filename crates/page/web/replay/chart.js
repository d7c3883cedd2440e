// The chart with a bar for each game.

import { isTouchScreen } from "../board/board.js";
import { clamp } from "../board/cells.js";
import { plainFigure } from "../frame/language.js";
import {
  find,
  focusByKeyboardOnly,
  onKeys,
  onResize,
  rectangle,
  setPath,
  setText,
  stride,
  svgElement,
} from "../frame/view.js";
import { isLost } from "./log.js";

/** @import { Commentator } from "./commentator.js" */
/** @import { Game } from "./log.js" */

/** In pixels. Past the widest plot the bars thin out rather than scroll further. */
const PLOT = { top: 14, bottom: 18, widest: 4000, labelSpacing: 56 };
/** The pixels across for each game. */
const SLOT = { widest: 56, leastForMouse: 4, leastForFinger: 12 };

export class Chart {
  #current = 0;
  /** The pixels across for each game, and up for each unit. */
  #slot = 0;
  #scale = 0;
  #base = 0;
  #scroller = find("chart-scroller", HTMLElement);
  #svg = find("chart", SVGSVGElement);
  #axis = find("chart-values", SVGSVGElement);

  /**
   * @param {Commentator} commentator
   * @param {(index: number, isClick: boolean) => void} open
   */
  constructor(commentator, open) {
    const { games } = commentator;
    this.commentator = commentator;
    this.games = games;
    this.values = games.map((game) => commentator.barOf(game));
    this.goal = commentator.goal();
    this.highest = Math.max(1, ...this.values, this.goal ?? 0);
    this.#svg.setAttribute("aria-valuemin", String(games[0].number));
    this.#svg.setAttribute("aria-valuemax", String(games[games.length - 1].number));
    this.#bind(open);
    onResize(this.#scroller, () => this.#draw());
    setText("chart-title", commentator.chartTitle());
    setText("chart-key", commentator.chartKey().join(" "));
    this.#draw();
  }

  /** @param {number} index */
  select(index) {
    const hasMoved = index !== this.#current;
    this.#current = index;
    setPath("current-bar", this.#bar(index, 2));
    this.#describe(index);
    this.#svg.setAttribute("aria-valuenow", String(this.games[index].number));
    this.#svg.setAttribute("aria-valuetext", this.commentator.account(this.games[index]));
    if (hasMoved) this.#scrollToCurrent();
  }

  /** @param {(index: number, isClick: boolean) => void} open */
  #bind(open) {
    const svg = this.#svg;
    svg.addEventListener("click", (event) => open(this.#indexUnder(event), true));
    svg.addEventListener("pointermove", (event) => this.#describe(this.#indexUnder(event)));
    svg.addEventListener("pointerleave", () => this.#describe(this.#current));
    const go = (/** @type {number} */ index) => open(clamp(index, 0, this.games.length - 1), false);
    focusByKeyboardOnly(svg);
    onKeys(
      {
        arrowleft: (event) => go(this.#current - stride(event)),
        arrowright: (event) => go(this.#current + stride(event)),
        home: () => go(0),
        end: () => go(Infinity),
        escape: () => svg.blur(),
      },
      svg,
    );
  }

  /** @param {number} index */
  #describe(index) {
    setText("chart-readout", this.commentator.account(this.games[index]));
  }

  /** @param {MouseEvent} event */
  #indexUnder({ clientX }) {
    const across = clientX - this.#svg.getBoundingClientRect().left;
    return clamp(Math.floor(across / this.#slot), 0, this.games.length - 1);
  }

  #scrollToCurrent() {
    const [middle, { scrollLeft, clientWidth }] = [this.#middle(this.#current), this.#scroller];
    if (middle >= scrollLeft && middle <= scrollLeft + clientWidth) return;
    this.#scroller.scrollLeft = middle - clientWidth / 2;
  }

  #draw() {
    const [count, room] = [this.games.length, this.#scroller.clientWidth];
    if (room === 0) return;
    const least = isTouchScreen() ? SLOT.leastForFinger : SLOT.leastForMouse;
    this.#slot = clamp(room / count, Math.min(least, PLOT.widest / count), SLOT.widest);
    const width = Math.max(room, Math.floor(this.#slot * count));
    const height = this.#scroller.clientHeight;
    this.#svg.style.width = `${width}px`;
    // With these, the same drawing can be squeezed onto paper.
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#axis.setAttribute("viewBox", `0 0 ${this.#axis.clientWidth} ${height}`);
    this.#base = height - PLOT.bottom;
    this.#scale = (this.#base - PLOT.top) / this.highest;

    const bar = (/** @type {number} */ index) => this.#bar(index);
    const isDotted = (/** @type {Game} */ game) => this.commentator.dotted.has(game);
    this.#drawLayer("bars", () => true, bar);
    this.#drawLayer("lost-bars", isLost, bar);
    this.#drawLayer("lost-marks", isLost, (index) => `M${this.#middle(index) - 4.5} 1h9l-4.5 9z`);
    this.#drawLayer("chart-dots", isDotted, (index) => `M${this.#middle(index)} 6h0`);
    setPath("goal", this.goal ? this.#rule(this.goal) : "");
    this.#drawAxes();
    this.select(this.#current);
    this.#scrollToCurrent();
  }

  /**
   * Draws only the tallest game in each pixel: thousands that overlap would slow every repaint.
   * @param {string} id
   * @param {(game: Game) => boolean} isWanted
   * @param {(index: number) => string} outline
   */
  #drawLayer(id, isWanted, outline) {
    const rising = [...this.games.keys()]
      .filter((index) => isWanted(this.games[index]))
      .sort((a, b) => this.values[a] - this.values[b]);
    const tallest = new Map(rising.map((index) => [Math.floor(this.#middle(index)), index]));
    setPath(id, [...tallest.values()].map((index) => outline(index)).join(""));
  }

  /** The values' labels stand outside the part that scrolls. */
  #drawAxes() {
    const { goal } = this;
    const round = multiples(roundStep(this.highest / 5), 0, this.highest);
    const ticks = goal
      ? [...round.filter((tick) => Math.abs(tick - goal) * this.#scale > 14), goal]
      : round;
    setPath("chart-rules", ticks.map((tick) => this.#rule(tick)).join(""));
    this.#axis.replaceChildren(
      ...ticks.map((tick) => svgElement("text", { x: "85%", y: this.#y(tick) }, plainFigure(tick))),
    );
    find("chart-games", SVGGElement).replaceChildren(...this.#gameLabels());
  }

  #gameLabels() {
    const first = this.games[0].number;
    const step = roundStep(PLOT.labelSpacing / this.#slot);
    return multiples(step, first, first + this.games.length - 1).flatMap((number) => {
      const x = this.#middle(number - first);
      const half = 4 * String(number).length;
      const fits = x >= half && x + half < this.#svg.clientWidth;
      return fits ? [svgElement("text", { x, y: this.#base + 11 }, String(number))] : [];
    });
  }

  /** @param {number} index */
  #middle(index) {
    return (index + 0.5) * this.#slot;
  }

  /** @param {number} value */
  #y(value) {
    return this.#base - value * this.#scale;
  }

  /** @param {number} value */
  #rule(value) {
    return `M0 ${Math.round(this.#y(value)) + 0.5}H${this.#svg.clientWidth}`;
  }

  /** @param {number} index */
  #bar(index, leastWidth = 1) {
    const width = Math.max(this.#slot > 3 ? this.#slot * 0.76 : this.#slot, leastWidth);
    const height = Math.max(this.values[index] * this.#scale, 1);
    const left = this.#slot < 1 ? Math.floor(this.#middle(index)) : this.#middle(index) - width / 2;
    return rectangle(left, this.#base - height, width, height);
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
