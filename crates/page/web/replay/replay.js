// The view that replays a log.

import {
  BoardView,
  aimingKeys,
  describeBite,
  followPointer,
  introduce,
  isTouchScreen,
  shifted,
} from "../board/board.js";
import { POISON, isUnpainted, sameCell } from "../board/cells.js";
import { say } from "../frame/language.js";
import {
  clickButton,
  find,
  focusByKeyboardOnly,
  onClick,
  onKeys,
  onResize,
  setFigures,
  setProse,
  setShown,
  setSide,
  setText,
} from "../frame/view.js";
import { cellName } from "../frame/wording.js";
import { Chart } from "./chart.js";
import { showFailure } from "./failure.js";
import { momentAt } from "./log.js";
import { Transport } from "./transport.js";

/** @import { Cell, Side } from "../board/cells.js" */
/** @import { Commentator } from "./commentator.js" */
/** @import { Log, Moment } from "./log.js" */

/** @param {Commentator} commentator */
export function bindReplay(commentator) {
  const { log, games } = commentator;
  setText("title", log.name);
  introduce(log);
  setShown("way-back", Boolean(log.back));
  find("way-back", HTMLAnchorElement).href = log.back ?? "";
  const nameOf = (/** @type {Side} */ side) => say(`the ${side}`, side === "spy" ? "шпион" : "бот");
  const board = new BoardView(log.n, nameOf, true);
  const readout = new Readout(board, commentator);
  const transport = new Transport(games, log, show);
  const chart = new Chart(commentator, (index, isClick) => {
    transport.jump(index, commentator.keyMove(games[index]));
    if (isClick) bringBoardIntoView();
  });
  const illustrator = commentator.illustrate?.(board, transport);

  function show() {
    const moment = momentAt(commentator, transport);
    const { tone, headline, detail } = commentator.remark(moment);
    board.draw(moment.game.number, moment.played, transport.isRacing ? {} : moment);
    illustrator?.(moment);
    readout.show(moment);
    chart.select(transport.index);
    setText("place", placeOf(moment, log));
    setSide("headline", transport.isRacing ? "none" : tone);
    setText("headline", headline);
    setProse("detail", detail);
    setFigures("figures", commentator.figures(moment));
  }

  onClick("go-to-fault", () => transport.jump(Infinity, Infinity));
  onKeys({ f: () => clickButton("go-to-fault"), g: () => find("chart", SVGSVGElement).focus() });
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
 * @param {Moment} moment
 * @param {Log} log
 */
function placeOf({ game: { number, moves }, move, next }, { unfinishedGame }) {
  const game = `${say("Game", "Партия")} ${number}`;
  if (number === unfinishedGame) return `${game}, ${say("move", "ход")} ${move}`;
  if (!next) return `${game}, ${say("the end", "конец")}`;
  return `${game}, ${say(`move ${move} of`, `ход ${move} из`)} ${moves.length}`;
}

/** Reads any cell of the board, by pointer or by keyboard. */
class Readout {
  /** @type {Cell | undefined} */
  #cell;
  /** @type {Moment | undefined} */
  #moment;

  /**
   * @param {BoardView} board
   * @param {Commentator} commentator
   */
  constructor(board, commentator) {
    this.board = board;
    this.commentator = commentator;
    const point = (/** @type {Cell | undefined} */ cell) => this.#point(cell);
    followPointer(board, { hover: point, pick: point });

    const { svg } = board;
    const line = find("readout", HTMLElement);
    const start = () => this.#cell ?? this.#moment?.next ?? POISON;
    const arrows = aimingKeys((right, up) => point(shifted(start(), right, up, board.side)));
    focusByKeyboardOnly(svg);
    svg.setAttribute("role", "application");
    onKeys({ c: () => svg.focus() });
    onKeys({ ...arrows, escape: () => svg.blur(), c: () => svg.blur() }, svg);
    svg.addEventListener("focus", () => {
      line.setAttribute("aria-live", "polite");
      point(start());
    });
    svg.addEventListener("blur", () => {
      line.removeAttribute("aria-live");
      point(undefined);
    });
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#moment = moment;
    this.#point(this.#cell);
  }

  /** @param {Cell | undefined} wanted */
  #point(wanted) {
    // Zooming may have left the cell out of view.
    const cell = wanted && shifted(wanted, 0, 0, this.board.side);
    this.#cell = cell;
    this.board.point(cell);
    setText("readout", cell && this.#moment ? this.#describe(this.#moment, cell) : readoutHint());
  }

  /**
   * What a move at `cell` would mean.
   * @param {Moment} moment
   * @param {Cell} cell
   */
  #describe(moment, cell) {
    if (!isUnpainted(moment.heights, cell)) {
      return say(`${cellName(cell)} is gone`, `Клетка ${cellName(cell)} уже закрашена`);
    }
    const facts = sameCell(cell, POISON)
      ? [say("the poison: who takes it loses", "кто её закрасил, тот проиграл")]
      : this.commentator.cellFacts(moment, cell);
    return [describeBite(moment.heights, cell), ...facts].join(" · ");
  }
}

function readoutHint() {
  if (isTouchScreen())
    return say("Tap a cell to read it.", "Коснитесь клетки, чтобы узнать о ней.");
  return say(
    "Point at a cell to read it, or press C and use the arrows.",
    "Наведите указатель на клетку или нажмите C и двигайтесь стрелками.",
  );
}
