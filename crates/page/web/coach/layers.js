// Draws the heat map, the unsafe moves and a blunder on the board, with their legend.

import { hasCell } from "../board/cells.js";
import {
  clickButton,
  find,
  htmlElement,
  isOn,
  onSwitch,
  setOn,
  setPath,
  setShown,
  setText,
  svgElement,
} from "../frame/dom.js";
import { onKeys } from "../frame/keys.js";
import { say } from "../frame/language.js";
import { inEachLanguage } from "../frame/view.js";
import { percent } from "../frame/wording.js";
import { HEAT_STEPS, heatStep } from "./heat.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Moment } from "../replay/log.js" */
/** @import { Review } from "./data.js" */
/** @import { TurnNotes } from "./turns.js" */

export class Layers {
  /** @type {boolean | undefined} Until the reader chooses, another player's blunders get the map. */
  #wantsHeat;
  #heat = HEAT_STEPS.map((_, step) => svgElement("path", { fill: `var(--blue-${step})` }));

  /**
   * @param {BoardView} board
   * @param {Review} review
   * @param {() => void} redraw
   */
  constructor(board, review, redraw) {
    this.board = board;
    this.hasMaps = review.heat !== null;
    const paths = (/** @type {string[]} */ ...ids) => ids.map((id) => svgElement("path", { id }));
    const heat = svgElement("g", { id: "heat" });
    heat.append(...this.#heat);
    find("fills", SVGGElement).append(...paths("blunder-bite", "safe"), heat);
    find("signs", SVGGElement).append(...paths("unsafe", "safe-ticks-halo", "safe-ticks"));

    // Our own spy's heat map is always on show.
    if (review.carried) this.#wantsHeat = true;
    setShown("overlay", this.hasMaps && !review.carried);
    onSwitch("overlay", () => {
      this.#wantsHeat = isOn("overlay");
      redraw();
    });
    onKeys({ h: () => clickButton("overlay") });
    inEachLanguage(() => showLegend(review));
  }

  /**
   * @param {Moment} moment
   * @param {TurnNotes} notes
   */
  draw({ heights, next }, { isBlunder, offers = [], unsafe = [], safe = [] }) {
    const { board } = this;
    const showsHeat = this.hasMaps && (this.#wantsHeat ?? isBlunder);
    setOn("overlay", showsHeat);
    setShown("scale", showsHeat);
    for (const [step, layer] of this.#heat.entries()) {
      const cells = offers.filter(({ chance }) => showsHeat && heatStep(chance) === step);
      layer.setAttribute("d", board.squares(cells));
    }
    const ticked = isBlunder ? safe : [];
    const ticks = ticked.map(({ x, y }) => `M${x - 0.72} ${board.n - y + 0.52}l.16 .17l.28 -.36`);
    setPath("safe", board.squares(ticked));
    for (const id of ["safe-ticks", "safe-ticks-halo"]) setPath(id, ticks.join(""));
    setPath("unsafe", board.crosses(unsafe));
    setPath("blunder-bite", isBlunder && next ? board.bite(heights, next) : "");
    board.svg.classList.toggle("blunder", isBlunder);
    board.svg.classList.toggle("crossed", hasCell(unsafe, next));
  }
}

/** @param {Review} review */
function showLegend({ k, safety, carried }) {
  setShown("unsafe-key", safety !== null);
  setShown("safe-key", Boolean(safety?.blunders));
  setText("unsafe-label", say(`Unsafe: a k = ${k} bot could win`, `Опасный ход при k = ${k}`));
  const title = carried
    ? say("The spy’s chance of each move", "Вероятность каждого хода шпиона")
    : say(
        "Our spy’s chances here, not this player’s",
        "Вероятности нашего шпиона, не этого игрока",
      );
  setText("scale-title", title);
  const items = HEAT_STEPS.map((least, step) => {
    const item = htmlElement("li", step > 0 ? `≥${percent(least)}` : `<${percent(HEAT_STEPS[1])}`);
    item.style.setProperty("--step", `var(--blue-${step})`);
    return item;
  });
  find("scale-steps", HTMLOListElement).replaceChildren(...items);
}
