// The commentator who has the judge's review, and its words on the spy's turns.

import { POISON, biteSize, hasCell, loser, sameCell } from "../board/cells.js";
import {
  cellName,
  counted,
  figure,
  percent,
  plainFigure,
  say,
  sayWords,
} from "../frame/language.js";
import { Commentator, NO_FIGURE, moveName } from "../replay/commentator.js";
import { isLost } from "../replay/log.js";
import { bitsCarried, noteTurn, unpackGames } from "./data.js";
import { CoachMarks } from "./marks.js";
import { showWaste } from "./waste.js";

/** @import { Remark } from "../board/board.js" */
/** @import { Cell } from "../board/cells.js" */
/** @import { Figure } from "../frame/view.js" */
/** @import { Place } from "../replay/log.js" */
/** @import { Choice, NotedGame, Review, Turn } from "./data.js" */

export class Coach extends Commentator {
  /** @param {Review} review */
  static async unpack(review) {
    return new Coach(review, await unpackGames(review));
  }

  /**
   * @param {Review} review
   * @param {NotedGame[]} games
   */
  constructor(review, games) {
    super(review, games);
    this.review = review;
    this.games = games;
    this.dotted = new Set(games.filter((game) => game.blunders.length > 0 && !isLost(game)));
  }

  /** @type {Commentator["illustrate"]} */
  illustrate = (board, transport) => {
    showWaste(this.review);
    return new CoachMarks(this, board, transport);
  };

  /** @param {Place} place */
  momentAt(place) {
    return noteTurn(super.momentAt(place), this.games[place.index]);
  }

  /** @param {Turn} turn */
  remark(turn) {
    if (turn.isBlunder) return explainBlunder(turn, this.review);
    const remark = super.remark(turn);
    const endsLostGame = !turn.next && remark.tone === "bot" && this.review.safety;
    if (endsLostGame) remark.detail += ` ${explainLoss(turn.game.losingMove)}`;
    return remark;
  }

  /** @param {Turn} turn */
  explainMove(turn) {
    const hasChoice = turn.side === "spy" && biteSize(turn.heights, POISON) > 1;
    return (hasChoice && explainSpy(turn, this.review)) || super.explainMove(turn);
  }

  /**
   * @param {Turn} turn
   * @returns {Figure[]}
   */
  figures(turn) {
    const { game, move, next, allowed, safe, choice, offers } = turn;
    const [taken, left, choices] = super.figures(turn);
    const ours = offers?.find((offer) => sameCell(offer, next));
    if (!this.review.carried) {
      return [
        taken,
        left,
        safe ? [say("Safe moves", "Безопасных ходов"), figure(safe.length)] : choices,
        [
          say("Our chance", "У нашего шпиона"),
          offers ? (ours ? percent(ours.chance) : "0%") : NO_FIGURE,
        ],
      ];
    }
    const chance = allowed ? 1 / allowed.length : (ours ?? choice)?.chance;
    return [
      taken,
      [say("Chance", "Вероятность"), chance ? percent(chance) : NO_FIGURE],
      [say("Bits carried", "Битов за ход"), next ? figure(choice?.bits ?? 0, 2) : NO_FIGURE],
      [say("Bits so far", "Битов с начала"), figure(bitsCarried(game, move), 1)],
    ];
  }

  /**
   * @param {Turn} turn
   * @param {Cell} cell
   */
  cellFacts(turn, cell) {
    const facts = [describeSafety(turn, cell), describeChance(turn, this.review, cell)];
    return [...super.cellFacts(turn, cell), ...facts.filter((fact) => fact !== undefined)];
  }

  /** @returns {Figure[]} */
  totals() {
    const [games, lost, bits, score] = super.totals();
    const { safety, state } = this.review;
    /** @type {Figure} */
    const blunders = [say("Blunders", "Зевков"), safety ? figure(safety.blunders) : NO_FIGURE];
    const totals = [games, lost, blunders, bits];
    return (state === "hidden" ? totals : [...totals, score]).filter(Boolean);
  }

  notes() {
    const { m, omissions } = this.review;
    const byHand = say(
      "These games were played by hand, or for some other reason carry no message: m is 0.",
      "Эти партии сыграны вручную или по другой причине не несут сообщения: m = 0.",
    );
    return [...super.notes(), ...(m === 0 ? [byHand] : []), ...omissions.map(sayWords)];
  }

  /**
   * The move that lost the game, or else its first blunder.
   * @param {NotedGame} game
   */
  keyMove(game) {
    return game.losingMove ?? game.blunders.at(0) ?? super.keyMove(game);
  }

  chartTitle() {
    return this.review.carried ? say("Bits by game", "Биты по партиям") : super.chartTitle();
  }

  /** @param {NotedGame} game */
  barOf(game) {
    return this.review.carried ? bitsCarried(game) : super.barOf(game);
  }

  goal() {
    const { fullMarks } = this.review;
    // On a small board the goal would flatten every bar.
    const isNear = this.games.some((game) => this.barOf(game) > fullMarks / 4);
    return this.#chartsScore && isNear ? fullMarks : undefined;
  }

  /** Whether the bars are bits that earn points. One's own message gets no mark. */
  get #chartsScore() {
    return this.review.carried !== null && this.review.state !== "hidden";
  }

  chartKey() {
    const key = super.chartKey();
    if (this.#chartsScore) {
      const mean = plainFigure(this.review.fullMarks);
      const where = this.goal()
        ? say("the dashed line", "это пунктир")
        : say("far above this chart", "это намного выше графика");
      key.push(
        say(
          `Full marks need a mean of ${mean}, ${where}.`,
          `Для полного балла нужно в среднем ${mean} — ${where}.`,
        ),
      );
    }
    if (this.dotted.size > 0) {
      key.push(say("A ● marks a blunder that went unpunished.", "● — безнаказанный зевок."));
    }
    return key;
  }

  /** @param {NotedGame} game */
  gameFacts(game) {
    const [facts, { length }] = [super.gameFacts(game), game.blunders];
    if (this.review.carried) facts.unshift(`${figure(this.barOf(game), 1)} ${say("bits", "бита")}`);
    if (length > 0) {
      facts.push(counted(length, "blunder", ["зевок", "зевка", "зевков"]));
    }
    return facts;
  }
}

/** Any more safe moves are left to the board. */
const MOST_NAMED_MOVES = 4;

/** @param {number | undefined} losingMove */
function explainLoss(losingMove) {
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
 * @param {Turn} turn
 * @param {Review} review
 * @returns {Remark}
 */
function explainBlunder({ game, move, next = POISON, safe = [] }, review) {
  const hasLost = move === game.losingMove;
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
 * @param {Turn} turn
 * @param {Review} review
 */
function explainSpy({ safe, unsafe, choice, offers }, review) {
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
 * @param {Turn} turn
 * @param {Cell} cell
 */
function describeSafety({ unsafe }, cell) {
  if (!unsafe?.length) return undefined;
  return hasCell(unsafe, cell)
    ? say("unsafe: the bot could then force a win", "опасно: бот сможет выиграть наверняка")
    : say("safe", "безопасно");
}

/**
 * @param {Turn} turn
 * @param {Review} review
 * @param {Cell} cell
 */
function describeChance({ heights, offers, unsafe }, { heat, carried }, cell) {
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
