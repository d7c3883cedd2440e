// The page shows one view at a time. What a view listens to, such as its keys, ends with it.

import { find, setShown, setText } from "./dom.js";
import { languageSwitch, nameTab, say } from "./language.js";

/** A text in a template, with its translation: `[[Lost|Проиграно]]`. It may hold markup. */
const TEMPLATE_TEXT = /\[\[(.*?)\s*\|(.*?)\]\]/gs;

let currentView = new AbortController();

/**
 * Replaces the view. Each `<template>` whose `data-view` has this name is copied, in the
 * document's order, to the end of the element that its `data-into` names.
 * @param {"home" | "replay" | "play"} name
 * @param {() => void} bind Brings the copies to life. A switch of language shows the view afresh,
 * so it may be called again.
 */
export function showView(name, bind) {
  document.body.dataset.view = name;
  currentView.abort();
  currentView = new AbortController();
  find("main", HTMLElement).replaceChildren();
  for (const template of document.querySelectorAll(`template[data-view~="${name}"]`)) {
    /* eslint-disable no-restricted-properties -- The templates hold only our own text. */
    const html = template.innerHTML.replace(TEMPLATE_TEXT, (_, en, ru) => say(en, ru));
    find(template.getAttribute("data-into") ?? "", Element).insertAdjacentHTML("beforeend", html);
    /* eslint-enable no-restricted-properties */
  }
  setShown("main", true);
  bind();
  nameTab();
  scrollTo(0, 0);
  listen(languageSwitch, "change", () => showView(name, bind));
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: Event) => void} action
 */
export function listen(target, type, action, capture = false) {
  target.addEventListener(type, action, { signal: currentView.signal, capture });
}

/** @param {() => void} action */
export function onLeaving(action) {
  currentView.signal.addEventListener("abort", action);
}

/**
 * @param {Element} element
 * @param {() => void} action
 */
export function onResize(element, action) {
  const observer = new ResizeObserver(action);
  observer.observe(element);
  onLeaving(() => observer.disconnect());
}

/** @param {() => boolean} hasUnsaved Whether closing the tab would lose something. */
export function askBeforeClosing(hasUnsaved) {
  addEventListener("beforeunload", (event) => {
    if (!hasUnsaved()) return;
    event.preventDefault();
    // Chrome heeds nothing else before version 119.
    event.returnValue = true;
  });
}

/**
 * Starts a page, or says why it cannot start.
 * @param {(data: any) => void | Promise<void>} start Gets the data that was written into the page.
 */
export async function startPage(start) {
  try {
    await start(JSON.parse(find("data", HTMLScriptElement).text));
  } catch (error) {
    const cause = say(
      "The page is damaged, or this browser is too old for it",
      "Страница повреждена, или браузер для неё слишком стар",
    );
    setText("failure", `${cause}: ${error}`);
    setShown("failure", true);
    throw error;
  }
}

/** @typedef {Record<string, (event: KeyboardEvent) => void>} KeyActions By key, in lower case. */

/**
 * Binds keys for the whole view, or for one element while it has the focus. A focused control keeps
 * the keys that work it.
 * @param {KeyActions} actions
 * @param {HTMLElement | SVGElement} scope
 */
export function onKeys(actions, scope = document.documentElement) {
  listen(scope, "keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.defaultPrevented) return;
    const key = keyName(event);
    const fields = "#game, #message-text";
    const owners = key === " " || key === "enter" ? `a, button, select, ${fields}` : fields;
    const isTaken = event.target instanceof Element && event.target.matches(owners);
    if (isTaken || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in actions)) return;
    event.preventDefault();
    actions[key](event);
  });
}

/**
 * In a layout with no Latin letters, such as the Russian, a letter key goes by its place.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
  const isForeign = /[^ -~]/.test(key) && code.startsWith("Key");
  return (isForeign ? code.slice("Key".length) : key).toLowerCase();
}

/**
 * How far an arrow key goes.
 * @param {KeyboardEvent} event
 */
export function stride({ shiftKey }) {
  return shiftKey ? 10 : 1;
}

/**
 * Only the keyboard may focus this element, so that a click does not change what the arrows do.
 * @param {SVGElement} element
 */
export function focusByKeyboardOnly(element) {
  element.setAttribute("tabindex", "0");
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
  });
}
