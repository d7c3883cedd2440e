// English or Russian: the browser's choice, until the reader makes another. Texts, numbers and moves
// are printed in the current one.

/** @typedef {{en: string, ru: string}} Words As chomp-text's `Words`. */

const LANGUAGE_KEY = "chomp language";

/** Tells of each switch by the event `change`. */
export const languageSwitch = new EventTarget();

/**
 * Every text of a view comes through here, beside its translation.
 * @param {string} english
 * @param {string} russian
 */
export function say(english, russian) {
  return document.documentElement.lang === "ru" ? russian : english;
}

/** @param {Words} words */
export function sayWords({ en, ru }) {
  return say(en, ru);
}

const RUSSIAN_PLURALS = new Intl.PluralRules("ru");

/** @param {number} value */
export function figure(value, decimals = 0) {
  return value.toLocaleString(say("en", "ru"), {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/**
 * With the decimals that the value has, and no groups of digits.
 * @param {number} value
 */
export function plainFigure(value) {
  return String(value).replace(".", say(".", ","));
}

/**
 * A count with its noun.
 * @param {number} count
 * @param {string} noun In English, where its plural takes an s.
 * @param {[one: string, few: string, many: string]} forms In Russian, as after 1, 2 and 5.
 */
export function counted(count, noun, [one, few, many]) {
  const plural = RUSSIAN_PLURALS.select(count);
  const russian = plural === "one" ? one : plural === "few" ? few : many;
  return `${figure(count)} ${say(count === 1 ? noun : `${noun}s`, russian)}`;
}

/**
 * Whole per cents from 10%, tenths from 0.1%, and hundredths below.
 * @param {number} share From 0 to 1.
 */
export function percent(share) {
  if (share < 1e-4) return `< ${plainFigure(0.01)}%`;
  const decimals = share >= 0.1 ? 0 : share >= 0.001 ? 1 : 2;
  return `${plainFigure(Number((100 * share).toFixed(decimals)))}%`;
}

/** @param {{x: number, y: number}} cell */
export function cellName({ x, y }) {
  return `(${x}, ${y})`;
}

/** @param {string} clause */
export function sentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
}

export function nameTab() {
  const heading = document.querySelector("h1");
  if (heading) document.title = heading.innerText.trim().replace(" ", " · ");
}

// From disk, Firefox gives each file a storage of its own but lets all files share cookies, and
// Chromium does the opposite. So the choice is kept in both.

/** @param {string} code */
function rememberLanguage(code) {
  try {
    if (location.protocol === "file:") {
      document.cookie = `chomp-language=${code}; path=/; max-age=31536000; samesite=strict`;
    }
    localStorage.setItem(LANGUAGE_KEY, code);
  } catch {
    // The browser blocks both, so the choice lasts until the page is left.
  }
}

function rememberedLanguage() {
  try {
    return /chomp-language=(\w+)/.exec(document.cookie)?.[1] ?? localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null;
  }
}

/** @param {(string | null)[]} wishes Language tags, of which the first that we speak wins. */
function speak(...wishes) {
  const codes = wishes.map((tag) => tag?.split("-")[0]);
  const code = codes.find((it) => it === "en" || it === "ru");
  if (code && code !== document.documentElement.lang) {
    document.documentElement.lang = code;
    languageSwitch.dispatchEvent(new Event("change"));
  }
  nameTab();
}

speak(rememberedLanguage(), ...navigator.languages);
// Back restores a page as it was left, without running its script again.
addEventListener("pageshow", () => speak(rememberedLanguage()));
document.addEventListener("click", ({ target, detail }) => {
  if (!(target instanceof Element) || !target.closest("#language")) return;
  const code = say("ru", "en");
  rememberLanguage(code);
  speak(code);
  // The button may have been drawn anew. As with the others, only the keyboard stays on it.
  document.getElementById("language")?.[detail > 0 ? "blur" : "focus"]();
});
