// The commentator who has the judge's review: chances, blunders and waste.

import { POISON, biteSize, sameCell } from "../board/cells.js";
import { say, sayWords } from "../frame/language.js";
import { counted, figure, percent, plainFigure } from "../frame/wording.js";
import { Commentator, NO_FIGURE } from "../replay/commentator.js";
import { isLost, splitIntoGames } from "../replay/log.js";
import { ByteReader, unpackTurns } from "./data.js";
import { Layers, bindMarks, showMarks } from "./marks.js";
import {
  describeChance,
  describeSafety,
  explainBlunder,
  explainLoss,
  explainSpy,
} from "./remarks.js";
import { showWaste } from "./waste.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Cell } from "../board/cells.js" */
/** @import { Figure } from "../frame/dom.js" */
/** @import { Illustrator } from "../replay/commentator.js" */
/** @import { Game, Moment } from "../replay/log.js" */
/** @import { Transport } from "../replay/transport.js" */
/** @import { Review, Turns } from "./data.js" */

export class Coach extends Commentator {
  /** @param {Review} review */
  static async unpack(review) {
    const games = splitIntoGames(review, (await ByteReader.unpack(review.moves)).remainingCells());
    return new Coach(review, games, await unpackTurns(review, games));
  }

  /**
   * @param {Review} review
   * @param {Game[]} games
   * @param {Turns} turns
   */
  constructor(review, games, turns) {
    super(review, games);
    this.review = review;
    this.turns = turns;
  }

  /** @type {(board: BoardView, transport: Transport) => Illustrator} */
  illustrate = (board, transport) => {
    const layers = new Layers(board, this.review, transport.show);
    bindMarks(this, transport);
    showWaste(this.review);
    return (moment) => {
      layers.draw(moment, transport.isRacing ? { isBlunder: false } : this.turns.at(moment));
      showMarks(moment, this.turns.ofGame(moment.game));
    };
  };

  /** @param {Moment} moment */
  remark(moment) {
    const [notes, { losingMove }] = [this.turns.at(moment), this.turns.ofGame(moment.game)];
    if (notes.isBlunder) {
      return explainBlunder(moment, notes, this.review, moment.move === losingMove);
    }
    const remark = super.remark(moment);
    const endsLostGame = !moment.next && remark.tone === "bot" && this.review.safety;
    return endsLostGame
      ? { ...remark, detail: `${remark.detail} ${explainLoss(losingMove)}` }
      : remark;
  }

  /** @param {Moment} moment */
  explainMove(moment) {
    const hasChoice = moment.side === "spy" && biteSize(moment.heights, POISON) > 1;
    return (
      (hasChoice && explainSpy(this.turns.at(moment), this.review)) || super.explainMove(moment)
    );
  }

  /**
   * @param {Moment} moment
   * @returns {Figure[]}
   */
  figures(moment) {
    const { game, move, next, allowed } = moment;
    const { safe, choice, offers } = this.turns.at(moment);
    const [taken, left, choices] = super.figures(moment);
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
      [say("Bits so far", "Битов с начала"), figure(this.turns.bitsCarried(game, move), 1)],
    ];
  }

  /**
   * @param {Moment} moment
   * @param {Cell} cell
   */
  cellFacts(moment, cell) {
    const notes = this.turns.at(moment);
    const facts = [describeSafety(notes, cell), describeChance(moment, notes, this.review, cell)];
    return [...super.cellFacts(moment, cell), ...facts.filter((fact) => fact !== undefined)];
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
   * @param {Game} game
   */
  keyMove(game) {
    const { losingMove, blunders } = this.turns.ofGame(game);
    return losingMove ?? blunders.at(0) ?? super.keyMove(game);
  }

  chartTitle() {
    return this.review.carried ? say("Bits by game", "Биты по партиям") : super.chartTitle();
  }

  /** @param {Game} game */
  barOf(game) {
    return this.review.carried ? this.turns.bitsCarried(game) : super.barOf(game);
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

  /** @param {Game} game */
  isDotted = (game) => this.turns.ofGame(game).blunders.length > 0 && !isLost(game);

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
    if (this.games.some(this.isDotted)) {
      key.push(say("A ● marks a blunder that went unpunished.", "● — безнаказанный зевок."));
    }
    return key;
  }

  /** @param {Game} game */
  gameFacts(game) {
    const [facts, { length }] = [super.gameFacts(game), this.turns.ofGame(game).blunders];
    if (this.review.carried) facts.unshift(`${figure(this.barOf(game), 1)} ${say("bits", "бита")}`);
    if (length > 0) {
      facts.push(counted(length, "blunder", ["зевок", "зевка", "зевков"]));
    }
    return facts;
  }
}
