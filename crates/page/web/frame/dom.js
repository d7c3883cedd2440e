// Small steps on the document. Text only ever enters it as text.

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
    element.replaceChildren(...pieces.map((it, at) => (at % 2 ? htmlElement("code", it) : it)));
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

/**
 * @param {string} id
 * @param {string} outline
 */
export function setPath(id, outline) {
  find(id, SVGPathElement).setAttribute("d", outline);
}

/**
 * Gives an element a colour, by the style sheet's `data-side` rules.
 * @param {string} id
 * @param {string} side
 */
export function setSide(id, side) {
  find(id, Element).setAttribute("data-side", side);
}

/** @typedef {[label: string, value: string, unit?: string]} Figure */

/**
 * @param {string} id A description list.
 * @param {Figure[]} figures
 */
export function setFigures(id, figures) {
  const groups = figures.map(([label, value, unit = ""]) =>
    htmlElement(
      "div",
      htmlElement("dt", label),
      htmlElement("dd", value, htmlElement("small", unit)),
    ),
  );
  find(id, HTMLDListElement).replaceChildren(...groups);
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function htmlElement(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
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
  find(id, HTMLButtonElement).setAttribute("aria-disabled", String(!available));
}

/**
 * A switch is a button that stays pressed. `action` follows each change.
 * @param {string} id
 * @param {() => void} action
 */
export function onSwitch(id, action) {
  onClick(id, () => {
    setOn(id, !isOn(id));
    action();
  });
}

/** @param {string} id A switch. */
export function isOn(id) {
  return find(id, HTMLButtonElement).getAttribute("aria-pressed") === "true";
}

/**
 * @param {string} id A switch.
 * @param {boolean} on
 */
export function setOn(id, on) {
  find(id, HTMLButtonElement).setAttribute("aria-pressed", String(on));
}

/**
 * For a key that does what a button does, if the page shows that button.
 * @param {string} id
 */
export function clickButton(id) {
  const button = find(id, HTMLButtonElement);
  if (!button.hidden) button.click();
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(htmlElement("a"), { href, download: name }).click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
