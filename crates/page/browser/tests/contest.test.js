// The standings that `chomp-judge contest` writes.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../support.js";
import { desk, fitsItsWidth, latinWords, press, text, visit } from "./visit.js";

test("the standings lead to an entry and its replay, in the chosen language", async (t) => {
  mkdirSync(desk.path("class"));
  copyFileSync(join(ROOT, "examples/simple.py"), desk.path("class/Аня & Ко.py"));
  desk.judge([
    "contest",
    "class",
    "--out",
    "results",
    "--tests",
    "2",
    "--m",
    "2000",
    "--seed",
    "1",
  ]);
  const page = await visit(t, "results/index.html", { viewport: { width: 360, height: 640 } });
  assert.match(await page.locator("tbody").innerText(), /Аня & Ко.*\d\.\d/s);
  await press(page, "RU");
  assert.match(await page.locator("tbody").innerText(), /Аня & Ко.*\d,\d/s);
  assert.deepEqual(await latinWords(page), []);
  assert.ok(await fitsItsWidth(page));

  await page.getByRole("link", { name: "Аня & Ко" }).click();
  const replay = page.locator('a[href$="replay.html"]');
  await replay.waitFor();
  await page.waitForLoadState();
  assert.deepEqual(await latinWords(page), []);
  await replay.click();
  await page.locator("#board").waitFor();
  assert.match(await text(page, "place"), /^Партия/);
});
