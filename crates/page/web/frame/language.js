// English or Russian: the browser's choice, until the reader makes another.
//
// Each text stands beside its translation. A script calls `say`. In HTML, `data-ru` translates an
// element's text and `data-ru-NAME` its attribute; of longer texts, marked with `lang`, one is shown.

/** @typedef {{en: string, ru: string}} Words */

const LANGUAGE_KEY = "chomp language";
const TRANSLATED_ATTRIBUTES = ["title", "aria-label", "placeholder"];

/** Tells of each switch by the event `change`. */
export const languageSwitch = new EventTarget();

/**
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

/** Puts the document's fixed texts into the current language. */
export function translate() {
  for (const element of document.querySelectorAll("[data-ru]")) {
    element.textContent = fixedText(element, "", element.textContent);
  }
  for (const name of TRANSLATED_ATTRIBUTES) {
    for (const element of document.querySelectorAll(`[data-ru-${name}]`)) {
      element.setAttribute(name, fixedText(element, `-${name}`, element.getAttribute(name)));
    }
  }
  const heading = document.querySelector("h1");
  if (heading) document.title = heading.innerText.trim().replace(" ", " · ");
}

/**
 * @param {Element} element
 * @param {string} suffix Of its `data-` attributes.
 * @param {string | null} current In English, the first time.
 */
function fixedText(element, suffix, current) {
  const english = element.getAttribute(`data-en${suffix}`) ?? current ?? "";
  element.setAttribute(`data-en${suffix}`, english);
  return say(english, element.getAttribute(`data-ru${suffix}`) ?? "");
}

function firstLanguage() {
  let chosen = null;
  try {
    chosen = localStorage.getItem(LANGUAGE_KEY);
  } catch {
    // A browser that blocks cookies blocks the storage too.
  }
  const codes = [chosen ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  return codes.find((code) => code === "en" || code === "ru") ?? "en";
}

function switchLanguage() {
  document.documentElement.lang = say("ru", "en");
  try {
    localStorage.setItem(LANGUAGE_KEY, document.documentElement.lang);
  } catch {
    // The choice then lasts until the page is left.
  }
  languageSwitch.dispatchEvent(new Event("change"));
  translate();
}

document.documentElement.lang = firstLanguage();
translate();
document.addEventListener("click", ({ target, detail }) => {
  if (!(target instanceof HTMLElement) || target.id !== "language") return;
  if (detail > 0) target.blur();
  switchLanguage();
});
