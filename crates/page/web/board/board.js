// The board, aiming at its cells, and the introduction. Each layer of the board is one path, so a
// step costs little even at 64 × 64.

import { cellName, counted, figure, say } from "../frame/language.js";
import {
  find,
  isOn,
  onClick,
  onResize,
  onSwitch,
  rectangle,
  setAttributes,
  setPath,
  setProse,
  setShown,
  setText,
  stride,
  svgElement,
} from "../frame/view.js";
import { POISON, biteSize, boardAfter, clamp, mover, sameCell, widthOf } from "./cells.js";

/** @import { KeyActions } from "../frame/view.js" */
/** @import { Cell, Heights } from "./cells.js" */

/**
 * @typedef {object} Marks
 * @property {Cell} [next] The move to outline.
 * @property {boolean} [isPreview] Whether to tint that move too.
 * @property {Cell[]} [allowed] The bot's moves.
 * @property {Cell} [refused] The painted cell that a failed run named.
 */

/** In pixels. The outline of a bite at the board's edge reaches into the rim. */
const AXIS = { margin: 20, rim: 3, font: 11, labelSpacing: 22 };
/** The sides that zooming stops at. They are few, so that the board seldom shifts. */
const ZOOM_SIDES = [6, 8, 12, 16, 20, 24, 32, 40, 48, 56];

export class BoardView {
  /** The side of the square on show, whose corner is the poison. */
  side;
  /** The side of the least such square that holds all that is drawn. */
  #extent;
  /** When zooming last moved the cells, by `performance.now()`. */
  shiftedAt = -Infinity;

