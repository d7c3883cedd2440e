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
 * A count with its noun.
 * @param {number} count
 * @param {string} noun In English, where its plural takes an s.
 * @param {[one: string, few: string, many: string]} forms In Russian, as after 1, 2 and 5.
 */
export function counted(count, noun, [one, few, many]) {
  const plural = RUSSIAN_PLURALS.select(count);
  const russian = plural === "one" ? one : plural === "few" ? few : many;
  return `${figure(count)} ${say(count === 1 ? noun : `${noun}s`, russian)}`;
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
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
}
