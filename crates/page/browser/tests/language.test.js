// English and Russian, on the written pages.

import assert from "node:assert/strict";
import { test } from "node:test";

import { carelessLog } from "./cells.js";
import { desk, figures, latinWords, press, text, type, visit } from "./visit.js";

const RUSSIAN = { locale: "ru-RU" };
desk.hideAndReplay("ours", 213);
desk.replay("careless", carelessLog(7, 8, 150, 10));

test("the page follows the browser, and the switch keeps the place and outlives a reload", async (t) => {
  const page = await visit(t, "ours.html#game=2&move=4", RUSSIAN);
  assert.match(await text(page, "place"), /^Партия 2, ход 4 из/);
  assert.match(await text(page, "params"), /1\s704\sбита$/);
  assert.match((await figures(page, "summary"))["Битов на партию"], /^\d+,\d$/);
  await type(page, "ArrowRight");
  await press(page, "EN");
  assert.doesNotMatch(await page.locator("main").innerText(), /[а-я]/i);
  assert.match(await text(page, "place"), /^Game 2, move 5 of/);
  assert.equal(await page.title(), "Chomp · ours.log");
  await page.reload();
  await page.getByRole("button", { name: "How it works" }).waitFor();
});

test("the switch keeps the speed, the zoom and the heat map", async (t) => {
  const page = await visit(t, "careless.html");
  await type(page, "+", "z", "h");
  await press(page, "RU");
  await press(page, "EN");
  assert.equal(await page.locator("#speed").inputValue(), "10");
  assert.equal(await page.locator("#zoom").getAttribute("aria-pressed"), "false");
  assert.ok(await page.locator("#scale").isVisible());
});

test("the language holds when Back returns to a page that was left in the other", async (t) => {
  const page = await visit(t, "ours.html");
  await page.goto(desk.url("careless.html"));
  await press(page, "RU");
  await page.goBack();
  await page.locator("#place").getByText("Партия 1").waitFor();
});

test("the keyboard stays on the switch", async (t) => {
  const page = await visit(t, "ours.html");
  await page.locator("#language").focus();
  for (const place of [/^Партия/, /^Game/]) {
    await type(page, "Enter");
    assert.match(await text(page, "place"), place);
  }
});

test("another language gets English", async (t) => {
  const page = await visit(t, "ours.html", { locale: "de-DE" });
  assert.equal(await text(page, "chart-title"), "Bits by game");
});

test("a Russian page has no English, and speaks in the statement's terms", async (t) => {
  desk.judge(["play", "--n", "5", "-o", "play.html"]);
  desk.replay("odd", "2\n64 99 500\n1\n1 1\n");
  desk.replay("cut", "2\n4 2 8\n1\n4 4\n");
  for (const [name, keys] of [
    ["ours", ["ArrowRight", "c", "ArrowLeft", "Escape", "End", "ArrowLeft", "ArrowLeft", "?"]],
    ["careless", ["b", "c", "Escape", "l", "End"]],
    ["odd", []],
    ["cut", []],
    ["play", ["Shift+ArrowLeft", "Shift+ArrowDown", "Enter", "?"]],
  ]) {
    const page = await visit(t, `${name}.html`);
    await press(page, "RU");
    for (const key of ["Shift", ...keys]) {
      await type(page, key);
      assert.deepEqual(await latinWords(page), [], `${name} after ${key}`);
      assert.doesNotMatch(
        await page.locator("main").innerText(),
        /(^|\s)яд|взя[лт]|бер[её]т|берущ|`/i,
      );
    }
  }
});

test("Russian nouns follow their numbers", async (t) => {
  const page = await visit(t, "ours.html", RUSSIAN);
  await type(page, "c", ...Array(4).fill("Shift+ArrowRight"), ...Array(4).fill("Shift+ArrowUp"));
  const said = [];
  for (const key of ["Shift", "ArrowLeft", "Shift+ArrowLeft", "ArrowRight", "Shift+ArrowLeft"]) {
    await type(page, key);
    said.push((await text(page, "readout")).match(/закрашивает (\d+ \S+)/)[1]);
  }
  assert.deepEqual(said, ["1 клетку", "2 клетки", "12 клеток", "11 клеток", "21 клетку"]);
});
