// The site's first screen.

import { find, onClick, setShown, setText } from "../frame/dom.js";
import { say } from "../frame/language.js";
import { inEachLanguage, onLeaving, showView } from "../frame/view.js";
import { figure } from "../frame/wording.js";

/** @import { Site } from "./site.js" */

/** @type {Map<string, string>} What was typed into each field outlives the view. */
const typed = new Map();

/** @param {Site} site */
export function showHome(site) {
  showView("home", () => {
    keepFields();
    onClick("example", () => site.hide(new File([exampleLetter()], "letter.txt")));
    onSubmit("hide-form", () => site.hide(new File([valueOf("secret")], "message.txt")));
    onChoice("hide-file", ([file]) => site.hide(file));
    onSubmit("paste-form", () => site.open([new File([valueOf("pasted")], "pasted.log")]));
    onChoice("log-files", (files) => site.open(files));
    onSubmit("play-form", () => (location.hash = `play&n=${+valueOf("n")}&k=${+valueOf("k")}`));

    const { file, log, side } = site.jobs.limits;
    find("n", HTMLInputElement).max = String(side);
    find("k", HTMLInputElement).max = String(side ** 2);
    inEachLanguage(() => {
      setText("title", say("a game with a secret meaning", "игра с тайным смыслом"));
      setText("file-limit", figure(file));
      setText("log-limit", figure(log / 1e6));
      setShown("problem", site.problem !== undefined);
      setText("problem", site.problem?.explain() ?? "");
    });
  });
}

function keepFields() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll("textarea, input[type=number]");
  for (const field of fields) {
    field.value = typed.get(field.id) ?? field.value;
    onLeaving(() => typed.set(field.id, field.value));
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
    "Центру. Всё в порядке. Каждый вечер я сижу у окна в кафе и у всех на виду играю с ботом в «Щёлк». Никто не замечает, что мои ходы складываются в это письмо: чтобы его прочесть, нужен только их список. Встреча в четверг, в полдень. Возьмите шоколад, но левую нижнюю дольку не ешьте. Ваш шпион.",
  );
}
