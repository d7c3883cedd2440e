// The URL, Back and reloads.

import assert from "node:assert/strict";
import { test } from "node:test";

import { carelessLog } from "./cells.js";
import { desk, goTo, press, stopClock, text, type, visit } from "./visit.js";

desk.replay("games", carelessLog(7, 8, 150, 10));

async function standsAt(page, place) {
  await page.locator("#place").getByText(place).waitFor();
}

test("jumps leave no trail, so Back leaves the replay and Forward returns to its place", async (t) => {
  desk.judge(["play", "-o", "before.html"]);
  const page = await visit(t, "before.html");
  await page.goto(desk.url("games.html"));
  await standsAt(page, "Game 1, move 1 ");
  await type(page, "n", "ArrowRight", "b", "l", "Home");
  await page.getByRole("spinbutton").fill("9");
  await type(page, "Enter");
  await page.locator("#slider").fill("4");
  await page.waitForURL(/#game=9&move=4$/);
  await page.goBack();
  assert.equal(page.url(), desk.url("before.html"));
  await page.goForward();
  await standsAt(page, "Game 9, move 4 ");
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
