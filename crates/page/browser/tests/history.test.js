// The URL, Back and reloads.

import assert from "node:assert/strict";
import { test } from "node:test";

import { carelessLog } from "./cells.js";
import { desk, goTo, press, stopClock, text, type, visit } from "./visit.js";

desk.replay("games", carelessLog(7, 8, 150, 10));

async function standsAt(page, place) {
  await page.locator("#place").getByText(place).waitFor();
}

test("Back returns to the position before each jump, and Forward undoes that", async (t) => {
  const page = await visit(t, "games.html");
  await type(page, "n", "ArrowRight", "ArrowRight", "b");
  const blunder = await text(page, "place");
  await page.getByRole("spinbutton").fill("9");
  await type(page, "Enter");
  const slider = await page.locator("#slider").boundingBox();
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width, slider.y + slider.height / 2, { steps: 5 });
  await page.mouse.up();
  await standsAt(page, "Game 9, the end");
  for (const place of ["Game 9, move 1 ", blunder, "Game 2, move 3 ", "Game 1, move 1 "]) {
    await page.goBack();
    await standsAt(page, place);
  }
  await page.goForward();
  await standsAt(page, "Game 2, move 3 ");
});

test("a link that is opened just as the URL's timer fires is followed", async (t) => {
  const page = await visit(t, "games.html");
  await page.evaluate(() => {
    const schedule = setTimeout;
    window.setTimeout = (write) =>
      schedule(() => {
        window.setTimeout = schedule;
        location.hash = "game=7&move=4";
        write();
      });
  });
  await press(page, "Play");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await standsAt(page, "Game 7, move 4 ");
  assert.match(page.url(), /#game=7&move=4$/);
});

test("a reload keeps the place, unless a new run has rewritten the page", async (t) => {
  desk.replay("run", "2\n8 1 5\n1\n8 8\n7 8\n");
  const page = await visit(t, "run.html");
  await type(page, "ArrowLeft");
  await page.waitForURL(/#game=1&move=2$/);
  await page.reload();
  await standsAt(page, "Game 1, move 2");

  desk.replay("run", "2\n8 1 5\n1\n8 8\n7 8\n6 8\n5 8\n");
  await page.reload();
  await standsAt(page, "Game 1, move 5");
  await goTo(page, 1, 2);
  await standsAt(page, "Game 1, move 2");
});

test("a held key is one step in the history, wherever the focus is", async (t) => {
  const page = await visit(t, "games.html#game=9&move=1");
  const steps = () => page.evaluate(() => history.length);
  for (const [id, key] of [
    ["game", "ArrowDown"],
    ["slider", "ArrowUp"],
    ["toggle", "n"],
  ]) {
    const [before, place] = [await steps(), await text(page, "place")];
    await page.locator(`#${id}`).focus();
    for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
    assert.notEqual(await text(page, "place"), place, id);
    assert.equal(await steps(), before + 1, id);
  }
});

test("Tab leaves it playing, and no focus ring cuts a readout", async (t) => {
  const page = await visit(t, "games.html");
  await stopClock(page);
  await type(page, "Space");
  const visited = [];
  while (visited.at(-1) !== "chart") {
    await type(page, "Tab");
    visited.push(await page.evaluate(() => document.activeElement.id));
  }
  assert.ok(visited.includes("game"));
  assert.equal(await text(page, "toggle-label"), "Pause");
  const ringOf = (id) =>
    page.locator(`#${id}`).evaluate((element) => {
      const { outlineWidth, outlineOffset } = getComputedStyle(element);
      const reach = parseFloat(outlineWidth) + parseFloat(outlineOffset);
      const { top, bottom } = element.getBoundingClientRect();
      return { top: top - reach, bottom: bottom + reach };
    });
  const above = await page.locator("#chart-readout").boundingBox();
  assert.ok((await ringOf("chart-scroller")).top >= above.y + above.height);
  await type(page, "c");
  assert.ok((await ringOf("board")).bottom <= (await page.locator("#readout").boundingBox()).y);
});
