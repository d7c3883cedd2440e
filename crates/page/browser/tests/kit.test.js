// The page that the contestants' testing tool writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { gamesOf } from "./cells.js";
import { desk, figures, latinWords, marked, press, text, type, visit } from "./visit.js";

desk.judge(["kit", "-o", "kit"]);

function judgeInKit(out, ...command) {
  const options = ["--tests", "1", "--m", "200", "--out", out];
  spawnSync("python3", ["testing_tool.py", ...options, "--", ...command], {
    cwd: desk.path("kit"),
  });
  return `kit/${out}/test-01.html`;
}

test("the kit's page replays a starter's games, with the judge's score", async (t) => {
  const page = await visit(t, judgeInKit("logs", "python3", "starter.py"));
  const checked = JSON.parse(desk.judge(["check", "kit/logs/test-01.log", "--json"]));
  assert.deepEqual(await figures(page, "summary"), {
    Games: String(checked.games),
    Lost: String(checked.lost),
    "Bits a game": checked.bits_per_game.toFixed(1),
    Score: `${checked.score.toFixed(2)} / 10`,
  });
  await type(page, "ArrowRight");
  const [, reply] = gamesOf(desk.read("kit/logs/test-01.log"))[0];
  assert.equal(await text(page, "headline"), `The bot takes (${reply.join(", ")})`);
  assert.ok((await marked(page, 32, "#allowed")).includes(reply.join(" ")));
  await press(page, "RU");
  await type(page, "?");
  assert.deepEqual(await latinWords(page), []);
});

test("the kit's page opens at a fault", async (t) => {
  const page = await visit(t, judgeInKit("failed", "sh", "-c", "echo 2 2; echo 3 3; sleep 9"));
  assert.equal(await text(page, "fault-title"), "Run 1 failed at game 1, move 3");
  assert.equal(await text(page, "place"), "Game 1, move 3");
});
