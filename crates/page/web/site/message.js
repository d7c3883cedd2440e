// The card above a replay on the site: the message that the games carry, and saving.

import { download, onClick, setShown, setText } from "../frame/dom.js";
import { say, sayWords } from "../frame/language.js";
import { inEachLanguage } from "../frame/view.js";
import { counted, declined } from "../frame/wording.js";

/** @import { Opened } from "./site.js" */

/** The rest of a longer text is only saved. */
const MOST_SHOWN_CHARACTERS = 20_000;

/** @param {Opened} opened */
export function showMessage({ log, isMadeHere, message, file, ignoredFault }) {
  const text = message ? readableText(file, message.isWhole) : undefined;
  setShown("message", message !== null || isMadeHere);
  setShown("save-message", message !== null);
  setShown("save-log", isMadeHere);
  setShown("message-text", text !== undefined);
  const isLong = text !== undefined && text.length > MOST_SHOWN_CHARACTERS;
  setText("message-text", `${text?.slice(0, MOST_SHOWN_CHARACTERS) ?? ""}${isLong ? "…" : ""}`);
  onClick("save-log", () => download(log.name, log));
  const name = `${message?.isWhole ? "message" : "message-start"}.${text ? "txt" : "bin"}`;
  onClick("save-message", () => download(name, file));

  inEachLanguage(() => {
    setText("message-title", titleOfMessage(message, file.length));
    setText("message-note", message ? noteOnMessage(message.isWhole, text !== undefined) : "");
    setShown("ignored-fault", ignoredFault !== null);
    if (!ignoredFault) return;
    const ignored = say("The fault file is ignored", "Файл сбоя не учтён");
    setText("ignored-fault", `${ignored}: ${sayWords(ignoredFault)}.`);
  });
}

/**
 * @param {Opened["message"]} message
 * @param {number} bytes
 */
function titleOfMessage(message, bytes) {
  if (!message) return say("These games carry no message", "Эти партии не несут сообщения");
  const size = message.isBytes
    ? say(counted(bytes, "byte"), declined(bytes, "байт", "байта", "байт"))
    : say(counted(message.bits, "bit"), declined(message.bits, "бит", "бита", "бит"));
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
