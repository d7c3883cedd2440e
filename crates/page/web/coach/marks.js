// Blunders and lost games: their marks on the slider, and the ways to them.

import { find, htmlElement, onClick, setShown } from "../frame/dom.js";
import { onKeys } from "../frame/keys.js";
import { isLost } from "../replay/log.js";

/** @import { Game, Moment } from "../replay/log.js" */
/** @import { Transport } from "../replay/transport.js" */
/** @import { Coach } from "./coach.js" */
/** @import { GameNotes } from "./turns.js" */

/** @typedef {[index: number, move: number]} Stop */

/**
 * @param {Coach} coach
 * @param {Transport} transport
 */
export function bindMarks(coach, transport) {
  const { games, turns } = coach;
  /** @type {(movesOf: (game: Game) => number[]) => Stop[]} */
  const stops = (movesOf) =>
    games.flatMap((game, index) =>
      movesOf(game).map((move) => /** @type {Stop} */ ([index, move])),
    );
  const [blunders, losses] = [
    stops((game) => turns.ofGame(game).blunders),
    stops((game) => (isLost(game) ? [coach.keyMove(game)] : [])),
  ];
  setShown("stops", blunders.length + losses.length > 0);
  setShown("next-blunder", blunders.length > 0);
  setShown("next-loss", losses.length > 0);
  onClick("next-blunder", () => goToStop(transport, blunders, false));
  onClick("next-loss", () => goToStop(transport, losses, false));
  onClick("go-to-loss", () =>
    transport.jump(transport.index, coach.keyMove(games[transport.index])),
  );
  onKeys({
    b: ({ shiftKey }) => goToStop(transport, blunders, shiftKey),
    l: ({ shiftKey }) => goToStop(transport, losses, shiftKey),
  });
}

/**
 * Goes to the next stop or the previous one, and round from one end to the other.
 * @param {Transport} transport
 * @param {Stop[]} stops In the log's order.
 * @param {boolean} isBackwards
 */
function goToStop(transport, stops, isBackwards) {
  const ahead = (/** @type {Stop} */ [index, move]) =>
    index - transport.index || move - transport.move;
  const stop = isBackwards
    ? (stops.filter((it) => ahead(it) < 0).at(-1) ?? stops.at(-1))
    : (stops.find((it) => ahead(it) > 0) ?? stops.at(0));
  if (stop) transport.jump(...stop);
}

/**
 * @param {Moment} moment
 * @param {GameNotes} notes
 */
export function showMarks({ game, move }, { blunders, losingMove }) {
  const marks = blunders.map((blunder) => {
    const mark = htmlElement("i");
    mark.classList.toggle("losing", blunder === losingMove);
    mark.style.left = `${(100 * (blunder - 1)) / game.moves.length}%`;
    return mark;
  });
  find("slider-marks", HTMLElement).replaceChildren(...marks);
  setShown("go-to-loss", losingMove !== undefined && move !== losingMove);
}
