import assert from "node:assert/strict";
import { test } from "node:test";

import {
  desk,
  figures,
  fitsItsWidth,
  middleOf,
  press,
  stopClock,
  text,
  type,
  typeRussian,
  visit,
} from "./visit.js";

const N = 6;
desk.judge(["play", "--n", String(N), "--k", "2", "-o", "play.html"]);

async function biteAt(page, x, y) {
  await page.getByRole("heading", { name: "Your turn" }).waitFor();
  await page.mouse.click(...(await middleOf(page, N, x, y)));
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save log")]);
  await download.saveAs(desk.path("played.log"));
  return JSON.parse(desk.judge(["check", "played.log", "--json"]));
}

test("hovering previews the bite, and leaves the game alone", async (t) => {
  const page = await visit(t, "play.html");
  await page.mouse.move(...(await middleOf(page, N, 4, 5)));
  assert.equal(await text(page, "readout"), "(4, 5) takes 6 cells");
  const preview = await page.locator("#preview").evaluate((path) => {
    const { x, y, width, height } = path.getBBox();
    return [x, y, width, height];
  });
  assert.deepEqual(preview, [3, 0, 3, 2]);
  await page.mouse.move(0, 0);
  assert.equal(await page.getAttribute("#preview", "d"), "");
  assert.equal(await text(page, "place"), "Game 1, move 1");
});

test("games alternate, are tallied, and make a log that the judge accepts", async (t) => {
  const page = await visit(t, "play.html");
  // A bot with k = 2 cannot finish a row of six.
  await biteAt(page, 1, 2);
  await biteAt(page, 3, 3);
  assert.equal(await text(page, "place"), "Game 1, move 3", "a painted cell is no move");
  await biteAt(page, 2, 1);
  await page.getByRole("heading", { name: "You win" }).waitFor();

  await press(page, "Next game");
  await biteAt(page, 1, 1);
  assert.equal(await text(page, "headline"), "The bot wins");
  assert.match(await text(page, "moves"), /^Bot \(\d, \d\)You \(1, 1\)$/);
  assert.deepEqual(await figures(page, "summary"), {
    Games: "2",
    "You won": "1",
    "The bot won": "1",
  });

  await type(page, "n");
  await biteAt(page, 6, 6);
  const { games, lost, moves } = await save(page);
  assert.deepEqual({ games, lost, moves }, { games: 2, lost: 1, moves: 6 });

  desk.judge(["replay", "played.log", "-o", "played.html"]);
  const replay = await visit(t, "played.html");
  assert.match(await text(replay, "summary-note"), /played by hand/);
  assert.doesNotMatch(await replay.locator("main").innerText(), /another player|Score/i);
});

test("a whole game by keyboard keeps to the judge's rules", async (t) => {
  const page = await visit(t, "play.html");
  await page.clock.install();
  while ((await text(page, "place")) !== "Game 1, the end") {
    for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await page.clock.runFor(500);
  }
  const { games, moves } = await save(page);
  assert.ok(games === 1 && moves >= N, `${games} games, ${moves} moves`);
});

test("on a phone a tap aims and a later one bites; a double tap does one thing", async (t) => {
  const viewport = { width: 320, height: 640 };
  const page = await visit(t, "play.html", { viewport, hasTouch: true });
  assert.ok(await fitsItsWidth(page));
  await stopClock(page);
  const poison = await middleOf(page, N, 1, 1);
  const tapTwice = async (pixel) => {
    for (const pause of [150, 1000]) {
      await page.touchscreen.tap(...pixel);
      await page.clock.runFor(pause);
    }
    return [await text(page, "place"), await text(page, "act")];
  };
  assert.deepEqual(await tapTwice(poison), ["Game 1, move 1", "Bite (1, 1)"]);
  assert.deepEqual(await tapTwice(poison), ["Game 1, the end", "Next game"]);

  const { x, y } = await page.locator("#act").boundingBox();
  const button = [x + 20, y + 20];
  assert.equal((await tapTwice(button))[0], "Game 2, move 2");
  await tapTwice(poison);
  assert.deepEqual(await tapTwice(button), ["Game 2, the end", "Next game"]);
  assert.deepEqual(await tapTwice(button), ["Game 3, move 1", "Bite (6, 6)"]);
});

test("after a zoom or a scroll under the mouse, a click bites no other cell than the shown", async (t) => {
  desk.judge(["play", "--k", "1", "-o", "large.html"]);
  const page = await visit(t, "large.html", { viewport: { width: 700, height: 700 } });
  const clickInPlace = async () => {
    await page.clock.runFor(1000);
    await page.mouse.down();
    await page.mouse.up();
    return text(page, "place");
  };
  await stopClock(page);
  for (const cell of [
    [6, 1],
    [1, 6],
  ]) {
    await page.mouse.click(...(await middleOf(page, 32, ...cell)));
    await page.clock.runFor(500);
  }
  await page.mouse.move(...(await middleOf(page, 32, 3, 3)));
  await type(page, "z");
  assert.equal(await clickInPlace(), "Game 1, move 5");
  assert.match(await text(page, "readout"), /^The poison/);

  await page.mouse.move(...(await middleOf(page, 32, 2, 3)));
  await page.evaluate(() => scrollBy(0, 70));
  assert.equal(await clickInPlace(), "Game 1, move 5");
  assert.match(await text(page, "readout"), /^\(2, 2\)/);
  assert.equal(await clickInPlace(), "Game 1, move 6");
  assert.match(await text(page, "moves"), /You \(2, 2\)$/);
});

test("the Bite button is shown only where it can be reached with the aim", async (t) => {
  const page = await visit(t, "play.html");
  await page.mouse.move(...(await middleOf(page, N, 4, 5)));
  assert.ok(await page.locator("#act").isHidden());
  await page.mouse.move(0, 0);
  await type(page, "ArrowLeft");
  const { x, y } = await page.locator("#act").boundingBox();
  await page.mouse.click(x + 9, y + 9);
  assert.match(await text(page, "moves"), /^You \(5, 6\)/);
});

test("Shift moves ten cells, the aim stays, and Enter goes on to the next game", async (t) => {
  desk.judge(["play", "--n", "16", "--k", "1", "-o", "wide.html"]);
  const page = await visit(t, "wide.html");
  await page.clock.install();
  await type(page, "Shift+ArrowLeft", "Shift+ArrowDown");
  assert.equal(await text(page, "act"), "Bite (6, 6)");
  await type(page, "Enter");
  await page.clock.runFor(500);
  assert.match(await text(page, "act"), /^Bite \((5, 6|6, 5)\)$/);

  const lose = () =>
    type(page, "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowDown", "Shift+ArrowDown");
  await lose();
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await text(page, "place"), "Game 1, the end", "a held key stops at the result");
  await type(page, "Enter");
  await page.clock.runFor(500);
  assert.equal(await text(page, "place"), "Game 2, move 2");

  await lose();
  await type(page, "Enter");
  await typeRussian(page, "т", "KeyN");
  assert.equal(await text(page, "place"), "Game 3, move 1");
});

test("a reload loses nothing, even while the bot is thinking", async (t) => {
  const page = await visit(t, "play.html");
  await biteAt(page, 1, 1);
  await press(page, "Next game");
  await page.getByRole("heading", { name: "Your turn" }).waitFor();
  await stopClock(page);
  await biteAt(page, 3, 3);
  const before = [await text(page, "moves"), await figures(page, "summary")];
  await page.reload();
  assert.deepEqual([await text(page, "moves"), await figures(page, "summary")], before);
  await page.clock.runFor(500);
  assert.equal(await text(page, "place"), "Game 2, move 4");
});
