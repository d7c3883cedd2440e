// The keyboard.

import { listen } from "./view.js";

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
    const owners = key === " " || key === "enter" ? "a, button, select, #game" : "#game";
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
