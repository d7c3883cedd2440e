// Reading any cell of a replay's board, by pointer or by keyboard.

import { aimingKeys, describeBite, followPointer, isTouchScreen, shifted } from "../board/aim.js";
import { POISON, isUnpainted, sameCell } from "../board/cells.js";
import { find, setText } from "../frame/dom.js";
import { focusByKeyboardOnly, onKeys } from "../frame/keys.js";
import { say } from "../frame/language.js";
import { cellName } from "../frame/wording.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Cell } from "../board/cells.js" */
/** @import { Commentator } from "./commentator.js" */
/** @import { Moment } from "./log.js" */

export class Readout {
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
      return say(`${cellName(cell)} is gone`, `Клетки ${cellName(cell)} уже нет`);
    }
    const facts = sameCell(cell, POISON)
      ? [say("the poison: who takes it loses", "это яд: кто взял, проиграл")]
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
