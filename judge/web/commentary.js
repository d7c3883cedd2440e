// Says in words what is happening at one moment of a replay.

import { bitsCarried } from "./games.js";
import { POISON, biteSize, isUnpainted, loser, sameCell } from "./rules.js";
import { cellName, counted, figure, percent } from "./wording.js";

/** @import { Figure } from "./dom.js" */
/** @import { Choice, Game } from "./games.js" */
/** @import { HeatMap } from "./heat.js" */
/** @import { Cell, Heights, Side } from "./rules.js" */

/**
 * @typedef {object} Moment
 * @property {Game} game
 * @property {Cell[]} played
 * @property {Heights} heights
 * @property {Side} side Who is to move.
 * @property {Cell} [next] None at the end of a game.
 * @property {Cell[]} [allowed] On the bot's turn.
 * @property {Choice} [choice] On our spy's turn.
 * @property {HeatMap} [heat]
 * @property {Cell} [refused] Where the run stops, if it named a painted cell.
 */

/**
 * @param {Moment} moment
 * @param {boolean} hasFailed Whether the run did.
 * @returns {{tone: string, headline: string, detail: string}}
 */
export function comment(moment, hasFailed) {
  const { game, side, next, refused } = moment;
  if (next) {
    const target = sameCell(next, POISON) ? "the poison" : cellName(next);
    return { tone: side, headline: `The ${side} takes ${target}`, detail: explainMove(moment) };
  }
  const beaten = loser(game.number, game.moves);
  if (beaten) {
    const detail = `The ${beaten} took the poison at move ${game.moves.length}.`;
    return { tone: side, headline: `The ${side} wins`, detail };
  }
  if (!hasFailed) return { tone: "none", headline: "No games", detail: "This log has no moves." };
  const detail = refused
    ? `The spy named ${cellName(refused)}, which was already gone.`
    : `It was the ${side}’s turn.`;
  return { tone: "fault", headline: "The run stops here", detail };
}

/** @param {Moment} moment */
function explainMove({ allowed, choice, heat }) {
  if (allowed) {
    return allowed.length === 1
      ? "It has no other move."
      : `It picks among ${allowed.length} allowed moves.\nThe bot’s moves carry no message.`;
  }
  if (!choice) return "The spy may take any cell that is left.";
  if (choice.isAfterMessage) return "The message is through.\nThis move only finishes the game.";
  if (heat?.offers.length === 1) return "It has no other move to offer, so this one says nothing.";
  const among = heat ? ` among ${heat.offers.length}` : "";
  return `The message picks this move${among}.\nThe less likely a move, the more bits it carries.`;
}

/**
 * @param {Moment} moment
 * @param {boolean} showsBits
 * @returns {Figure[]}
 */
export function figuresOf({ game, played, heights, next, allowed, choice }, showsBits) {
  const none = "–";
  /** @type {Figure} */
  const paints = ["Cells taken", next ? figure(biteSize(heights, next)) : none];
  if (!showsBits) {
    const left = figure(biteSize(heights, POISON));
    return [paints, ["Cells left", left], ["Bot’s choices", String(allowed?.length ?? none)]];
  }
  const chance = allowed ? 1 / allowed.length : choice?.chance;
  return [
    paints,
    ["Chance", chance ? percent(chance) : none],
    ["Bits carried", next ? figure(choice?.bits ?? 0, 2) : none],
    ["Game so far", figure(bitsCarried(game, played.length + 1), 1), " bits"],
  ];
}

/**
 * What a move at `cell` would mean.
 * @param {Moment} moment
 * @param {Cell} cell
 */
export function describeCell({ heights, next, allowed, choice, heat }, cell) {
  if (!isUnpainted(heights, cell)) return `${cellName(cell)} is gone`;
  const isHere = (/** @type {Cell} */ other) => sameCell(other, cell);
  // The move that was made has an exact figure; the heat map's are rounded.
  const offer = sameCell(cell, next) ? choice : heat?.offers.find(isHere);
  const facts = [
    `${cellName(cell)} takes ${counted(biteSize(heights, cell), "cell")}`,
    sameCell(cell, POISON) && "the poison",
    allowed && (allowed.some(isHere) ? "open to the bot" : "not open to the bot"),
    heat && (offer ? `chance ${percent(offer.chance)}` : "the spy never plays it"),
    heat?.unsafe.some(isHere) && "unsafe",
  ];
  return facts.filter(Boolean).join(" · ");
}
