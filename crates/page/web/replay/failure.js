// Why a log earns nothing: a fault, damage, or games that cannot hold the message.

import { cellName, say, sayWords, sentence } from "../frame/language.js";
import { setProse, setShown, setText } from "../frame/view.js";

/** @import { Remark } from "../board/board.js" */
/** @import { Fault, Log, Moment } from "./log.js" */

/** @typedef {{title: string, cause: string, reason: string}} Failure */

/** A terminal's commands for colours and the like, raw or as the judge spells them out. */
// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /(?:\x1b|\\u\{1b\}|\\x1b)(?:\[[0-9;:?]*[A-Za-z]|\(B)/g;

/**
 * @param {Log} log
 * @returns {Failure | undefined}
 */
export function failureOf(log) {
  const { fault, shortfall, damage, unfinishedGame } = log;
  if (damage) {
    return {
      title: say("The log is damaged", "Лог повреждён"),
      cause: sentence(sayWords(damage)),
      reason: say("the log is damaged", "лог повреждён"),
    };
  }
  if (fault) return failureOfRun(fault, log);
  if (unfinishedGame) {
    return {
      title: say(
        `The log stops in game ${unfinishedGame}`,
        `Лог обрывается в партии ${unfinishedGame}`,
      ),
      cause: say(
        "No fault file came with it, so the cause is unknown.",
        "Файла с описанием сбоя при нём нет, поэтому причина неизвестна.",
      ),
      reason: say("the log is cut short", "лог оборван"),
    };
  }
  if (!shortfall) return undefined;
  return {
    title: say("These games cannot hold the message", "Эти партии не вмещают сообщение"),
    cause: sentence(sayWords(shortfall)),
    reason: say(
      "no receiver could get the message from these games",
      "по этим партиям сообщение восстановить невозможно",
    ),
  };
}

/**
 * @param {Fault} fault
 * @param {Log} log
 * @returns {Failure}
 */
function failureOfRun(fault, { verdictName, shortfall }) {
  const { verdict, run, cause } = fault;
  if (run === 0) {
    const reason = say("a fault is recorded", "записан сбой");
    return { title: say("This test failed", "Тест не пройден"), cause, reason };
  }
  const code = verdict === "Stopped" ? "" : ` (${verdict})`;
  const name = verdictName ? sayWords(verdictName) + code : verdict;
  const more = shortfall ? ` ${sentence(sayWords(shortfall))}` : "";
  return {
    title: titleOf(fault),
    cause: sentence(`${name}: ${cause}`) + more,
    reason:
      verdict === "Stopped"
        ? say("the test was not finished", "тест не был закончен")
        : say(`the test failed in run ${run}`, `${inRun(run)} произошёл сбой`),
  };
}

/** @param {Fault} fault */
function titleOf({ verdict, run, game, move }) {
  const place = game ? say(` at game ${game}, move ${move}`, `: партия ${game}, ход ${move}`) : "";
  if (verdict === "Stopped") {
    return say(
      `The judge stopped run ${run}${place}`,
      `Жюри остановило ${run === 1 ? "первый" : "второй"} запуск${place}`,
    );
  }
  if (run === 2 && verdict === "WA") return say("The message did not arrive", "Сообщение не дошло");
  const when = place || (run === 1 ? say(" after its final 0", " после завершающего 0") : "");
  return say(`Run ${run} failed${when}`, `Сбой ${inRun(run)}${when}`);
}

/** @param {number} run */
function inRun(run) {
  return run === 1 ? "в первом запуске" : "во втором запуске";
}

/** @param {Log} log */
export function showFailure(log) {
  const [failure, { fault, unfinishedGame, stderrFile }] = [failureOf(log), log];
  if (!failure) return;
  setShown("fault", true);
  setText("fault-title", failure.title);
  setProse("fault-cause", plainText(failure.cause));
  setShown("go-to-fault", Boolean(fault ?? unfinishedGame));
  setShown("stderr", Boolean(fault?.stderr.length));
  setText("stderr-lines", plainText(fault?.stderr.join("\n") ?? ""));
  setShown("stderr-error", Boolean(fault?.error?.length));
  setText("stderr-error", plainText(fault?.error?.join("\n") ?? ""));
  setShown("stderr-kept", Boolean(stderrFile));
  const kept = say(
    `chomp-judge run --out keeps the rest beside the log, in ${stderrFile}.`,
    `Остальное chomp-judge run --out сохраняет рядом с логом, в ${stderrFile}.`,
  );
  setText("stderr-kept", kept);
}

/** @param {string} output */
function plainText(output) {
  return output.replace(TERMINAL_CODES, "");
}

/**
 * The remark at the last moment of a log that failed.
 * @param {Moment} moment
 * @param {Log} log
 * @returns {Remark}
 */
export function explainStop({ side, refused }, { fault, shortfall }) {
  /** @type {(headline: string, detail: string) => Remark} */
  const stop = (headline, detail) => ({ tone: "fault", headline, detail: plainText(detail) });
  const turn = say(`It was the ${side}’s turn.`, `Был ход ${side === "spy" ? "шпиона" : "бота"}.`);
  const ending = say("The games end here", "Здесь партии кончаются");
  if (!fault) return stop(say("The log stops here", "Здесь лог обрывается"), turn);
  if (fault.run === 0) return stop(ending, say("Their test failed.", "Тест не пройден."));
  if (fault.verdict === "Stopped") {
    return stop(say("The judge stopped here", "Здесь жюри остановилось"), sentence(fault.cause));
  }
  if (fault.run === 2) return stop(ending, explainRun2(fault, Boolean(shortfall)));
  if (!fault.game) {
    const detail = say(
      "Every move was legal, and the spy had printed its 0. Then run 1 failed.",
      "Все ходы допустимы, и шпион вывел 0. После этого в первом запуске произошёл сбой.",
    );
    return stop(ending, detail);
  }
  const named =
    refused &&
    say(
      `The spy named ${cellName(refused)}, which was already gone.`,
      `Шпион назвал клетку ${cellName(refused)}, а она уже закрашена.`,
    );
  const headline = say("The run stops here", "Здесь запуск прервался");
  return stop(headline, named ?? `${turn} ${sentence(fault.cause)}`);
}

/**
 * @param {Fault} fault
 * @param {boolean} fallsShort Whether the moves are too few for the message.
 */
function explainRun2({ verdict }, fallsShort) {
  if (fallsShort) {
    return say(
      "They are too few to hold the message, so run 2 could not have read it.",
      "Их слишком мало, чтобы вместить сообщение, так что второй запуск и не мог его прочесть.",
    );
  }
  if (verdict !== "WA") {
    return say(
      "Every move was legal. Run 2 was given them, and failed.",
      "Все ходы допустимы. Второй запуск получил их, и в нём произошёл сбой.",
    );
  }
  return say(
    "Every move was legal, but run 2 did not print the message. The mistake may be in either run: in coding the message, or in reading it.",
    "Все ходы допустимы, но второй запуск не вывел нужного сообщения. Ошибка может быть в любом из запусков: и в кодировании, и в чтении.",
  );
}
