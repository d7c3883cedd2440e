// The page that replays a log.

import { BoardView } from "./board.js";
import { Chart } from "./chart.js";
import { comment, describeCell, figuresOf } from "./commentary.js";
import { find, htmlElement, onClick, setFigures, setShown, setSide, setText } from "./dom.js";
import { unpackGames } from "./games.js";
import { HEAT_STEPS, unpackHeatMaps } from "./heat.js";
import { boardAfter, botMoves, mover } from "./rules.js";
import { Transport } from "./transport.js";
import { figure, percent } from "./wording.js";

/** @import { Moment } from "./commentary.js" */
/** @import { Replay } from "./data.js" */
/** @import { Cell } from "./rules.js" */

/**
 * @param {number} n
 * @param {number} k
 * @param {Replay} replay
 */
export async function startReplay(n, k, replay) {
  const { annotation, fault } = replay;
  const games = await unpackGames(replay);
  const heatMapOf = annotation && (await unpackHeatMaps(annotation, games, n));
  showSummary(replay);
  showLegend(replay);

  const board = new BoardView(n, { spy: "the spy", bot: "the bot" });
  const transport = new Transport(games, show);
  const chart = new Chart(games, annotation !== null, (index) => transport.jump(index));
  /** @type {Cell | undefined} */
  let pointed;

  /** @returns {Moment} */
  function currentMoment() {
    const [game, done] = [games[transport.index], transport.move - 1];
    const played = game.moves.slice(0, done);
    const heights = boardAfter(n, played);
    const [side, next, choice] = [
      mover(game.number, done + 1),
      game.moves.at(done),
      game.choices[done],
    ];
    const allowed = next && side === "bot" ? botMoves(heights, k) : undefined;
    const heat = choice && heatMapOf?.(choice.turn, heights);
    const refused = !next && game.number === replay.unfinishedGame ? refusedCell(fault) : undefined;
    return { game, played, heights, side, next, allowed, choice, heat, refused };
  }

  function show() {
    const moment = currentMoment();
    const { tone, headline, detail } = comment(moment, fault !== null);
    board.draw(moment.game.number, moment.played, transport.isRacing ? {} : moment);
    chart.select(transport.index);
    setText("place", placeOf(moment, replay));
    setSide("headline", transport.isRacing ? "none" : tone);
    setText("headline", headline);
    setText("detail", detail);
    setFigures("figures", figuresOf(moment, annotation !== null));
    point(pointed, moment);
  }

  /** @param {Cell | undefined} cell */
  function point(cell, moment = currentMoment()) {
    pointed = cell;
    board.point(cell);
    setText(
      "readout",
      cell ? describeCell(moment, cell) : "Point at a cell to see what it would take.",
    );
  }

  board.svg.addEventListener("pointermove", (event) => point(board.cellUnder(event)));
  board.svg.addEventListener("click", (event) => point(board.cellUnder(event)));
  board.svg.addEventListener("pointerleave", () => point(undefined));
  onClick("go-to-fault", () => transport.jumpToEnd());
  if (transport.followFragment()) return;
  if (fault === null) transport.jump(0);
  else transport.jumpToEnd();
}

/** @param {string | null} fault */
function refusedCell(fault) {
  const found = fault?.match(/^WA in run 1, game \d+, move \d+: `(\d+) (\d+)` is already painted/);
  return found ? { x: Number(found[1]), y: Number(found[2]) } : undefined;
}

/**
 * @param {Moment} moment
 * @param {Replay} replay
 */
function placeOf({ game, played, next }, { unfinishedGame }) {
  const move = `move ${played.length + 1}`;
  if (game.number === unfinishedGame) return `Game ${game.number}, ${move}`;
  return `Game ${game.number}, ${next ? `${move} of ${game.moves.length}` : "the end"}`;
}

/** @param {Replay} replay */
function showSummary({ tally, fault, omissions }) {
  setFigures("summary", [
    ["Games", figure(tally.games)],
    ["Lost", figure(tally.lost)],
    ["Bits a game", fault === null ? figure(tally.bits_per_game, 1) : "–"],
    ["Score", figure(tally.score, 2), " / 10"],
  ]);
  setShown("fault", fault !== null);
  setText("fault-text", fault ?? "");
  setShown("omissions", omissions.length > 0);
  setText("omissions", omissions.join(" "));
}

/** @param {Replay} replay */
function showLegend({ annotation, whyNoHeatMap }) {
  setShown("no-heat-map", whyNoHeatMap !== null);
  setText("why-no-heat-map", whyNoHeatMap ?? "");
  setShown("scale", annotation !== null);
  setShown("unsafe-key", annotation !== null);
  if (!annotation) return;
  setText("unsafe-label", `Unsafe: a k = ${annotation.unsafeAgainst} bot could win`);
  for (const [step, least] of HEAT_STEPS.entries()) {
    const item = htmlElement(
      "li",
      step > 0 ? `≥ ${percent(least)}` : `< ${percent(HEAT_STEPS[1])}`,
    );
    item.style.setProperty("--step", `var(--heat-${step})`);
    find("scale-steps", HTMLOListElement).append(item);
  }
}
