// Numbers and moves, as the page prints them in the current language.

import { say } from "./language.js";

const RUSSIAN_PLURALS = new Intl.PluralRules("ru");

/** @param {number} value */
export function figure(value, decimals = 0) {
  return value.toLocaleString(say("en", "ru"), {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/**
 * With the decimals that the value has, and no groups of digits.
 * @param {number} value
 */
export function plainFigure(value) {
  return String(value).replace(".", say(".", ","));
}

/**
 * A count with its English noun.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A count with its Russian noun, in the form that follows 1, 2 or 5.
 * @param {number} count
 * @param {[one: string, few: string, many: string]} forms
 */
export function declined(count, ...[one, few, many]) {
  const plural = RUSSIAN_PLURALS.select(count);
  return `${figure(count)} ${plural === "one" ? one : plural === "few" ? few : many}`;
}

/**
 * Whole per cents from 10%, tenths from 0.1%, and hundredths below.
 * @param {number} share From 0 to 1.
 */
export function percent(share) {
  if (share < 1e-4) return `< ${plainFigure(0.01)}%`;
  const decimals = share >= 0.1 ? 0 : share >= 0.001 ? 1 : 2;
  return `${plainFigure(Number((100 * share).toFixed(decimals)))}%`;
}

/** @param {{x: number, y: number}} cell */
export function cellName({ x, y }) {
  return `(${x}, ${y})`;
}

/** @param {string} clause */
export function withFullStop(clause) {
  return /[.?!]$/.test(clause) ? clause : `${clause}.`;
}

/** @param {string} clause */
export function sentence(clause) {
  return withFullStop(clause.charAt(0).toUpperCase() + clause.slice(1));
}
