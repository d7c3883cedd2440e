import assert from "node:assert/strict";
import { test } from "node:test";

import { bite, botChoices, gamesOf, isSafe, names, square } from "./cells.js";
import {
  desk,
  figures,
  goTo,
  marked,
  press,
  readCell,
  stopClock,
  text,
  type,
  typeRussian,
  visit,
} from "./visit.js";

const full = gamesOf(desk.hideAndReplay("full", 12_500));

function place(game, move) {
  const { length } = full[game - 1];
  return `Game ${game}, ${move > length ? "the end" : `move ${move} of ${length}`}`;
}

test("the summary is the judge's, and the chart has a bar for each game", async (t) => {
  const page = await visit(t, "full.html");
  const checked = JSON.parse(desk.judge(["check", "full.log", "--json"]));
  assert.deepEqual(await figures(page, "summary"), {
    Games: String(checked.games),
    Lost: "0",
    Blunders: "0",
    "Bits a game": checked.bits_per_game.toFixed(1),
    Score: `${checked.score.toFixed(2)} / 10`,
  });
  assert.equal(await text(page, "chart-title"), "Bits by game");
  await page.locator("#chart-values text", { hasText: "825" }).waitFor();
  assert.equal((await page.getAttribute("#bars", "d")).match(/M/g).length, checked.games);
});

test("buttons and keys step both ways, and across games", async (t) => {
  const page = await visit(t, "full.html");
  const end = full[0].length + 1;
  for (const [action, game, move] of [
    ["ArrowLeft", 1, 1],
    ["Next move", 1, 2],
    ["Shift+ArrowRight", 1, 12],
    ["Previous move", 1, 11],
    ["End", 1, end],
    ["ArrowRight", 2, 1],
    ["ArrowLeft", 1, end],
    ["Home", 1, 1],
    ["Next game", 2, 1],
    ["n", 3, 1],
    ["Previous game", 2, 1],
    ["p", 1, 1],
  ]) {
    await (action.includes(" ") ? press(page, action) : page.keyboard.press(action));
    assert.equal(await text(page, "place"), place(game, move), action);
  }
  await typeRussian(page, "т", "KeyN");
  assert.equal(await text(page, "place"), place(2, 1));
});

