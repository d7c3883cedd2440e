// Draws the board. Each layer is one path, so a step costs little even at 64 × 64.

import { find, rectangle, setPath, setShown, setSide, setText, svgElement } from "./dom.js";
import { HEAT_STEPS, heatStep } from "./heat.js";
import { POISON, biteSize, boardAfter, clamp, mover, sameCell } from "./rules.js";
import { cellName, counted } from "./wording.js";

/** @import { HeatMap } from "./heat.js" */
/** @import { Cell, Heights, Side } from "./rules.js" */

/**
 * @typedef {object} Marks
 * @property {Cell} [next] The move to outline.
 * @property {boolean} [isPreview] Whether to tint that move too.
 * @property {Cell[]} [allowed] The bot's moves.
 * @property {HeatMap} [heat]
 * @property {Cell} [refused] The painted cell that a failed run named.
 */

/** In pixels. */
const AXIS = { margin: 22, font: 11, labelSpacing: 22 };

export class BoardView {
  /**
   * @param {number} n
   * @param {Record<Side, string>} names For the legend.
   */
  constructor(n, names) {
    this.n = n;
    this.names = names;
    this.svg = find("board", SVGSVGElement);
    this.heatLayers = HEAT_STEPS.map((_, step) =>
      svgElement("path", { fill: `var(--heat-${step})` }),
    );
    find("heat", SVGGElement).append(...this.heatLayers);
    setPath("painted", rectangle(0, 0, n, n));
    setPath("poison", this.#squares([POISON]));
    find("poison-mark", SVGUseElement).setAttribute("y", String(n - 1));
    const lines = Array.from({ length: n + 1 }, (_, at) => `M${at} 0v${n}M0 ${at}h${n}`);
    setPath("grid", lines.join(""));
    new ResizeObserver(() => this.#drawAxes()).observe(this.svg);
    this.#drawAxes();
  }

  /**
   * @param {number} game
   * @param {Cell[]} played
   * @param {Marks} marks
   */
  draw(game, played, { next, isPreview, allowed = [], heat, refused }) {
    const heights = boardAfter(this.n, played);
    setPath("unpainted", this.#bite(heights, POISON));
    setShown("poison", heights[0] > 0);
    setShown("poison-mark", heights[0] > 0);
    setPath("allowed", this.#squares(allowed));
    setPath("refused", refused ? this.#squares([refused]) + this.#cross(refused) : "");
    this.#drawLastMove(game, played);
    this.#drawHeat(heat ?? { offers: [], unsafe: [] });

    const outline = next ? this.#bite(heights, next) : "";
    setPath("next-bite", outline);
    setPath("next-bite-halo", outline);
    setPath("preview", isPreview ? outline : "");
    setShown("next-cell", next !== undefined && !sameCell(next, POISON));
    if (next) {
      const dot = find("next-cell", SVGCircleElement);
      dot.setAttribute("cx", String(next.x - 0.5));
      dot.setAttribute("cy", String(this.n - next.y + 0.5));
    }
    const left = counted(biteSize(heights, POISON), "cell");
    this.svg.setAttribute("aria-label", `A board of ${this.n} by ${this.n}, with ${left} left`);
  }

  /** @param {Cell | undefined} cell */
  point(cell) {
    setPath("pointed", this.#squares(cell ? [cell] : []));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Cell | undefined}
   */
  cellUnder({ clientX, clientY }) {
    const { left, bottom, width } = find("painted", SVGPathElement).getBoundingClientRect();
    const x = Math.ceil(((clientX - left) / width) * this.n);
    const y = Math.ceil(((bottom - clientY) / width) * this.n);
    return Math.min(x, y) >= 1 && Math.max(x, y) <= this.n ? { x, y } : undefined;
  }

  /**
   * @param {number} game
   * @param {Cell[]} played
   */
  #drawLastMove(game, played) {
    const last = played.at(-1);
    const side = mover(game, played.length);
    setPath("last-bite", last ? this.#bite(boardAfter(this.n, played.slice(0, -1)), last) : "");
    for (const id of ["hatch", "last-key"]) setSide(id, last ? side : "none");
    setText(
      "last-move",
      `Last bite: ${last ? `${this.names[side]}, ${cellName(last)}` : "none yet"}`,
    );
  }

  /** @param {HeatMap} heat */
  #drawHeat({ offers, unsafe }) {
    for (const [step, layer] of this.heatLayers.entries()) {
      const cells = offers.filter(({ chance }) => heatStep(chance) === step);
      layer.setAttribute("d", this.#squares(cells));
    }
    setPath("unsafe", unsafe.map((cell) => this.#cross(cell)).join(""));
  }

  /** The labels keep their size in pixels, and thin out on a narrow screen. */
  #drawAxes() {
    const { n } = this;
    const pixel = n / Math.max(this.svg.clientWidth - AXIS.margin, 100);
    const margin = AXIS.margin * pixel;
    // The outline of a bite at the board's edge reaches a little beyond it.
    const rim = 3 * pixel;
    this.svg.setAttribute("viewBox", `${-margin} ${-rim} ${n + margin + rim} ${n + margin + rim}`);
    const gap = clamp(0.08, pixel, 3 * pixel);
    find("grid", SVGPathElement).setAttribute("stroke-width", String(gap));
    const every = [1, 5].find((cells) => cells >= AXIS.labelSpacing * pixel) ?? 10;
    const labels = [];
    for (let at = 1; at <= n; at++) {
      if (at > 1 && at % every !== 0) continue;
      labels.push(
        svgElement("text", { x: at - 0.5, y: n + margin / 2 }, String(at)),
        svgElement("text", { x: -margin / 2, y: n - at + 0.5 }, String(at)),
      );
    }
    const axes = find("axes", SVGGElement);
    axes.setAttribute("font-size", String(AXIS.font * pixel));
    axes.replaceChildren(...labels);
  }

  /** @param {Cell[]} cells */
  #squares(cells) {
    return cells.map(({ x, y }) => rectangle(x - 1, this.n - y)).join("");
  }

  /** @param {Cell} cell */
  #cross({ x, y }) {
    return `M${x - 0.7} ${this.n - y + 0.3}l.4 .4m0 -.4l-.4 .4`;
  }

  /**
   * The outline of what a move paints.
   * @param {Heights} heights
   * @param {Cell} cell
   */
  #bite(heights, { x, y }) {
    const tops = heights.slice(x - 1).filter((height) => height >= y);
    const bottom = this.n - y + 1;
    return `M${x - 1} ${bottom}${tops.map((top) => `V${this.n - top}h1`).join("")}V${bottom}z`;
  }
}
