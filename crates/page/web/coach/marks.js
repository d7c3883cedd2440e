// What the coach draws on the board and on the slider, and the ways to blunders and lost games.

import { hasCell } from "../board/cells.js";
import { percent, say } from "../frame/language.js";
import {
  find,
  htmlElement,
  isOn,
  onClick,
  onKeys,
  onSwitch,
  setAttributes,
  setPath,
  setShown,
  setText,
  svgElement,
} from "../frame/view.js";
import { isLost } from "../replay/log.js";
import { bringBoardIntoView } from "../replay/replay.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Place } from "../replay/log.js" */
/** @import { Transport } from "../replay/transport.js" */
/** @import { Coach } from "./coach.js" */
/** @import { NotedGame, Review, Turn } from "./data.js" */

/** The least chance for each colour, `--blue-0` and up. */
const HEAT_STEPS = [0, 0.001, 0.003, 0.01, 0.03, 0.1];

/** @param {number} chance */
function heatStep(chance) {
  return HEAT_STEPS.filter((least) => chance >= least).length - 1;
}

/** The heat map, the unsafe moves and the blunders, with their legend. */
export class CoachMarks {
  /** @type {boolean | undefined} Until the reader chooses, another player's blunders get the map. */
  #wantsHeat;
  #heat = HEAT_STEPS.map((_, step) => svgElement("path", { fill: `var(--blue-${step})` }));

  /**
   * @param {Coach} coach
   * @param {BoardView} board
   * @param {Transport} transport
   */
  constructor(coach, board, transport) {
    const { review } = coach;
    this.board = board;
    this.transport = transport;
    this.hasMaps = review.heat !== null;
    find("heat", SVGGElement).append(...this.#heat);

    // Our own spy's heat map is always on show.
    if (review.carried) this.#wantsHeat = true;
    setShown("overlay", this.hasMaps && !review.carried);
    onSwitch("overlay", () => {
      this.#wantsHeat = isOn("overlay");
      transport.show();
    });
    showLegend(review);
    bindStops(coach, transport);
  }

  /** @param {Turn} turn */
  draw(turn) {
    /** @type {Partial<Turn>} */
    const shown = this.transport.isRacing ? {} : turn;
    const { next, isBlunder = false, offers = [], unsafe = [], safe = [] } = shown;
    const { board } = this;
    const showsHeat = this.hasMaps && (this.#wantsHeat ?? isBlunder);
    setAttributes("overlay", { "aria-pressed": showsHeat });
    setShown("scale", showsHeat);
    for (const [step, layer] of this.#heat.entries()) {
      const cells = offers.filter(({ chance }) => showsHeat && heatStep(chance) === step);
      layer.setAttribute("d", board.squares(cells));
    }
    const ticked = isBlunder ? safe : [];
    const ticks = ticked.map(({ x, y }) => `M${x - 0.72} ${board.n - y + 0.52}l.16 .17l.28 -.36`);
    setPath("safe", board.squares(ticked));
    for (const id of ["safe-ticks", "safe-ticks-halo"]) setPath(id, ticks.join(""));
    for (const id of ["unsafe", "unsafe-halo"]) setPath(id, board.crosses(unsafe));
    setPath("blunder-bite", isBlunder && next ? board.bite(turn.heights, next) : "");
    board.svg.classList.toggle("blunder", isBlunder);
    board.svg.classList.toggle("crossed", hasCell(unsafe, next));
    markSlider(turn);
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
    const label = step > 0 ? `≥${percent(least)}` : `<${percent(HEAT_STEPS[1])}`;
    return htmlElement("li", { style: `border-top-color: var(--blue-${step})` }, label);
  });
  find("scale-steps", HTMLOListElement).replaceChildren(...items);
}

/**
 * @param {Coach} coach
 * @param {Transport} transport
 */
function bindStops(coach, transport) {
  const { games } = coach;
  /** @type {(movesOf: (game: NotedGame) => number[]) => Place[]} */
  const stops = (movesOf) =>
    games.flatMap((game, index) => movesOf(game).map((move) => ({ index, move })));
  const blunders = stops((game) => game.blunders);
  const losses = stops((game) => (isLost(game) ? [coach.keyMove(game)] : []));
  setShown("stops", blunders.length + losses.length > 0);
  setShown("next-blunder", blunders.length > 0);
  setShown("next-loss", losses.length > 0);
  onClick("next-blunder", () => goToStop(transport, blunders, false));
  onClick("next-loss", () => goToStop(transport, losses, false));
  onClick("go-to-loss", () => {
    transport.jump(transport.index, coach.keyMove(games[transport.index]));
    bringBoardIntoView();
  });
  onKeys({
    b: ({ shiftKey }) => goToStop(transport, blunders, shiftKey),
    l: ({ shiftKey }) => goToStop(transport, losses, shiftKey),
  });
}

/**
 * Goes to the next stop or the previous one, and round from one end to the other.
 * @param {Transport} transport
 * @param {Place[]} stops In the log's order.
 * @param {boolean} isBackwards
 */
function goToStop(transport, stops, isBackwards) {
  const ahead = (/** @type {Place} */ { index, move }) =>
    index - transport.index || move - transport.move;
  const stop = isBackwards
    ? (stops.filter((it) => ahead(it) < 0).at(-1) ?? stops.at(-1))
    : (stops.find((it) => ahead(it) > 0) ?? stops.at(0));
  if (!stop) return;
  transport.jump(stop.index, stop.move);
  bringBoardIntoView();
}

/** @param {Turn} turn */
function markSlider({ game: { moves, blunders, losingMove }, move }) {
  const marks = blunders.map((blunder) => {
    const style = `left: ${(100 * (blunder - 1)) / moves.length}%`;
    return htmlElement("i", { class: blunder === losingMove ? "mark losing" : "mark", style });
  });
  find("slider-marks", HTMLElement).replaceChildren(...marks);
  setShown("go-to-loss", losingMove !== undefined && move !== losingMove);
}
