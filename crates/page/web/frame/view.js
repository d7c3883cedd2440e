// Small steps on the document, and the one view at a time that it shows. Others' text only ever
// enters it as text, and what a view listens to, such as its keys, ends with that view.

import { languageSwitch, nameTab, say } from "./language.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = find(id, Element);
  // Screen readers would repeat a live region that is written again.
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets sentences, in which backquotes mark code. They are hidden while there are none.
 * @param {string} id
 * @param {string} text
 */
export function setProse(id, text) {
  const element = find(id, Element);
  const pieces = text.split(/`([^`]*)`/);
  // Screen readers would repeat a live region that is written again.
  if (element.textContent !== pieces.join("")) {
    element.replaceChildren(...pieces.map((it, at) => (at % 2 ? htmlElement("code", {}, it) : it)));
  }
  setShown(id, text !== "");
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
export function setShown(id, shown) {
  find(id, Element).toggleAttribute("hidden", !shown);
}

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @param {Element | string} target An element, or its id.
 * @param {Attributes} attributes
 */
export function setAttributes(target, attributes) {
  const element = typeof target === "string" ? find(target, Element) : target;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * @param {string} id
 * @param {string} outline
 */
export function setPath(id, outline) {
  setAttributes(id, { d: outline });
}

/** @typedef {[label: string, value: string, unit?: string]} Figure */

/**
 * @param {string} id A description list.
 * @param {Figure[]} figures
 */
export function setFigures(id, figures) {
  const groups = figures.map(([label, value, unit = ""]) => {
    const amount = htmlElement("dd", {}, value, htmlElement("small", { class: "hint" }, unit));
    return htmlElement("div", {}, htmlElement("dt", {}, label), amount);
  });
  find(id, HTMLDListElement).replaceChildren(...groups);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function htmlElement(tag, attributes, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 */
export function svgElement(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.textContent = text;
  return element;
}

/**
 * An outline for {@link setPath}.
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function rectangle(left, top, width = 1, height = 1) {
  return `M${left} ${top}h${width}v${height}h${-width}z`;
}

/**
 * After a click with the mouse the button gives up the focus, so that Space and Enter go on meaning
 * what the list of keys says.
 * @param {string} id
 * @param {(event: MouseEvent) => void} action
 */
export function onClick(id, action) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", (event) => {
    if (event.detail > 0) button.blur();
    action(event);
  });
}

/**
 * Dims a button whose action would do nothing. Unlike `disabled`, this keeps the keyboard's focus.
 * @param {string} id
 * @param {boolean} available
 */
export function setAvailable(id, available) {
  setAttributes(id, { "aria-disabled": !available });
}

/** @type {Map<string, boolean>} How the reader has set this view's switches. */
const switches = new Map();

/**
 * A switch is a button that stays pressed. `action` follows each change.
 * @param {string} id
 * @param {() => void} action
 */
export function onSwitch(id, action) {
  onClick(id, () => {
    setAttributes(id, { "aria-pressed": !isOn(id) });
    switches.set(id, isOn(id));
    action();
  });
}

/** @param {string} id A switch. */
export function isOn(id) {
  return find(id, HTMLButtonElement).getAttribute("aria-pressed") === "true";
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  htmlElement("a", { href, download: name }).click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A text in a template, with its translation: `[[Lost|Проиграно]]`. It may hold markup. */
const TEMPLATE_TEXT = /\[\[(.*?)\s*\|(.*?)\]\]/gs;

let currentView = new AbortController();

/**
 * Replaces the view. Each `<template>` whose `data-view` has this name is copied, in the
 * document's order, to the end of the element that its `data-into` names. A button's `data-key`
 * presses it while it is shown.
 * @param {"home" | "replay" | "play"} name
 * @param {() => void} bind Brings the copies to life. A switch of language shows the view afresh,
 * so it may be called again.
 */
export function showView(name, bind) {
  document.body.dataset.view = name;
  currentView.abort();
  currentView = new AbortController();
  switches.clear();
  find("main", HTMLElement).replaceChildren();
  for (const template of document.querySelectorAll(`template[data-view~="${name}"]`)) {
    /* eslint-disable no-restricted-properties -- The templates hold only our own text. */
    const html = template.innerHTML.replace(TEMPLATE_TEXT, (_, en, ru) => say(en, ru));
    find(template.getAttribute("data-into") ?? "", Element).insertAdjacentHTML("beforeend", html);
    /* eslint-enable no-restricted-properties */
  }
  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.key) onKeys({ [button.dataset.key]: () => button.hidden || button.click() });
  }
  setShown("main", true);
  bind();
  nameTab();
  scrollTo(0, 0);
  listen(languageSwitch, "change", () => keepSettings(() => showView(name, bind)));
}

/** @param {() => void} redraw Draws the same controls anew. */
function keepSettings(redraw) {
  const [chosen, lists] = [[...switches], document.querySelectorAll("select")];
  redraw();
  for (const { id, value } of lists) find(id, HTMLSelectElement).value = value;
  for (const [id, on] of chosen) {
    setAttributes(id, { "aria-pressed": !on });
    find(id, HTMLButtonElement).click();
  }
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
 * @param {(data: any) => unknown} start Gets the data that was written into the page.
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
