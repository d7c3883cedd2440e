// The page shows one view at a time. What a view listens to ends with it.

import { find, setShown, setText } from "./dom.js";
import { languageSwitch, say, translate } from "./language.js";

let currentView = new AbortController();

/**
 * Replaces the view. Each `<template>` whose `data-view` has this name is copied, in the
 * document's order, to the end of the element that its `data-into` names.
 * @param {"home" | "replay" | "play"} name
 * @param {() => void} bind Brings the copies to life.
 */
export function showView(name, bind) {
  currentView.abort();
  currentView = new AbortController();
  find("main", HTMLElement).replaceChildren();
  document.body.dataset.view = name;
  for (const template of document.querySelectorAll("template")) {
    const { view = "", into = "" } = template.dataset;
    if (view.split(" ").includes(name))
      find(into, Element).append(template.content.cloneNode(true));
  }
  setShown("main", true);
  bind();
  translate();
  scrollTo(0, 0);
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

/** @param {() => void} write Called now, and after each switch of language. */
export function inEachLanguage(write) {
  write();
  listen(languageSwitch, "change", write);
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
