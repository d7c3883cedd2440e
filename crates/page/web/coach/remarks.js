// The coach's words on one of the spy's turns.

import { POISON, biteSize, hasCell, loser, sameCell } from "../board/cells.js";
import { say } from "../frame/language.js";
import { cellName, counted, figure, percent } from "../frame/wording.js";
import { moveName } from "../replay/commentator.js";

/** @import { Cell } from "../board/cells.js" */
/** @import { Remark } from "../replay/commentator.js" */
/** @import { Moment } from "../replay/log.js" */
/** @import { Choice, Review, TurnNotes } from "./data.js" */

/** Any more safe moves are left to the board. */
const MOST_NAMED_MOVES = 4;

/** @param {number | undefined} losingMove */
export function explainLoss(losingMove) {
  if (losingMove) {
    return say(
      `It lost the game at move ${losingMove}, its last with a safe choice.`,
      `Партию он проиграл на ходу ${losingMove}: там у него в последний раз был безопасный ход.`,
    );
  }
  return say(
    "It made no blunder: from its first turn on, no move was safe.",
    "Зевков не было: с первого же хода безопасных ходов у него не оказалось.",
  );
}

/**
 * @param {Moment} moment
 * @param {TurnNotes} notes
 * @param {Review} review
 * @param {boolean} hasLost Whether this blunder lost the game.
 * @returns {Remark}
 */
export function explainBlunder({ game, next = POISON }, { safe = [] }, review, hasLost) {
  const sequel = hasLost
    ? say(", and it does", " — и выигрывает")
    : say(", but it misses the chance", ", но упускает эту возможность");
  const outcome = loser(game.number, game.moves) ? sequel : "";
  const isPoison = sameCell(next, POISON);
  const effect = isPoison
    ? say("That loses at once.", "Это сразу проигрывает.")
    : say(
        `After it the bot can force a win${outcome}.`,
        `После него бот может выиграть наверняка${outcome}.`,
      );
  const kind = hasLost ? say("The losing move", "Решающий зевок") : say("A blunder", "Зевок");
  const headline = `${kind}: ${moveName(next)}`;
  const lines = [effect, nameSafeMoves(safe), explainTinyBoard(review)];
  return { tone: "fault", headline, detail: lines.filter(Boolean).join("\n") };
}

/** @param {Cell[]} safe */
function nameSafeMoves(safe) {
  if (safe.length > MOST_NAMED_MOVES) {
    const count = figure(safe.length);
    return say(
      `The ${count} safe moves are ticked.`,
      `Безопасные ходы отмечены галочками, их ${count}.`,
    );
  }
  const list = new Intl.ListFormat(say("en-GB", "ru")).format(safe.map(cellName));
  return safe.length === 1
    ? say(`The only safe move was ${list}.`, `Единственным безопасным ходом был ${list}.`)
    : say(`The safe moves were ${list}.`, `Безопасными были ходы ${list}.`);
}

/**
 * Nothing, if there is no more to say than the rules do.
 * @param {TurnNotes} notes
 * @param {Review} review
 */
export function explainSpy({ safe, unsafe, choice, offers }, review) {
  const tinyBoard = explainTinyBoard(review);
  if (tinyBoard) return tinyBoard;
  if (safe?.length === 0) {
    return say(
      "No move is safe: the bot can already force a win.",
      "Безопасных ходов нет: бот уже может выиграть наверняка.",
    );
  }
  if (choice) return explainChoice(choice, offers?.length, safe?.length === 1);
  // Another player may have had all the moves to choose from, so this one may still carry bits.
  if (safe?.length === 1) {
    return say(
      "This is the only safe move. After any other, the bot could force a win.",
      "Это единственный безопасный ход. После любого другого бот мог бы выиграть наверняка.",
    );
  }
  if (!safe || !unsafe?.length) return undefined;
  const moves = counted(safe.length, "safe move", [
    "безопасного хода",
    "безопасных ходов",
    "безопасных ходов",
  ]);
  return say(
    `This is one of ${moves}. After a crossed one, the bot could force a win.`,
    `Это один из ${moves}. После хода с крестиком бот мог бы выиграть наверняка.`,
  );
}

/**
 * @param {Choice} choice
 * @param {number | undefined} offered How many moves our spy chose from.
 * @param {boolean} isOnlySafe
 */
function explainChoice({ chance, isAfterMessage }, offered, isOnlySafe) {
  if (offered ? offered === 1 : chance === 1) {
    const why = isOnlySafe
      ? say("no other move is safe", "других безопасных нет")
      : say("our tables trust no other", "другим наши таблицы не доверяют");
    return say(
      `Its move is forced: ${why}.\nWhere there is no choice, a move carries no bits.`,
      `Ход вынужден: ${why}.\nКогда выбора нет, ход не несёт ни бита.`,
    );
  }
  if (isAfterMessage) {
    return say(
      "The message is through.\nThis move only finishes the game.",
      "Сообщение передано.\nЭтот ход нужен лишь затем, чтобы доиграть партию.",
    );
  }
  const among = offered ? say(` among ${offered}`, ` из ${offered}`) : "";
  return say(
    `The message picks this move${among}. A rarer move carries more bits; the likelier ones leave more bits for later turns.`,
    `Сообщение выбирает этот ход${among}. Чем реже ход, тем больше битов он несёт; частые ходы оставляют больше битов на потом.`,
  );
}

/** @param {Review} review */
function explainTinyBoard({ n, heat, carried }) {
  if (!carried || !heat || n >= heat.smallestSafeBoard) return undefined;
  const side = heat.smallestSafeBoard;
  return say(
    `Under ${side} × ${side}, safe play can leave no choice, and the message would never leave. So our spy picks evenly among all moves but the poison, safe or not.`,
    `На доске меньше ${side} × ${side} безопасная игра может не оставить выбора, и сообщение не уйдёт никогда. Поэтому наш шпион выбирает поровну из всех ходов, кроме (1, 1), — и безопасных, и опасных.`,
  );
}

/**
 * @param {TurnNotes} notes
 * @param {Cell} cell
 */
export function describeSafety({ unsafe }, cell) {
  if (!unsafe?.length) return undefined;
  return hasCell(unsafe, cell)
    ? say("unsafe: the bot could then force a win", "опасно: бот сможет выиграть наверняка")
    : say("safe", "безопасно");
}

/**
 * @param {Moment} moment
 * @param {TurnNotes} notes
 * @param {Review} review
 * @param {Cell} cell
 */
export function describeChance({ heights }, { offers, unsafe }, { heat, carried }, cell) {
  if (!offers || !heat) return undefined;
  const offer = offers.find((it) => sameCell(it, cell));
  if (offer) {
    const whose = carried
      ? say("chance", "вероятность")
      : say("our spy’s chance", "у нашего шпиона");
    return `${whose} ${percent(offer.chance)}`;
  }
  const never = say("our spy never plays it", "наш шпион так не ходит");
  if (hasCell(unsafe, cell)) return `${say("so", "поэтому")} ${never}`;
  const { largestBite, guardsAgainst } = heat;
  const why =
    biteSize(heights, cell) > largestBite
      ? say(
          `a bite of over ${largestBite} cells shortens the game too much`,
          `ход больше ${largestBite} клеток слишком сокращает партию`,
        )
      : say(
          `its tables guard against a bot with k = ${guardsAgainst}`,
          `его таблицы рассчитаны на бота с k = ${guardsAgainst}`,
        );
  return `${never}: ${why}`;
}
