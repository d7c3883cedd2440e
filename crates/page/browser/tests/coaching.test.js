// Another player's log, checked against `chomp-judge analyse`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { bite, carelessLog, gamesOf, isSafe, names, square } from "./cells.js";
import {
  desk,
  figures,
  goTo,
  marked,
  middleOf,
  press,
  readCell,
  text,
  type,
  visit,
} from "./visit.js";

const N = 7;
const log = carelessLog(N, 8, 150, 10);
const games = gamesOf(log);
desk.replay("careless", log);
const { blunders, waste } = JSON.parse(desk.judge(["analyse", "careless.log", "--json"]));
const losing = blunders.filter(({ decisive }) => decisive);

function place({ game, move }) {
  return `Game ${game}, move ${move} of ${games[game - 1].length}`;
}

function countMarks(page, id) {
  return page.getAttribute(`#${id}`, "d").then((outline) => outline.split("M").length - 1);
}

test("B visits every blunder with its safe moves, and L every losing move", async (t) => {
  assert.ok(losing.length > 1 && blunders.some(({ lost }) => !lost));
  const page = await visit(t, "careless.html");
  assert.equal((await figures(page, "summary")).Blunders, String(blunders.length));
  for (const blunder of [...blunders, blunders[0]]) {
    await type(page, "b");
    assert.equal(await text(page, "place"), place(blunder));
    assert.deepEqual(await marked(page, N, "#safe"), names(blunder.safe));
    assert.match(await text(page, "headline"), blunder.decisive ? /^The losing/ : /^A blunder/);
  }
  await type(page, "Home");
  for (const blunder of losing) {
    await press(page, "Next loss");
    assert.equal(await text(page, "place"), place(blunder));
  }
  await type(page, "Shift+L");
  assert.equal(await text(page, "place"), place(losing.at(-2)));
});

test("blunders stand out on the chart and the slider, and lead to the losing move", async (t) => {
  const page = await visit(t, "careless.html");
  await page.locator("#chart-values text").first().waitFor();
  assert.equal(await text(page, "chart-title"), "Moves by game");
  const survived = new Set(blunders.filter(({ lost }) => !lost).map(({ game }) => game));
  assert.equal(await countMarks(page, "lost-marks"), losing.length);
  assert.equal(await countMarks(page, "chart-dots"), survived.size);

  const last = losing.at(-1);
  const bars = await page.locator("#bars").boundingBox();
  await page.mouse.click(bars.x + ((last.game - 0.5) * bars.width) / games.length, bars.y + 20);
  assert.equal(await text(page, "place"), place(last));
  const inGame = blunders.filter(({ game }) => game === last.game);
  assert.equal(await page.locator("#slider-marks i").count(), inGame.length);

  const mark = await page.locator("#slider-marks .losing").boundingBox();
  const slider = await page.locator("#slider").boundingBox();
  await type(page, "Home");
  await page.mouse.click(mark.x + mark.width / 2, slider.y + slider.height / 2);
  assert.equal(await text(page, "place"), place(last), "the mark stands over its move");

  await type(page, "End");
  assert.match(await text(page, "detail"), new RegExp(`lost the game at move ${last.move},`));
  await press(page, "Go to the losing move");
  assert.equal(await text(page, "place"), place(last));
});

test("unsafe moves are those of the log's own k", async (t) => {
  const weak = carelessLog(5, 2, 10, 1);
  desk.replay("weak", weak);
  const page = await visit(t, "weak.html");
  let cells = square(5);
  for (const [index, move] of gamesOf(weak)[0].entries()) {
    const unsafe = cells
      .slice(1)
      .filter((cell) => index % 2 === 0 && !isSafe(bite(cells, cell), 2));
    assert.deepEqual(await marked(page, 5, "#unsafe"), names(unsafe));
    cells = bite(cells, move);
    await type(page, "ArrowRight");
  }
  assert.match(await text(page, "waste-total"), /unknown: no tables fit/);
});

test("our heat map can be laid over their turns, and is labelled as ours", async (t) => {
  const page = await visit(t, "careless.html");
  assert.doesNotMatch(await text(page, "main"), /Another player/);
  assert.deepEqual(await marked(page, N, "#heat path"), []);
  await goTo(page, losing[0].game, losing[0].move);
  const onTop = await page.evaluate(
    ([x, y]) => document.elementsFromPoint(x - 25, y - 25)[0].parentElement.id,
    await middleOf(page, N, ...losing[0].safe[0]),
  );
  assert.equal(onTop, "heat", "a blunder shows the map, and nothing covers it");
  assert.match(
    await page.locator("#scale").innerText(),
    /Our spy’s chances here, not this player’s/,
  );
  assert.deepEqual(await marked(page, N, "#heat path"), names(losing[0].safe));
  assert.match(await readCell(page, N, ...losing[0].safe[0]), /safe · our spy’s chance \d/);
  await type(page, "h");
  assert.deepEqual(await marked(page, N, "#heat path"), []);
  await press(page, "Our heat map");
  await goTo(page, 1, 1);
  assert.notDeepEqual(await marked(page, N, "#heat path"), []);
});

test("the waste is drawn to scale", async (t) => {
  const page = await visit(t, "careless.html");
  const rows = await page.locator("#parts tr").evaluateAll((all) =>
    all.map((row) => ({
      part: row.dataset.part,
      bits: Number(row.cells[2].textContent.replace("−", "-")),
      width: parseFloat(row.querySelector("i").style.width),
    })),
  );
  const total = rows.reduce((sum, { part }) => sum + waste[part], 0);
  assert.ok(Math.abs(total - waste.total) < 0.01, "no part is left out");
  const scale = rows.find(({ part }) => part === "bite_sizes").width / Math.abs(waste.bite_sizes);
  for (const { part, bits, width } of rows) {
    assert.ok(Math.abs(bits - waste[part]) < 0.051, part);
    assert.ok(Math.abs(width - scale * Math.abs(waste[part])) < 0.01, part);
  }
  const means = waste.phases.flatMap(({ player, best }) => [player.mean, best.mean]);
  const shown = await page.locator("#phases td").allTextContents();
  assert.ok(
    means.every((mean, at) => Math.abs(mean - shown[at]) < 0.0051),
    `${shown}`,
  );
  assert.match(await text(page, "advice"), /^Never make an unsafe move.* gains about/s);
});

test("another player's only safe move is not called forced", async (t) => {
  desk.replay("even", "2\n3 8 1\n1\n2 2\n1 3\n3 1\n1 2\n2 1\n1 1\n");
  const page = await visit(t, "even.html#game=1&move=3");
  assert.match(await text(page, "detail"), /^This is the only safe move/);
  assert.doesNotMatch(await text(page, "turn"), /forced|no bits/);
});
