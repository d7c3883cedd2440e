// What the view for playing says beside the board.

import { POISON, biteSize, loser, mover } from "../board/cells.js";
import { find, htmlElement, setAvailable, setFigures, setSide, setText } from "../frame/dom.js";
import { say } from "../frame/language.js";
import { cellName, counted, figure } from "../frame/wording.js";

/** @import { Match } from "./match.js" */

/** @param {Match} match */
export function showPanels(match) {
  showTurn(match);
  showMoves(match);
  showTally(match);
}

/** @param {Match} match */
function showTurn({ game, moves, heights, side, loser }) {
  const place = side ? `${say("move", "ход")} ${moves.length + 1}` : say("the end", "конец");
  setText("place", `${say("Game", "Партия")} ${game}, ${place}`);
  setSide("headline", side ?? (loser === "bot" ? "spy" : "bot"));
  if (!side) return showResult(game, loser === "bot");
  const [last, left] = [side === "spy" && moves.at(-1), biteSize(heights, POISON)];
  const reply = last ? `${say("The bot took", "Бот взял")} ${cellName(last)}. ` : "";
  setText(
    "headline",
    side === "spy" ? say("Your turn", "Ваш ход") : say("The bot’s turn", "Ход бота"),
  );
  setText(
    "detail",
    reply + say(`${counted(left, "cell")} left.`, `Осталось клеток: ${figure(left)}.`),
  );
}

/**
 * @param {number} game
 * @param {boolean} youWon
 */
function showResult(game, youWon) {
  const ending = youWon
    ? say("The bot took the poison.", "Бот взял яд.")
    : say("You took the poison.", "Вы взяли яд.");
  const opening =
    mover(game + 1, 1) === "spy"
      ? say("You open the next game.", "Следующую партию начинаете вы.")
      : say("The bot opens the next game.", "Следующую партию начинает бот.");
  setText("headline", youWon ? say("You win", "Вы выиграли") : say("The bot wins", "Бот выиграл"));
  setText("detail", `${ending} ${opening}`);
}

/** @param {Match} match */
function showMoves({ game, moves }) {
  const list = find("moves", HTMLOListElement);
  const names = { spy: say("You", "Вы"), bot: say("Bot", "Бот") };
  const items = moves.map((cell, index) => {
    const side = mover(game, index + 1);
    const item = htmlElement("li", `${names[side]} ${cellName(cell)}`);
    item.dataset.side = side;
    return item;
  });
  list.replaceChildren(...items);
  list.scrollTop = list.scrollHeight;
}

/** @param {Match} match */
function showTally({ finishedGames }) {
  const losers = finishedGames.map((moves, index) => loser(index + 1, moves));
  const wins = losers.filter((side) => side === "bot").length;
  setFigures("summary", [
    [say("Games", "Партий"), figure(losers.length)],
    [say("You won", "Ваших побед"), figure(wins)],
    [say("The bot won", "Побед бота"), figure(losers.length - wins)],
  ]);
  for (const button of find("keeping", HTMLElement).children) {
    setAvailable(button.id, losers.length > 0);
  }
}
