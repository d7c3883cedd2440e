import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../support.js";
import { bite, botChoices, gamesOf, isSafe, names, square } from "./cells.js";
import { desk, figures, fitsItsWidth, marked, middleOf, press, text, visit } from "./visit.js";

function hideAndReplay(name, bytes, ...options) {
  const tables = ["--tables", join(ROOT, "data/released/n32-k8.bin")];
  desk.write("message", new Uint8Array(bytes));
  desk.judge(["hide", "message", "-o", `${name}.log`, ...tables, ...options]);
  desk.judge(["replay", `${name}.log`, "-o", `${name}.html`]);
  return gamesOf(desk.read(`${name}.log`));
}

const full = hideAndReplay("full", 12_500);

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
    "Bits a game": checked.bits_per_game.toFixed(1),
    Score: `${checked.score.toFixed(2)} / 10`,
  });
  assert.equal(await text(page, "chart-title"), "Bits by game");
  await page.locator("#chart text", { hasText: "825" }).waitFor();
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
});

test("the field, the slider, the chart and the fragment all jump", async (t) => {
  const page = await visit(t, "full.html#game=7&move=20");
  assert.equal(await text(page, "place"), place(7, 20));
  await page.getByRole("spinbutton", { name: "Game" }).fill("30");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal(await text(page, "place"), place(30, 2));
  await page.getByRole("slider").fill("101");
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
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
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
  await page.getByRole("slider").fill(String(full.at(-1).length - 3));
  await press(page, "Play");
  await page.clock.runFor(1000);
  assert.equal(await text(page, "place"), place(full.length, Infinity));
  assert.equal(await text(page, "toggle-label"), "Play");
});

test("allowed and unsafe moves agree with brute force", async (t) => {
  const games = hideAndReplay("small", 4, "--n", "6");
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
    await page.mouse.move(...(await middleOf(page, 32, ...cell.split(" "))));
    total += Number((await text(page, "readout")).match(/chance (?:< )?([\d.]+)%/)[1]);
  }
  assert.ok(Math.abs(total - 100) < 4, `${total}%`);
  const { Chance: chance, "Bits carried": bits } = await figures(page, "figures");
  assert.ok(Math.abs(Math.log2(100 / parseFloat(chance)) - bits) < 0.08, `${chance}, ${bits}`);
});

test("another player's log charts moves, and says why it has no heat map", async (t) => {
  desk.judge(["replay", join(ROOT, "judge/tests/cli/fixtures/n10-k3-m200.log"), "-o", "jury.html"]);
  const page = await visit(t, "jury.html");
  assert.equal(await text(page, "chart-title"), "Moves by game");
  assert.match(await page.locator("#no-heat-map").innerText(), /Another player/);
  assert.equal(await page.locator("#scale").isVisible(), false);
  assert.deepEqual(await marked(page, 10, "#heat path"), []);
});

test("a failed run opens at its fault, and foreign text stays text", async (t) => {
  const markup = "</script><img src=x onerror=console.log(1)>";
  const script = `echo '${markup}' >&2; echo 2 2; echo 3 3`;
  desk.judge(["run", "--tests", "1", "--out", ".", "--", "sh", "-c", script], 1);
  const name = "<img src=y>&amp;";
  for (const end of ["log", "fault"]) desk.write(`${name}.${end}`, desk.read(`test-01.${end}`));
  desk.judge(["replay", `${name}.log`, "-o", "failed.html"]);

  const page = await visit(t, "failed.html");
  assert.equal(await text(page, "title"), `${name}.log`);
  assert.ok((await page.locator("#fault").innerText()).includes(markup));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await text(page, "place"), "Game 1, move 3");
  assert.ok((await marked(page, 32, "#refused")).includes("3 3"));
  assert.match(await page.locator("#no-heat-map").innerText(), /stopped early/);
  await page.keyboard.press("Home");
  await press(page, "Go to the fault");
  assert.equal(await text(page, "headline"), "The run stops here");
});

test("logs with no moves, and with too many, open", async (t) => {
  for (const [log, shown] of [
    ["2\n64 8 0\n0\n", "No games"],
    ["2\n2 1 5\n1\n", "The log stops before game 1, move 1."],
    [`2\n2 1 5\n30001\n${"1 1\n2 2\n1 1\n".repeat(15_000)}`, "Game 30001, move 1"],
    [`2\n2 1 5\n30000\n${"1 1\n2 2\n1 1\n".repeat(15_000)}`, "holds only games 1 to 20000"],
  ]) {
    desk.write("odd.log", log);
    desk.judge(["replay", "odd.log", "-o", "odd.html"]);
    const page = await visit(t, "odd.html");
    assert.ok((await page.locator("body").innerText()).includes(shown), shown);
  }
});

test("it fits a small phone, and follows the dark theme", async (t) => {
  const viewport = { width: 320, height: 640 };
  const page = await visit(t, "full.html", { viewport, colorScheme: "dark" });
  assert.ok(await fitsItsWidth(page));
  const ground = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(
    ground.match(/\d+/g).every((channel) => channel < 64),
    ground,
  );
});
