// Aiming at a cell, with a mouse, a finger or the arrow keys.

import { say } from "../frame/language.js";
import { stride } from "../frame/view.js";
import { cellName, counted, figure } from "../frame/wording.js";
import { POISON, biteSize, clamp } from "./cells.js";

/** @import { KeyActions } from "../frame/view.js" */
/** @import { BoardView } from "./board.js" */
/** @import { Cell, Heights } from "./cells.js" */

/**
 * @typedef {object} Aimer
 * @property {(cell: Cell | undefined) => void} hover A mouse is over this cell.
 * @property {(cell: Cell | undefined, isMouse: boolean) => void} pick A click or a tap.
 */

/**
 * A finger only taps: its swipes are left to the browser, which scrolls the page.
 * @param {BoardView} board
 * @param {Aimer} aimer
 */
export function followPointer(board, aimer) {
  /** @type {PointerEvent | undefined} */
  let press;
  board.svg.addEventListener("pointerdown", (event) => (press = event));
  board.svg.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") aimer.hover(board.cellUnder(event));
  });
  board.svg.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") aimer.hover(undefined);
  });
  // A click's own coordinates are rounded, and browsers may move a tap's.
  board.svg.addEventListener("click", () => {
    if (press) aimer.pick(board.cellUnder(press), press.pointerType === "mouse");
  });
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
 * @param {Cell} cell
 * @param {number} right
 * @param {number} up
 * @param {number} side Of the square that it must stay in.
 * @returns {Cell}
 */
export function shifted({ x, y }, right, up, side) {
  return { x: clamp(x + right, 1, side), y: clamp(y + up, 1, side) };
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
