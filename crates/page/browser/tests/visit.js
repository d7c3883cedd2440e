// Opens pages, and fails the test on any error, warning or request that they cause.

import assert from "node:assert/strict";
import { after } from "node:test";

import { Desk, launchBrowser, settle } from "../support.js";

export const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

export async function visit(t, address, options = {}) {
  const [name, fragment = ""] = address.split(/(?=#)/);
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    ...options,
  });
  const noise = [];
  page.on("dialog", (dialog) => dialog.accept());
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.stack));
  page.on(
    "request",
    (request) =>
      request.isNavigationRequest() ||
      request.url().startsWith("blob:") ||
      noise.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(noise, []);
  });
  await page.goto((name.includes("://") ? name : desk.url(name)) + fragment);
  await page.locator("main").waitFor();
  await page.evaluate(settle);
  return page;
}

export function text(page, id) {
  return page.locator(`#${id}`).textContent();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** A description list, as an object. */
export async function figures(page, id) {
  const texts = (tag) => page.locator(`#${id} ${tag}`).allTextContents();
  const values = await texts("dd");
  return Object.fromEntries((await texts("dt")).map((label, at) => [label, values[at]]));
}

/** The pixel in the middle of a cell, however the board is zoomed. */
export function middleOf(page, n, x, y) {
  return page.locator("#cells").evaluate(
    (cells, point) => {
      const pixel = new DOMPoint(...point).matrixTransform(cells.getScreenCTM());
      return [pixel.x, pixel.y];
    },
    [x - 0.5, n - y + 0.5],
  );
}

/** Points at a cell, and returns what the page says of it. */
export async function readCell(page, n, x, y) {
  await page.mouse.move(...(await middleOf(page, n, x, y)));
  return text(page, "readout");
}

/** Follows a link to a position. */
export async function goTo(page, game, move) {
  await page.evaluate((fragment) => {
    const followed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = fragment;
    return followed.then(() => undefined);
  }, `game=${game}&move=${move}`);
}

export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses a key as the Russian layout reports it. */
export async function typeRussian(page, key, code) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["keyDown", "keyUp"]) {
    await session.send("Input.dispatchKeyEvent", { type, key, code });
  }
}

/** Those of the elements that this selector finds which are shown, but not wholly in the window. */
export function outOfSight(page, selector) {
  return page.locator(selector).evaluateAll((all) =>
    all
      .filter((element) => {
        const { top, left, bottom, right } = element.getBoundingClientRect();
        return Math.min(top, left) < 0 || bottom > innerHeight || right > innerWidth;
      })
      .map((element) => element.id),
  );
}

/** The cells, as sorted `x y`, on which the paths with this selector draw a square or a cross. */
export async function marked(page, n, selector) {
  const outlines = await page
    .locator(selector)
    .evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  const starts = [...outlines.join("").matchAll(/M([\d.]+) ([\d.]+)/g)];
  return starts.map(([, left, top]) => `${Math.floor(left) + 1} ${n - Math.floor(top)}`).sort();
}

export function fitsItsWidth(page) {
  return page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
}

/** Whether the page would ask before it is closed. */
export function asksBeforeClosing(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** Swipes a finger up from this pixel. */
export async function swipeUp(page, [x, y], pixels) {
  const session = await page.context().newCDPSession(page);
  const moves = [1, 2, 3, 4].map((step) => ["touchMove", [{ x, y: y - (pixels * step) / 4 }]]);
  for (const [type, touchPoints] of [["touchStart", [{ x, y }]], ...moves, ["touchEnd", []]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

/** Stops the page's clock, so that only `page.clock.runFor` moves it. */
export async function stopClock(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
}

/** The Latin words that a reader of the page, or of its labels and tooltips, would meet. */
export async function latinWords(page) {
  const texts = await page
    .locator("body")
    .evaluate((body) => [
      body.innerText,
      document.title,
      ...[...body.querySelectorAll(":not(#language *)")].flatMap((element) =>
        ["title", "aria-label", "placeholder", "aria-valuetext"].map((name) =>
          element.getAttribute(name),
        ),
      ),
    ]);
  const names =
    /chomp-[a-z -]+|[\w-]*\.[a-z][\w.]*|--\w+|\b(Excel|JSON|Python|Shift|HomeEnd|Enter|Esc|log|stderr|[A-Z]{2})\b/g;
  return (
    texts
      .join(" ")
      .replace(names, "")
      .match(/[A-Za-z]{2,}/g) ?? []
  );
}
