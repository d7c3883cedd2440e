// Runs that earn nothing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { desk, figures, marked, outOfSight, press, text, type, visit } from "./visit.js";

/** Judges a shell script that fails, and writes its page `NAME.html`. */
function fail(name, script, ...options) {
  desk.judge(["run", "--tests", "1", "--out", name, ...options, "--", "sh", "-c", script], 1);
  desk.judge(["replay", `${name}/test-01.log`, "-o", `${name}.html`]);
}

test("a failed run opens at its fault, with the cause and stderr beside the board", async (t) => {
  fail("painted", "seq -f 'line %g' 30 >&2; echo 2 2; echo 3 3");
  const page = await visit(t, "painted.html", { viewport: { width: 1366, height: 640 } });
  assert.equal(await text(page, "fault-title"), "Run 1 failed at game 1, move 3");
  assert.match(await text(page, "fault-cause"), /^Wrong answer \(WA\): 3 3 is already painted/);
  assert.equal(await page.locator("#fault-cause code").first().textContent(), "3 3");
  assert.match(await text(page, "stderr-lines"), /^line 21\n.*line 30$/s);
  assert.deepEqual(await outOfSight(page, "#board, #fault"), []);
  assert.equal(await text(page, "place"), "Game 1, move 3");
  assert.ok((await marked(page, 32, "#refused")).includes("3 3"));
  assert.match(await text(page, "summary-note"), /The score is 0, since the test failed in run 1/);
  await type(page, "Home");
  await press(page, "Go to the fault");
  assert.equal(await text(page, "headline"), "The run stops here");
  await press(page, "RU");
  assert.match(await text(page, "fault-cause"), /^Неверный ответ \(WA\)/);
});

test("the end of long lines of stderr is in sight on a phone", async (t) => {
  fail("wordy", "for i in $(seq 9); do seq -s ' ' 60; done >&2; echo the end >&2; exit 3");
  const page = await visit(t, "wordy.html", { viewport: { width: 360, height: 640 } });
  const [lines, box] = [
    await page.locator("#stderr-lines").boundingBox(),
    await page.locator(".tail").boundingBox(),
  ];
  assert.ok(lines.height > box.height);
  assert.ok(Math.abs(lines.y + lines.height - box.y - box.height) < 1);
  assert.deepEqual(await outOfSight(page, ".tail"), []);
});

test("a wrong message may be the fault of either run", async (t) => {
  const spy = "echo 2 2; read it; echo 1 1; echo 0";
  const script = `read run; read it; read it; if [ $run = 1 ]; then ${spy}; else echo 00; fi`;
  fail("receiver", script, "--n", "8", "--k", "1", "--m", "1");
  const page = await visit(t, "receiver.html");
  assert.equal(await text(page, "fault-title"), "The message did not arrive");
  assert.match(await text(page, "detail"), /The mistake may be in either run/);
  assert.doesNotMatch(await page.locator("main").innerText(), /receiver|were fine/);
  assert.equal((await figures(page, "summary")).Score, "0.00 / 10");
  assert.match(await text(page, "params"), /m\s=\s1\sbit$/);
  assert.doesNotMatch(await page.locator("main").innerText(), /\b1 bits|of 1 that differ/);
});

test("games that cannot hold their message say why they score 0", async (t) => {
  desk.replay("short", "2\n32 8 100000\n1\n1 1\n");
  const page = await visit(t, "short.html");
  assert.match(await text(page, "fault-cause"), /can hold at most \d+ bits .* but m is 100000/);
  assert.match(await text(page, "summary-note"), /^The score is 0, since no receiver/);
  assert.equal((await figures(page, "summary")).Score, "0.00 / 10");
});

test("foreign text stays text", async (t) => {
  const markup = "</script><img src=x onerror=console.log(1)>";
  fail("markup", `echo '${markup}' >&2; echo '${markup}'`);
  const name = "<img src=y>&amp;";
  desk.write(`${name}.fault`, desk.read("markup/test-01.fault"));
  desk.write(`${name}.log`, desk.read("markup/test-01.log"));
  desk.judge(["replay", `${name}.log`, "-o", "markup.html"]);
  const page = await visit(t, "markup.html");
  assert.equal(await text(page, "title"), `${name}.log`);
  assert.equal(await text(page, "stderr-lines"), markup);
  assert.equal(await page.locator("img").count(), 0);
});

test("the error is named in plain text, however far up it was, with the file that has the rest", async (t) => {
  const trace = "seq -f '  at frame %g' 30; printf '\\033[1;31mthe end\\033[0m\\n'";
  fail(
    "trace",
    `(echo 'Exception in thread "main" java.lang.StackOverflowError'; ${trace}) >&2; exit 1`,
  );
  const page = await visit(t, "trace.html");
  assert.match(await page.locator("#stderr-error").innerText(), /StackOverflowError/);
  assert.match(await text(page, "stderr-lines"), /frame 30\nthe end$/);
  const [kept] = (await page.locator("#stderr-kept").innerText()).match(/\S+stderr/);
  assert.match(desk.read(`trace/${kept}`), /frame 1\n/);
});

test("a cause that asks a question gets no full stop", async (t) => {
  desk.write("asks.fault", "IL in run 1, game 1, move 1: it printed nothing; did it flush?");
  desk.replay("asks", "2\n4 1 8\n0\n");
  const shown = await (await visit(t, "asks.html")).locator("main").innerText();
  assert.equal(shown.match(/did it flush\?(?!\.)/g).length, 2);
});
