// Low windows, phones and fingers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { carelessLog } from "./cells.js";
import {
  desk,
  fitsItsWidth,
  middleOf,
  outOfSight,
  press,
  swipeUp,
  text,
  type,
  visit,
} from "./visit.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const GAMES = 120;
desk.replay("many", carelessLog(6, 8, 900, GAMES));
desk.hideAndReplay("ours", 200);
desk.judge(["play", "--n", "64", "-o", "play.html"]);

async function cellSize(page, n) {
  return (await middleOf(page, n, 2, 1))[0] - (await middleOf(page, n, 1, 1))[0];
}

/** Of `rgb(...)`, as WCAG has it for contrast, but for the very darkest shades. */
function luminance(colour) {
  const linear = (channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4;
  const [red, green, blue] = colour.match(/\d+/g).map(linear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test("the board and all its controls fit a low laptop and a phone on its side", async (t) => {
  for (const name of ["many.html", "ours.html", "play.html"]) {
    const page = await visit(t, name, { hasTouch: true });
    for (const [width, height] of [
      [1366, 640],
      [844, 390],
      [667, 375],
      [640, 320],
    ]) {
      await page.setViewportSize({ width, height });
      const where = `${name} at ${width}×${height}`;
      assert.deepEqual(
        await outOfSight(page, "#board, #headline, #readout, .controls [id]"),
        [],
        where,
      );
      assert.ok((await page.locator("#board").boundingBox()).height > 0.75 * height, where);
      assert.ok(await fitsItsWidth(page), where);
    }
    await page.setViewportSize({ width: 320, height: 568 });
    assert.ok(await fitsItsWidth(page), name);
  }
});

test("it follows the dark theme", async (t) => {
  const page = await visit(t, "ours.html", { colorScheme: "dark" });
  const ground = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(
    ground.match(/\d+/g).every((channel) => channel < 64),
    ground,
  );
});

test("on a phone the bars are wide enough to tap, and the current one is in view", async (t) => {
  const page = await visit(t, `many.html#game=${GAMES - 5}`, PHONE);
  await page.locator("#chart-scroller").scrollIntoViewIfNeeded();
  const bar = await page.locator("#current-bar").boundingBox();
  assert.ok(bar.width >= 9 && bar.x > 0 && bar.x < PHONE.viewport.width, JSON.stringify(bar));
  await page.touchscreen.tap(bar.x + bar.width / 2 - 12, bar.y + bar.height / 2);
  await page
    .locator("#place")
    .getByText(`Game ${GAMES - 6},`)
    .waitFor();
  assert.deepEqual(await outOfSight(page, "#headline, #board"), []);
});

test("the endgame is zoomed, until that is switched off", async (t) => {
  const page = await visit(t, "ours.html", PHONE);
  const whole = await cellSize(page, 32);
  await type(page, "End", "Shift+ArrowLeft");
  assert.ok((await cellSize(page, 32)) > 1.9 * whole);
  await page.touchscreen.tap(...(await middleOf(page, 32, 2, 1)));
  await page.locator("#readout").getByText("(2, 1) takes").waitFor();
  await press(page, "Zoom");
  assert.equal(await cellSize(page, 32), whole);
});

test("the arrow buttons move a finger's aim cell by cell on 64 × 64", async (t) => {
  const page = await visit(t, "play.html", PHONE);
  await page.touchscreen.tap(...(await middleOf(page, 64, 30, 30)));
  await page.getByRole("button", { name: "Bite (30, 30)" }).waitFor();
  for (const way of ["right", "right", "up"]) await page.getByLabel(`Aim ${way}`).tap();
  await page.getByRole("button", { name: "Bite (32, 31)" }).tap();
  await page.locator("#moves").getByText("You (32, 31)").waitFor();
});

test("a swipe that starts on the board scrolls the page", async (t) => {
  for (const name of ["ours.html", "play.html"]) {
    const page = await visit(t, name, PHONE);
    await swipeUp(page, [180, 300], 120);
    await page.waitForFunction(() => scrollY > 50);
    assert.match(await text(page, "place"), /^Game 1, move 1\b/);
  }
});

test("the board and its status fit any window, and no label runs into another", async (t) => {
  for (const [name, locale] of [
    ["ours.html", "en"],
    ["ours.html", "ru"],
    ["many.html#game=2&move=6", "ru"],
    ["play.html", "ru"],
  ]) {
    const page = await visit(t, name, { locale, hasTouch: true });
    for (const [width, height] of [
      [320, 568],
      [360, 640],
      [500, 420],
      [600, 600],
      [768, 730],
      [900, 730],
      [1024, 1366],
    ]) {
      await page.setViewportSize({ width, height });
      const where = `${name} in ${locale} at ${width}×${height}`;
      assert.deepEqual(await outOfSight(page, "#headline, #board, #readout"), [], where);
      assert.ok(await fitsItsWidth(page), where);
      const spilling = await page
        .locator("#headline, dt, dd, #scale-steps li, .legend li, th, td, button")
        .evaluateAll((all) =>
          all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent),
        );
      assert.deepEqual(spilling, [], where);
    }
  }
});

test("in one column, Next loss shows the board together with the words on the safe move", async (t) => {
  for (const locale of ["en", "ru"]) {
    const page = await visit(t, "many.html", { ...PHONE, locale });
    await page.locator("#next-loss").evaluate((button) => button.scrollIntoView());
    await page.locator("#next-loss").tap();
    assert.match(await text(page, "detail"), /safe move|Безопасн|безопасн/);
    assert.deepEqual(await outOfSight(page, "#headline, #detail, #board"), [], locale);
  }
});

test("a cross stands out from whatever lies under it, in both themes", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await visit(t, "many.html", { colorScheme });
    await type(page, "b");
    const [cross, halo] = await Promise.all(
      ["#unsafe", "#unsafe-halo"].map((id) =>
        page.locator(id).evaluate((path) => {
          const { stroke, strokeWidth } = getComputedStyle(path);
          return { outline: path.getAttribute("d"), stroke, width: parseFloat(strokeWidth) };
        }),
      ),
    );
    assert.ok(cross.outline && cross.outline === halo.outline && halo.width > 2 * cross.width);
    const [darker, lighter] = [cross, halo].map(({ stroke }) => luminance(stroke)).sort();
    assert.ok((lighter + 0.05) / (darker + 0.05) > 4.5, colorScheme);
  }
});

test("it prints in dark ink, without controls and with its whole chart, from any screen", async (t) => {
  const page = await visit(t, "many.html", { ...PHONE, colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  assert.ok(luminance(await page.evaluate(() => getComputedStyle(document.body).color)) < 0.05);
  assert.equal(await page.locator("button:visible, input:visible").count(), 0);
  const bars = await page.locator("#bars").boundingBox();
  assert.ok(bars.x > 0 && bars.x + bars.width < PHONE.viewport.width);
});
