// The view that replays a log.

import {
  BoardView,
  aimingKeys,
  describeBite,
  introduce,
  isTouchScreen,
  showStatus,
} from "../board/board.js";
import { POISON, clamp, isUnpainted, sameCell } from "../board/cells.js";
import { cellName, say } from "../frame/language.js";
import {
  find,
  focusByKeyboardOnly,
  onClick,
  onKeys,
  onResize,
  setFigures,
  setProse,
  setShown,
  setText,
} from "../frame/view.js";
import { Chart } from "./chart.js";
import { showFailure } from "./failure.js";
import { Transport } from "./transport.js";

/** @import { Cell } from "../board/cells.js" */
/** @import { Commentator } from "./commentator.js" */
/** @import { Moment } from "./log.js" */

/** @param {Commentator} commentator */
export function bindReplay(commentator) {
  const { log, games } = commentator;
  setText("title", log.name);
  introduce(log);
  setShown("way-back", Boolean(log.back));
  find("way-back", HTMLAnchorElement).href = log.back ?? "";
  const board = new BoardView(log.n, say("the spy", "шпион"), true);
  const showReadout = bindReadout(board, commentator);
  const transport = new Transport(commentator, show);
  const chart = new Chart(commentator, (index, isClick) => {
    transport.jump(index, commentator.keyMove(games[index]));
    if (isClick) bringBoardIntoView();
  });
  const illustrator = commentator.illustrate?.(board, transport);

  function show() {
    const moment = commentator.momentAt(transport);
    const { game, move, played, next } = moment;
    board.draw(game.number, played, transport.isRacing ? {} : moment);
    illustrator?.draw(moment);
    showReadout(moment);
    chart.select(transport.index);
    const ofAll = next && `${move} ${say("of", "из")} ${game.moves.length}`;
    const remark = commentator.remark(moment);
    if (transport.isRacing) remark.tone = "none";
    showStatus(game.number, game.number === log.unfinishedGame ? String(move) : ofAll, remark);
    setFigures("figures", commentator.figures(moment));
  }

  onClick("go-to-fault", () => transport.jump(Infinity, Infinity));
  onKeys({ g: () => find("chart", SVGSVGElement).focus() });
  const notices = find("notices", HTMLElement);
  onResize(notices, () => board.svg.style.setProperty("--notices", `${notices.offsetHeight}px`));
  transport.followAddress();
  setFigures("summary", commentator.totals());
  setProse("summary-note", commentator.notes().join(" "));
  showFailure(log);
}

/** In one column, what leads to a move may stand far from the board and the words on that move. */
export function bringBoardIntoView() {
  const status = find("status", HTMLElement);
  const words = status.getBoundingClientRect();
  const board = find("board", SVGSVGElement).getBoundingClientRect();
  const isOneColumn = words.left < board.right;
  if (isOneColumn && (words.top < 0 || board.bottom > innerHeight)) status.scrollIntoView();
}

/**
 * Reads any cell of the board, by pointer or by keyboard.
 * @param {BoardView} board
 * @param {Commentator} commentator
 * @returns {(moment: Moment) => void} Must hear of each moment that is shown.
 */
function bindReadout(board, commentator) {
  /** @type {Cell | undefined} */
  let cell;
  /** @type {Moment} */
  let moment;

  /** @param {Cell | undefined} wanted An arrow, or zooming, may have left it out of view. */
  function point(wanted) {
    cell = wanted && { x: clamp(wanted.x, 1, board.side), y: clamp(wanted.y, 1, board.side) };
    board.point(cell);
    setText("readout", cell ? describeCell(commentator, moment, cell) : readoutHint());
  }

  function nudge(right = 0, up = 0) {
    const { x, y } = cell ?? moment.next ?? POISON;
    point({ x: x + right, y: y + up });
  }

  const [{ svg }, line] = [board, find("readout", HTMLElement)];
  board.followPointer(point, point);
  focusByKeyboardOnly(svg);
  svg.setAttribute("role", "application");
  onKeys({ c: () => svg.focus() });
  onKeys({ ...aimingKeys(nudge), escape: () => svg.blur(), c: () => svg.blur() }, svg);
  svg.addEventListener("focus", () => {
    line.setAttribute("aria-live", "polite");
    nudge();
  });
  svg.addEventListener("blur", () => {
    line.removeAttribute("aria-live");
    point(undefined);
  });
  return (shown) => {
    moment = shown;
    point(cell);
  };
}

/**
 * What a move at `cell` would mean.
 * @param {Commentator} commentator
 * @param {Moment} moment
 * @param {Cell} cell
 */
function describeCell(commentator, moment, cell) {
  if (!isUnpainted(moment.heights, cell)) {
    return say(`${cellName(cell)} is gone`, `Клетка ${cellName(cell)} уже закрашена`);
  }
  const facts = sameCell(cell, POISON)
    ? [say("the poison: who takes it loses", "кто её закрасил, тот проиграл")]
    : commentator.cellFacts(moment, cell);
  return [describeBite(moment.heights, cell), ...facts].join(" · ");
}

function readoutHint() {
  if (isTouchScreen())
    return say("Tap a cell to read it.", "Коснитесь клетки, чтобы узнать о ней.");
  return say(
    "Point at a cell to read it, or press C and use the arrows.",
    "Наведите указатель на клетку или нажмите C и двигайтесь стрелками.",
  );
}