  /**
   * @param {number} n
   * @param {string} spyName For the legend.
   * @param {boolean} zooms Whether to start by zooming to what is left.
   */
  constructor(n, spyName, zooms) {
    this.n = this.side = this.#extent = n;
    this.names = { spy: spyName, bot: say("the bot", "бот") };
    this.svg = find("board", SVGSVGElement);
    setPath("poison", this.squares([POISON]));
    setAttributes("poison-mark", { y: n - 1 });
    setShown("zoom", n > ZOOM_SIDES[0]);
    setAttributes("zoom", { "aria-pressed": zooms });
    onSwitch("zoom", () => this.#zoom());
    onResize(this.svg, () => this.#drawFrame());
    this.#drawFrame();
  }

  /**
   * @param {number} game
   * @param {Cell[]} played
   * @param {Marks} marks
   */
  draw(game, played, { next, isPreview, allowed = [], refused }) {
    const { n } = this;
    const [before, heights] = [boardAfter(n, played.slice(0, -1)), boardAfter(n, played)];
    this.#extent = Math.max(before[0], widthOf(before), refused?.x ?? 0, refused?.y ?? 0);
    this.#zoom();
    setPath("unpainted", this.bite(heights, POISON));
    setShown("poison", heights[0] > 0);
    setShown("poison-mark", heights[0] > 0);
    setPath("allowed", this.squares(allowed));
    setPath("refused", refused ? this.squares([refused]) + this.crosses([refused]) : "");

    const [last, side] = [played.at(-1), mover(game, played.length)];
    setPath("last-bite", last ? this.bite(before, last) : "");
    setAttributes("hatch", { "data-side": last ? side : "none" });
    setAttributes("last-key", { "data-side": last ? side : "none" });
    const bite = last ? `${this.names[side]}, ${cellName(last)}` : say("none yet", "ещё не было");
    setText("last-move", say(`Last bite: ${bite}`, `Прошлый ход: ${bite}`));

    const outline = next ? this.bite(heights, next) : "";
    setPath("next-bite", outline);
    setPath("next-bite-halo", outline);
    setPath("preview", isPreview ? outline : "");
    // The dot would hide the skull.
    setShown("next-cell", next !== undefined && !sameCell(next, POISON));
    if (next) setAttributes("next-cell", { cx: next.x - 0.5, cy: n - next.y + 0.5 });

    const label = say(
      `A board of ${n} by ${n}, with ${cellsLeft(heights)}`,
      `Доска ${n} на ${n}: ${cellsLeft(heights)}`,
    );
    this.svg.setAttribute("aria-label", label);
  }

  /** @param {Cell | undefined} cell */
  point(cell) {
    setPath("pointed", this.squares(cell ? [cell] : []));
  }

  /**
   * A finger only taps: its swipes are left to the browser, which scrolls the page.
   * @param {(cell: Cell | undefined) => void} hover A mouse is over this cell.
   * @param {(cell: Cell | undefined, isMouse: boolean) => void} pick A click or a tap.
   */
  followPointer(hover, pick) {
    /** @type {PointerEvent | undefined} */
    let press;
    this.svg.onpointerdown = (event) => (press = event);
    this.svg.onpointermove = (event) => {
      if (event.pointerType === "mouse") hover(this.#cellUnder(event));
    };
    this.svg.onpointerleave = (event) => {
      if (event.pointerType === "mouse") hover(undefined);
    };
    // A click's own coordinates are rounded, and browsers may move a tap's.
    this.svg.onclick = () => press && pick(this.#cellUnder(press), press.pointerType === "mouse");
  }

  /**
   * @param {MouseEvent} event
   * @returns {Cell | undefined}
   */
  #cellUnder({ clientX, clientY }) {
    const { left, bottom, width } = find("painted", SVGPathElement).getBoundingClientRect();
    const x = Math.ceil(((clientX - left) * this.side) / width);
    const y = Math.ceil(((bottom - clientY) * this.side) / width);
    return Math.min(x, y) >= 1 && Math.max(x, y) <= this.side ? { x, y } : undefined;
  }

  #zoom() {
    const fitting = ZOOM_SIDES.find((side) => side >= this.#extent) ?? this.n;
    const side = isOn("zoom") ? Math.min(fitting, this.n) : this.n;
    if (side === this.side) return;
    this.side = side;
    this.shiftedAt = performance.now();
    this.#drawFrame();
  }

  /** The labels keep their size in pixels, and thin out on a narrow screen. */
  #drawFrame() {
    const { n, side } = this;
    const top = n - side;
    const pixel = side / Math.max(this.svg.clientWidth - AXIS.margin - AXIS.rim, 100);
    const [margin, rim] = [AXIS.margin * pixel, AXIS.rim * pixel];
    const span = side + margin + rim;
    this.svg.setAttribute("viewBox", `${-margin} ${top - rim} ${span} ${span}`);
    setPath("painted", rectangle(0, top, side, side));
    const line = (/** @type {number} */ at) => `M${at} ${top}V${n}M0 ${top + at}H${side}`;
    setPath("grid", [...Array(side + 1).keys()].map(line).join(""));
    setAttributes("grid", { "stroke-width": clamp(0.08, 0.6 * pixel, 3 * pixel) });
    const every = [1, 5].find((cells) => cells >= AXIS.labelSpacing * pixel) ?? 10;
    const labels = [];
    for (let at = 1; at <= side; at++) {
      if (at > 1 && at % every !== 0) continue;
      labels.push(
        svgElement("text", { x: at - 0.5, y: n + margin / 2 }, String(at)),
        svgElement("text", { x: -margin / 2, y: n - at + 0.5 }, String(at)),
      );
    }
    setAttributes("axes", { "font-size": AXIS.font * pixel });
    find("axes", SVGGElement).replaceChildren(...labels);
  }

  /** @param {Cell[]} cells */
  squares(cells) {
    return cells.map(({ x, y }) => rectangle(x - 1, this.n - y)).join("");
  }

  /** @param {Cell[]} cells */
  crosses(cells) {
    return cells
      .map(({ x, y }) => `M${x - 0.68} ${this.n - y + 0.32}l.36 .36m0 -.36l-.36 .36`)
      .join("");
  }

  /**
   * The outline of what a move paints.
   * @param {Heights} heights
   * @param {Cell} cell
   */
  bite(heights, { x, y }) {
    const tops = heights.slice(x - 1).filter((height) => height >= y);
    const bottom = this.n - y + 1;
    return `M${x - 1} ${bottom}${tops.map((top) => `V${this.n - top}h1`).join("")}V${bottom}z`;
  }
}

/**
 * Shows the parameters, and binds the introduction.
 * @param {{n: number, k: string, m?: number}} params
 */
export function introduce({ n, k, m = 0 }) {
  const bits = counted(m, "bit", ["бит", "бита", "бит"]);
  const facts = [`${n} × ${n}`, `k = ${k}`, ...(m ? [`m = ${bits}`] : [])];
  // A line may break only between the facts.
  setText("params", facts.map((fact) => fact.replaceAll(" ", "\xa0")).join(" · "));
  const most = Math.min(Number(k), n ** 2);
  for (const element of document.querySelectorAll(".bot-limit")) {
    element.textContent = counted(most, "cell", ["клетка", "клетки", "клеток"]);
  }
  const guide = find("guide", HTMLDialogElement);
  onClick("open-guide", () => guide.showModal());
  onClick("close-guide", () => guide.close());
  // Its content fills the dialog, so only a click on the backdrop has it as the target.
  guide.addEventListener("click", ({ target }) => target === guide && guide.close());
}

/** @typedef {{tone: string, headline: string, detail: string}} Remark Its tone is a `data-side`. */

/**
 * @param {number} game
 * @param {string | undefined} move None at the end of the game.
 * @param {Remark} remark
 */
export function showStatus(game, move, { tone, headline, detail }) {
  const place = move ? `${say("move", "ход")} ${move}` : say("the end", "конец");
  setText("place", `${say("Game", "Партия")} ${game}, ${place}`);
  setAttributes("headline", { "data-side": tone });
  setText("headline", headline);
  setProse("detail", detail);
}

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * @param {(right: number, up: number) => void} nudge
 * @returns {KeyActions}
 */
export function aimingKeys(nudge) {
  return {
    arrowleft: (event) => nudge(-stride(event), 0),
    arrowright: (event) => nudge(stride(event), 0),
    arrowdown: (event) => nudge(0, -stride(event)),
    arrowup: (event) => nudge(0, stride(event)),
  };
}

/**
 * @param {Heights} heights
 * @param {Cell} cell
 */
export function describeBite(heights, cell) {
  const size = counted(biteSize(heights, cell), "cell", ["клетку", "клетки", "клеток"]);
  return `${cellName(cell)} ${say("takes", "закрашивает")} ${size}`;
}

/** @param {Heights} heights */
export function cellsLeft(heights) {
  const left = biteSize(heights, POISON);
  return say(
    `${figure(left)} ${left === 1 ? "cell" : "cells"} left`,
    `осталось клеток: ${figure(left)}`,
  );
}
