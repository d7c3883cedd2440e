// Draws the waste: the bits a game by which the player trails our best play.

import { figure, percent, say, sayWords } from "../frame/language.js";
import { find, htmlElement, setProse, setShown, setText } from "../frame/view.js";

/** @import { Phase, Review, Sizes, Waste } from "./data.js" */

/** The bars are never scaled to fewer bits, so that a trifle looks like one. */
const LEAST_SPAN = 20;
/** The sizes of bite that a phase tells apart. */
const SIZES = ["1", "2", "3", "4", "5", "6+"];

/** @param {Review} review */
export function showWaste({ waste, whyNoWaste, advice }) {
  setShown("waste", waste !== null || whyNoWaste !== null);
  setShown("waste-tables", waste !== null);
  const unknown = say("This is unknown", "Это неизвестно");
  if (whyNoWaste) setProse("waste-total", `${unknown}: ${sayWords(whyNoWaste)}.`);
  if (!waste) return;
  setText("waste-total", describeTotal(waste));
  drawParts(waste);
  const key = SIZES.map((size, at) => htmlElement("i", { style: shade(at) }, size));
  find("sizes", HTMLElement).replaceChildren(...key);
  find("phases", HTMLElement).replaceChildren(...waste.phases.map(phaseRow));
  setProse("advice", advice ? sayWords(advice) : "");
}

/** @param {Waste} waste */
function describeTotal({ best, bits_per_game: bits, total }) {
  const ours = say(
    `With the same luck, our best play would carry ${figure(best, 1)} bits a game.`,
    `При том же везении наша лучшая стратегия передавала бы ${figure(best, 1)} бита на партию.`,
  );
  const amount = figure(Math.abs(total), 1);
  const gap =
    total < 0
      ? say(`${amount} more`, `на ${amount} больше`)
      : say(`${amount} fewer`, `на ${amount} меньше`);
  const theirs =
    bits === null
      ? say(`These moves could carry ${gap}.`, `Эти ходы могли бы передать ${gap}.`)
      : say(
          `These games carry ${figure(bits, 1)}, which is ${gap}.`,
          `Эти партии передают ${figure(bits, 1)}, то есть ${gap}.`,
        );
  return `${ours} ${theirs}`;
}

/** @param {Waste} waste */
function drawParts(waste) {
  /** @type {Record<string, unknown>} */
  const fields = waste;
  const parts = [];
  for (const row of [...find("parts", HTMLTableSectionElement).rows]) {
    const bits = fields[row.dataset.part ?? ""];
    if (typeof bits === "number") parts.push({ row, bits });
    else row.remove();
  }
  const least = Math.min(0, ...parts.map(({ bits }) => bits));
  const span = Math.max(LEAST_SPAN, ...parts.map(({ bits }) => bits)) - least;
  for (const { row, bits } of parts) {
    const bar = htmlElement("i", bits < 0 ? { class: "gain" } : {});
    bar.style.marginLeft = `${(100 * (Math.min(bits, 0) - least)) / span}%`;
    bar.style.width = `${(100 * Math.abs(bits)) / span}%`;
    const amount = `${bits <= -0.05 ? "−" : ""}${figure(Math.abs(bits), 1)}`;
    row.append(htmlElement("td", {}, bar), htmlElement("td", {}, amount));
  }
}

/** @param {Phase} phase */
function phaseRow({ most_cells: most, fewest_cells: fewest, player, best }) {
  const cells = [player, best].map((sizes) => htmlElement("td", {}, sizesBar(sizes)));
  return htmlElement(
    "tr",
    {},
    htmlElement("th", {}, `${figure(most)}–${figure(fewest)}`),
    ...cells,
  );
}

/** @param {Sizes} sizes */
function sizesBar({ mean, shares }) {
  const names = shares.map((share, at) => `${SIZES[at]}: ${share ? percent(share) : "0%"}`);
  const pieces = shares.map((share, at) =>
    htmlElement("i", { title: names[at], style: `${shade(at)}; width: ${100 * share}%` }),
  );
  const label = names.join("; ");
  const bar = htmlElement("span", { class: "shares", role: "img", "aria-label": label }, ...pieces);
  return htmlElement("div", { class: "row" }, bar, figure(mean, 2));
}

/** @param {number} at An index of {@link SIZES}. The smallest bite has the strongest blue. */
function shade(at) {
  return `background: var(--blue-${SIZES.length - 1 - at})`;
}
