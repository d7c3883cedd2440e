// The card above a replay on the site: the message that the games carry, and saving.

import { download, onClick, setProse, setShown, setText } from "../frame/dom.js";
import { say } from "../frame/language.js";
import { counted, figure } from "../frame/wording.js";
import { Match } from "../play/match.js";

/** @import { Opened } from "./site.js" */

/** A longer text would be slow to lay out, so its rest is only saved. */
const MOST_SHOWN_CHARACTERS = 20_000;

/** @param {Opened} opened */
export function showMessage(opened) {
  const { log, origin, message, file } = opened;
  const text = message ? readableText(file, message.isWhole) : undefined;
  setShown("message", message !== null || origin !== "file");
  setShown("save-message", message !== null);
  setShown("save-log", origin !== "file");
  setShown("message-text", text !== undefined);
  setText("message-title", titleOfMessage(message, file.length));
  setText("message-note", message ? noteOnMessage(message.isWhole, text !== undefined) : "");

  const characters = [...(text ?? "")];
  const [shown, all] = [figure(MOST_SHOWN_CHARACTERS), figure(characters.length)];
  const cut = say(
    `Only the first ${shown} of ${all} characters are shown. Save the message to read the rest.`,
    `Показаны только первые ${shown} символов из ${all}. Сохраните сообщение, чтобы прочесть остальное.`,
  );
  setText("message-text", characters.slice(0, MOST_SHOWN_CHARACTERS).join(""));
  setProse("message-cut", characters.length > MOST_SHOWN_CHARACTERS ? cut : "");

  onClick("save-log", () => {
    if (origin instanceof Match) origin.save();
    else download(log.name, log);
    opened.isUnsaved = false;
  });
  const name = `${message?.isWhole ? "message" : "message-start"}.${text ? "txt" : "bin"}`;
  onClick("save-message", () => download(name, file));
}

/**
 * @param {Opened["message"]} message
 * @param {number} bytes
 */
function titleOfMessage(message, bytes) {
  if (!message) return say("These games carry no message", "Эти партии не несут сообщения");
  const size = message.isBytes
    ? counted(bytes, "byte", ["байт", "байта", "байт"])
    : counted(message.bits, "bit", ["бит", "бита", "бит"]);
  return message.isWhole
    ? say(`The message: ${size}`, `Сообщение: ${size}`)
    : say(`The message’s start: ${size}`, `Начало сообщения: ${size}`);
}

/**
 * @param {boolean} isWhole
 * @param {boolean} isText
 */
function noteOnMessage(isWhole, isText) {
  const source = isWhole
    ? say(
        "Read back from the moves alone. It is hidden, not encrypted: anyone with the log can read it.",
        "Прочитано по одним лишь ходам. Оно спрятано, но не зашифровано: его прочтёт любой, у кого есть лог.",
      )
    : say(
        "It is unchecked: damage can show late, so its end may be noise.",
        "Оно не проверено: повреждение бывает заметно не сразу, так что в конце может быть мусор.",
      );
  return isText ? source : `${say("It is not text.", "Это не текст.")} ${source}`;
}

/**
 * @param {Uint8Array} bytes
 * @param {boolean} isWhole Otherwise they may end within a character.
 */
function readableText(bytes, isWhole) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: !isWhole });
    return /[^\P{Cc}\t\r\n]/u.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}
