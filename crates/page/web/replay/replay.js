// The view that replays a log.

import { BoardView } from "../board/board.js";
import { introduce } from "../board/guide.js";
import { clickButton, find, onClick, setFigures, setSide, setText } from "../frame/dom.js";
import { onKeys } from "../frame/keys.js";
import { say } from "../frame/language.js";
import { inEachLanguage, onResize, showView } from "../frame/view.js";
import { Chart } from "./chart.js";
import { showFailure } from "./failure.js";
import { momentAt } from "./log.js";
import { Readout } from "./readout.js";
import { Transport } from "./transport.js";

/** @import { Bot, Side } from "../board/cells.js" */
/** @import { Commentator } from "./commentator.js" */
/** @import { Log, Moment } from "./log.js" */

/**
 * @param {Commentator} commentator
 * @param {Bot} bot
 */
export function showReplay(commentator, bot) {
  showView("replay", () => bindReplay(commentator, bot));
}

/**
 * @param {Commentator} commentator
 * @param {Bot} bot
 */
function bindReplay(commentator, bot) {
  const { log, games } = commentator;
  setText("title", log.name);
  introduce(log);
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
    const moment = momentAt(commentator, bot, transport);
    const { tone, headline, detail } = commentator.remark(moment);
    board.draw(moment.game.number, moment.played, transport.isRacing ? {} : moment);
    illustrator?.(moment);
    readout.show(moment);
    chart.select(transport.index);
    setText("place", placeOf(moment, log));
    setSide("headline", transport.isRacing ? "none" : tone);
    setText("headline", headline);
    setText("detail", detail);
    setFigures("figures", commentator.figures(moment));
  }

  onClick("go-to-fault", () => transport.jump(Infinity, Infinity));
  onKeys({ f: () => clickButton("go-to-fault"), g: () => find("chart", SVGSVGElement).focus() });
  const notices = find("notices", HTMLElement);
  onResize(notices, () => board.svg.style.setProperty("--notices", `${notices.offsetHeight}px`));
  transport.start();
  inEachLanguage(() => {
    setFigures("summary", commentator.totals());
    setText("summary-note", commentator.notes().join(" "));
    showFailure(log);
    show();
  });
}

/** In one column, the chart is far below the board. */
function bringBoardIntoView() {
  if (find("board", SVGSVGElement).getBoundingClientRect().top >= 0) return;
  find("status", HTMLElement).scrollIntoView();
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
