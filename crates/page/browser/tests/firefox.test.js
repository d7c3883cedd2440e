// What differs in Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { Desk, SITE, launchFirefox, settle } from "../support.js";
import { carelessLog } from "./cells.js";

const desk = new Desk();
desk.replay("careless", carelessLog(7, 8, 150, 10));
const browser = await launchFirefox();
after(() => browser.close());

async function visit(t, name) {
  const page = await browser.newPage();
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  t.after(() => assert.deepEqual(noise, []));
  await page.setViewport({ width: 1366, height: 640 });
  await page.goto(name === SITE ? SITE : desk.url(name));
  await page.waitForSelector("main", { visible: true });
  await page.evaluate(settle);
  return page;
}

function shows(page, id, words) {
  const has = (id, words) => document.getElementById(id)?.textContent.includes(words);
  return page.waitForFunction(has, {}, id, words);
}

test("Firefox replays a log", async (t) => {
  const page = await visit(t, "careless.html");
  await page.waitForSelector("#chart-values text");
  await page.keyboard.press("h");
  assert.ok(await page.$eval("#heat", (heat) => heat.getBoundingClientRect().width > 400));
  await page.keyboard.press("l");
  await shows(page, "headline", "The losing move");
  const lowest = await page.$eval(".stage", (stage) => stage.getBoundingClientRect().bottom);
  assert.ok(lowest > 600 && lowest <= 640, `${lowest}`);
});

test("Firefox plays a game, and keeps it over a reload", async (t) => {
  desk.judge(["play", "--n", "5", "--k", "1", "-o", "play.html"]);
  const page = await visit(t, "play.html");
  await page.click("#painted");
  await shows(page, "place", "move 3");
  await page.reload();
  await shows(page, "moves", "You (3, 3)Bot");
});

test("Firefox loads the site from disk, and runs its example in a worker", async (t) => {
  const page = await visit(t, SITE);
  await page.click("#example");
  await page.waitForSelector("#message-text", { timeout: 120_000 });
  await shows(page, "message-text", "Yours, the Spy.");
});

test("from disk, the language holds from one file to another, and on the way back", async (t) => {
  desk.replay("other", carelessLog(5, 8, 10, 1));
  const page = await visit(t, "careless.html");
  await page.evaluate(() => localStorage.setItem("probe", "shared"));
  await page.click("#language");
  await page.goto(desk.url("other.html"));
  await shows(page, "place", "Партия 1");
  const probe = await page.evaluate(() => localStorage.getItem("probe"));
  assert.equal(probe, null, "as for any user, each file has a storage of its own");
  await page.click("#language");
  await page.evaluate(() => history.back());
  await shows(page, "title", "careless.log");
  await shows(page, "place", "Game 1");
});

test("Firefox prints a replay's words and figures", async (t) => {
  const page = await visit(t, "careless.html");
  desk.write("printed.pdf", await page.pdf({ format: "A4" }));
  const printed = execFileSync("pdftotext", [desk.path("printed.pdf"), "-"]).toString();
  for (const words of ["Game 1, move 1", "Blunders", "Where the bits go"]) {
    assert.ok(printed.includes(words), words);
  }
  assert.doesNotMatch(printed, /Next loss|How it works/);
});
