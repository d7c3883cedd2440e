// The pages that `chomp-judge contest` writes: their language, on paper and on a phone.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, launchFirefox } from "../support.js";
import { desk, latinWords, press, text, visit } from "./visit.js";

const LONG_NAME = "Константинопольская Александра";
/** What is left of A4 between margins of 15 mm, in CSS pixels. */
const SHEET = { width: 680, height: 1000 };
const PHONE = { width: 390, height: 800 };

mkdirSync(desk.path("class/Аня & Ко"), { recursive: true });
mkdirSync(desk.path("class/9А Иванов"));
copyFileSync(join(ROOT, "examples/simple.py"), desk.path("class/Аня & Ко/решение.py"));
desk.write("class/Аня & Ко/черновик.py", "def");
desk.write("class/9А Иванов/sol.cpp.txt", "");
// It loses 21 games in each test, and then names a cell that is not on the board.
desk.write(`class/${LONG_NAME}.py`, 'print("1 1\\n" * 21 + "77 77", flush=True)');
desk.judge(["contest", "class", "--out", "results", "--m", "500", "--seed", "1"]);

const PAGES = ["standings.html", "index.html", "entries/Аня & Ко/index.html"].map(
  (name) => `results/${name}`,
);

/**
 * Runs in a page. Returns the words that pass the edge of their cell, their card or the window, and
 * those of a name that are broken over two lines.
 */
function spoiledWords() {
  const spoiled = [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const boxes = ["td, th", ".card", "main"].map((it) => node.parentElement.closest(it));
    const edges = boxes.map((box) => box?.getBoundingClientRect().right ?? Infinity);
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const parts = [...range.getClientRects()];
      const isCut = parts.some(({ right }) => right > Math.min(innerWidth, ...edges) + 1);
      if (isCut || (parts.length > 1 && node.parentElement.closest(".name"))) spoiled.push(word);
    }
  }
  return spoiled;
}

test("the language holds from the standings to a replay, and all the way back", async (t) => {
  const page = await visit(t, "results/index.html");
  assert.match(await page.locator("tbody").innerText(), /Аня & Ко.*\d\.\d/s);
  await page.getByRole("link", { name: "Аня & Ко" }).click();
  await page.waitForURL(/entries/);
  await press(page, "RU");
  const replay = page.getByRole("link", { name: "Посмотреть партии" });
  await replay.click();
  await page.locator("#board").waitFor();
  assert.match(await text(page, "place"), /^Партия/);
  assert.doesNotMatch(await page.locator("body").innerText(), /другой игрок/);

  await page.locator("#way-back").click();
  await replay.waitFor();
  for (let step = 0; step < 3; step++) await page.goBack();
  await page.getByRole("heading", { name: "Результаты" }).waitFor();
  assert.match(await page.locator("tbody").innerText(), /Аня & Ко.*\d,\d/s);
});

test("the Russian pages have no English but commands and file names", async (t) => {
  for (const name of PAGES) {
    const page = await visit(t, name, { locale: "ru" });
    await page.locator("pre").evaluateAll((all) => all.forEach((it) => it.remove()));
    assert.deepEqual(await latinWords(page), [], name);
  }
});

test("a cause shows what it quotes as code", async (t) => {
  const page = await visit(t, `results/entries/${LONG_NAME}/index.html`);
  assert.doesNotMatch(await page.locator("main").innerText(), /`/);
  assert.ok(await page.locator("code", { hasText: "77 77" }).first().isVisible());
});

test("OK is green, and the theme has every colour that these pages name", async (t) => {
  const page = await visit(t, PAGES[0]);
  const mark = page.locator(".verdict.OK").first();
  assert.equal(await mark.evaluate((it) => getComputedStyle(it).color), "rgb(28, 107, 58)");
  const source = desk.read(PAGES[0]);
  for (const [, name] of source.matchAll(/var\((--[\w-]+)\)/g)) {
    assert.ok(source.includes(`${name}:`), name);
  }
});

test("nothing is cut on a phone or on A4", async (t) => {
  for (const name of [...PAGES, `results/entries/${LONG_NAME}/index.html`]) {
    const page = await visit(t, name, { locale: "ru", viewport: PHONE });
    assert.deepEqual(await page.evaluate(spoiledWords), [], `${name} on a phone`);
    await page.setViewportSize(SHEET);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await page.evaluate(spoiledWords), [], `${name} on paper`);
    const firstRow = page.locator("tbody tr").first();
    assert.equal(await firstRow.locator(".verdict:visible").count(), 10);
    assert.equal(await page.getByRole("button").count(), 0);
  }
});

test("Firefox keeps the language between files, and fits ten tests on A4", async (t) => {
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const isRussianAt = (place) =>
    page.waitForFunction(
      (place) => location.pathname.endsWith(place) && document.documentElement.lang === "ru",
      { polling: 100 },
      place,
    );
  await page.setViewport(SHEET);
  await page.goto(desk.url("results/index.html"));
  await page.click("#language");
  await page.click("tbody a");
  await isRussianAt("%BE/index.html");
  await page.click('a[href^="replay.html"]');
  await isRussianAt("replay.html");
  await page.evaluate(() => history.go(-2));
  await isRussianAt("results/index.html");

  // Firefox cannot be told to lay a window out for print, so its rules are swapped in.
  await page.evaluate(() => {
    for (const { media } of document.styleSheets[0].cssRules) {
      if (media?.mediaText.includes("screen")) media.mediaText = "not all";
      if (media?.mediaText === "print") media.mediaText = "all";
    }
  });
  assert.deepEqual(await page.evaluate(spoiledWords), []);
  assert.equal(await page.$eval("thead li:last-child", (it) => it.checkVisibility()), true);
});
