// The site's own cards: those of its first screen, and the message above a replay.

import { counted, figure, say } from "../frame/language.js";
import {
  download,
  find,
  htmlElement,
  onClick,
  onLeaving,
  setProse,
  setShown,
  setText,
} from "../frame/view.js";
import { Match } from "../play/match.js";

/** @import { Opened, Site } from "./site.js" */

/** A field with a longer text takes seconds to lay out. */
const LONGEST_KEPT_TEXT = 20_000;

/** @type {Map<string, string>} What was typed into each field outlives the view. */
const typed = new Map();

/** @param {Site} site */
export function bindHome(site) {
  keepFields();
  onClick("example", () => site.hide(new File([exampleLetter()], "letter.txt")));
  onSubmit("hide-form", () => site.hide(new File([valueOf("secret")], "message.txt")));
  onChoice("hide-file", ([file]) => site.hide(file));
  onSubmit("paste-form", () => site.open([new File([valueOf("pasted")], "pasted.log")]));
  onChoice("log-files", (files) => site.open(files));
  const board = () => ({ n: +valueOf("n"), k: `${+valueOf("k")}` });
  onSubmit("play-form", () => (location.hash = matchAddress(board())));

  const { file, log, side } = site.jobs.limits;
  find("n", HTMLInputElement).max = String(side);
  find("k", HTMLInputElement).max = String(side ** 2);
  setText("title", say("a game with a secret meaning", "игра с тайным смыслом"));
  setText("file-limit", figure(file));
  setText("log-limit", figure(log / 1e6));
  listKept(site);
}

/** @param {{n: number, k: string}} board */
export function matchAddress({ n, k }) {
  return `#play&n=${n}&k=${k}`;
}

/**
 * Leads back to all that the tab still holds.
 * @param {Site} site
 */
function listKept(site) {
  /** @type {(name: string, games: number, isUnsaved: boolean, show: () => void) => HTMLElement} */
  const item = (name, games, isUnsaved, show) => {
    const count = counted(games, "game", ["партия", "партии", "партий"]);
    const button = htmlElement("button", {}, `${name}: ${count}`);
    button.addEventListener("click", show);
    const note = htmlElement("b", {}, isUnsaved ? say("not saved", "не сохранено") : "");
    return htmlElement("li", { class: "row" }, button, note);
  };
  const logs = site.logs.map((it) =>
    item(it.log.name, it.coach.log.tally.games, it.isUnsaved, () => site.show(it)),
  );
  const matches = Match.all
    .filter((match) => match.game > 1 || match.moves.length > 0)
    .map((match) => {
      const name = `${say("Against the bot", "Против бота")}, n = ${match.n}, k = ${match.k}`;
      const games = match.finishedGames.length + (!match.loser && match.moves.length > 0 ? 1 : 0);
      return item(name, games, match.isAtRisk, () => (location.hash = matchAddress(match)));
    });
  find("kept-list", HTMLUListElement).append(...logs, ...matches);
  setShown("kept", logs.length + matches.length > 0);
}

function keepFields() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll("textarea, input[type=number]");
  for (const field of fields) {
    field.value = typed.get(field.id) ?? field.value;
    onLeaving(() => {
      const isRedrawn = document.body.dataset.view === "home";
      typed.set(field.id, isRedrawn || field.value.length <= LONGEST_KEPT_TEXT ? field.value : "");
    });
  }
}

/** @param {string} id */
function valueOf(id) {
  return /** @type {HTMLInputElement} */ (find(id, HTMLElement)).value;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onSubmit(id, action) {
  find(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * @param {string} id A hidden file field, which the button `choose-ID` opens.
 * @param {(files: File[]) => void} action
 */
function onChoice(id, action) {
  const field = find(id, HTMLInputElement);
  onClick(`choose-${id}`, () => field.click());
  field.addEventListener("change", () => {
    const files = [...(field.files ?? [])];
    // Choosing the same file again must count as a change.
    field.value = "";
    if (files.length > 0) action(files);
  });
}

/** Long enough for several games. */
function exampleLetter() {
  return say(
    "Dear Centre, all is well. Every evening I sit by the café window and play Chomp against a bot, in full view of the street. People stop to watch, and see only a quiet man who always wins. Nobody has noticed that my moves spell this letter: each game carries about a hundred characters, and you need nothing but the list of moves to read them. The bot suspects nothing either, though it has yet to win a game. The meeting is on Thursday at noon, under the station clock. Bring chocolate, but leave the bottom left square alone. Yours, the Spy.",
    "Центру. Всё в порядке. Каждый вечер я сижу у окна в кафе и у всех на виду играю с ботом в «Щёлк». Никто не замечает, что мои ходы складываются в это письмо: чтобы его прочесть, нужен только их список. Встреча в четверг, в полдень, под вокзальными часами. Левый нижний угол не закрашивайте. Ваш шпион.",
  );
}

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
