// Opens pages, and fails the test on any error, warning or request that they cause.

import assert from "node:assert/strict";
import { after } from "node:test";

import { Desk, launchBrowser } from "../support.js";

export const desk = new Desk();
const browser = await launchBrowser();
after(() => browser.close());

export async function visit(t, address, options = {}) {
  const [name, fragment = ""] = address.split(/(?=#)/);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.stack));
  page.on("request", (request) => request.isNavigationRequest() || noise.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(noise, []);
  });
  await page.goto(desk.url(name) + fragment);
  await page.locator("main").waitFor();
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

/** The pixel in the middle of a cell. */
export async function middleOf(page, n, x, y) {
  const box = await page.locator("#painted").boundingBox();
  return [box.x + ((x - 0.5) * box.width) / n, box.y + ((n - y + 0.5) * box.height) / n];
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
