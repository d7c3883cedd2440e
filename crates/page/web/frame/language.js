// English or Russian: the browser's choice, until the reader makes another.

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