test("the field, the slider, the chart and the fragment all jump", async (t) => {
  const page = await visit(t, "full.html#game=7&move=20");
  assert.equal(await text(page, "place"), place(7, 20));
  await page.getByRole("spinbutton", { name: "Game" }).fill("30");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal(await text(page, "place"), place(30, 2));
  await page.getByRole("slider", { name: "Move" }).fill("101");
  await page.waitForURL(/#game=30&move=101$/);
  assert.equal(await text(page, "headline"), `The bot takes (${full[29][100].join(", ")})`);
  assert.equal(await text(page, "last-move"), `Last bite: the spy, (${full[29][99].join(", ")})`);

  const bars = await page.locator("#bars").boundingBox();
  await page.mouse.click(bars.x + (49.5 * bars.width) / full.length, bars.y + bars.height / 2);
  await page.waitForURL(/#game=50&move=1$/);
  await page.evaluate(() => (location.hash = "game=9999&move=9999"));
  await page.getByText(place(full.length, Infinity)).waitFor();
  assert.equal(await text(page, "headline"), "The spy wins");
});

test("it plays at the chosen speed, pauses, and stops at the end", async (t) => {
  const page = await visit(t, "full.html");
  await stopClock(page);
  await page.keyboard.press("+");
  await page.keyboard.press("Space");
  await page.clock.runFor(1050);
  assert.deepEqual(await marked(page, 32, "#heat path"), [], "colours must not flash");
  await press(page, "Pause");
  await page.clock.runFor(1000);
  assert.equal(await text(page, "place"), place(1, 11));
  assert.notDeepEqual(await marked(page, 32, "#heat path"), []);

  await page.getByRole("spinbutton").fill(String(full.length));
  await page.keyboard.press("Enter");
  await page.getByRole("slider", { name: "Move" }).fill(String(full.at(-1).length - 3));
  await press(page, "Play");
  await page.clock.runFor(1000);
  assert.equal(await text(page, "place"), place(full.length, Infinity));
  assert.equal(await text(page, "toggle-label"), "Play");
});

test("allowed and unsafe moves agree with brute force", async (t) => {
  const games = gamesOf(desk.hideAndReplay("small", 4, "--n", "6"));
  const page = await visit(t, "small.html");
  let crosses = 0;
  for (const [game, moves] of games.entries()) {
    let cells = square(6);
    for (const [index, move] of moves.entries()) {
      const isSpy = (game + index) % 2 === 0;
      const unsafe = isSpy ? cells.slice(1).filter((cell) => !isSafe(bite(cells, cell), 8)) : [];
      assert.deepEqual(await marked(page, 6, "#unsafe"), names(unsafe));
      assert.deepEqual(await marked(page, 6, "#allowed"), names(isSpy ? [] : botChoices(cells, 8)));
      assert.equal((await marked(page, 6, "#heat path")).includes(move.join(" ")), isSpy);
      crosses += unsafe.length;
      cells = bite(cells, move);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("ArrowRight");
  }
  assert.ok(crosses > 0);
});

test("a late heat map adds up to one, and the move's bits match its chance", async (t) => {
  const game = full.length - 1;
  const move = full[game - 1].length - 15;
  const page = await visit(t, `full.html#game=${game}&move=${move}`);
  assert.match(await text(page, "headline"), /^The spy takes/);
  let total = 0;
  for (const cell of await marked(page, 32, "#heat path")) {
    total += Number(
      (await readCell(page, 32, ...cell.split(" "))).match(/chance (?:< )?([\d.]+)%/)[1],
    );
  }
  assert.ok(Math.abs(total - 100) < 2, `${total}%`);
  const { Chance: chance, "Bits carried": bits } = await figures(page, "figures");
  assert.ok(Math.abs(Math.log2(100 / parseFloat(chance)) - bits) < 0.08, `${chance}, ${bits}`);
});

test("the keyboard reads any cell, and works the chart", async (t) => {
  const page = await visit(t, "full.html");
  await type(page, "c", ...Array(4).fill("Shift+ArrowLeft"), ...Array(4).fill("Shift+ArrowDown"));
  assert.equal(
    await text(page, "readout"),
    "(1, 1) takes 1,024 cells · the poison: who takes it loses",
  );
  await type(page, "Shift+ArrowRight", "ArrowUp");
  assert.match(
    await text(page, "readout"),
    /^\(11, 2\) .* never plays it: a bite of over 20 cells/,
  );
  await type(page, "Escape", "ArrowRight");
  assert.equal(await text(page, "place"), place(1, 2));

  await type(page, "g", "Shift+ArrowRight", "ArrowLeft");
  assert.equal(await text(page, "place"), place(10, 1));
  await type(page, "End");
  const said = await page.getAttribute("#chart", "aria-valuetext");
  assert.match(said, new RegExp(`^Game ${full.length}: [\\d.]+ bits`));
  await type(page, "Shift+Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "zoom");
  await type(page, "Tab", "Home");
  assert.equal(await text(page, "place"), place(1, 1));
});

test("it explains the game, and why a move is likely, forced or never made", async (t) => {
  const page = await visit(t, "full.html");
  assert.match(await text(page, "detail"), /the likelier ones leave more bits for later turns/);
  await press(page, "How it works");
  assert.match(
    await page.getByRole("dialog").innerText(),
    /at most k cells, which here is 8 cells/,
  );
  await type(page, "n", "Escape");
  assert.equal(await text(page, "place"), place(1, 1), "the guide keeps the keys");

  await goTo(page, 1, full[0].length);
  assert.equal(await text(page, "detail"), "Its move is forced: only the poison is left.");
  await type(page, "ArrowLeft");
  assert.match(
    await text(page, "detail"),
    /^Its move is forced: no other move is safe.\n.*carries no bits/,
  );
  await type(page, "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  const [unsafe] = await marked(page, 32, "#unsafe");
  assert.match(
    await readCell(page, 32, ...unsafe.split(" ")),
    /unsafe: .* so our spy never plays it/,
  );
});

test("it says why a tiny board is played unsafely", async (t) => {
  desk.hideAndReplay("tiny", 8, "--n", "3");
  const page = await visit(t, "tiny.html");
  assert.match(await text(page, "detail"), /Under 5 × 5, safe play can leave no choice/);
  await type(page, "b");
  assert.match(await text(page, "detail"), /Under 5 × 5, safe play can leave no choice/);
});

test("logs with no moves, and with too many, open", async (t) => {
  for (const [log, shown] of [
    ["2\n64 8 0\n0\n", "No games"],
    ["2\n2 1 5\n1\n", "The score is 0, since the log is cut short."],
    [`2\n2 1 5\n30001\n${"1 1\n2 2\n1 1\n".repeat(15_000)}`, "Game 30001, move 1"],
    [`2\n2 1 5\n30000\n${"1 1\n2 2\n1 1\n".repeat(15_000)}`, "holds only games 1 to 20000"],
  ]) {
    desk.replay("odd", log);
    const page = await visit(t, "odd.html");
    assert.ok((await page.locator("body").innerText()).includes(shown), shown);
  }
});

test("each chance on the map is the exact one, rounded", async (t) => {
  const page = await visit(t, "full.html#game=77&move=201");
  for (let turn = 0; turn < 30; turn++) {
    const { Chance: shown, "Bits carried": bits } = await figures(page, "figures");
    // The bits have two decimals, which leaves their chance open by 0.4%.
    const exact = 100 * 2 ** -bits;
    const halfStep = exact >= 10 ? 0.5 : 0.05;
    assert.ok(
      Math.abs(shown.replace(/[<%]/g, "") - exact) <= halfStep + exact / 250,
      `${shown}, ${exact}`,
    );
    await type(page, "ArrowRight", "ArrowRight");
  }
});
