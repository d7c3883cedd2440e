// The site, checked against the judge's own commands.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, SITE } from "../support.js";
import { botChoices, carelessLog, names, square } from "./cells.js";
import {
  asksBeforeClosing,
  desk,
  figures,
  fitsItsWidth,
  latinWords,
  marked,
  middleOf,
  outOfSight,
  press,
  stopClock,
  text,
  type,
  visit,
} from "./visit.js";

const BYTES = Buffer.from(Array.from({ length: 300 }, (_, at) => (at * at) % 256));
desk.write("bytes", BYTES);
desk.judge(["hide", "bytes", "-o", "bytes.log"]);

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

/** Waits until the job that `start` begins is over. */
async function done(page, start) {
  await page.locator("#busy").evaluate((busy) => {
    window.closing = new Promise((closed) =>
      busy.addEventListener("close", closed, { once: true }),
    );
  });
  await start();
  await page.evaluate(() => window.closing.then(() => undefined));
}

async function open(page, ...files) {
  if (await page.locator("#home").isVisible()) await page.locator("#home").click();
  await done(page, () =>
    page.setInputFiles(
      "#log-files",
      files.map((name) => desk.path(name)),
    ),
  );
}

async function drop(page, id, name) {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, name]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [[...readFileSync(desk.path(name))], name],
  );
  await done(page, () => page.dispatchEvent(`#${id}`, "drop", { dataTransfer }));
}

test("a static host gets one request, and one click shows the example in Russian", async (t) => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(new URL(SITE)));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const options = { locale: "ru", viewport: { width: 320, height: 568 }, hasTouch: true };
  const page = await visit(t, `http://127.0.0.1:${server.address().port}/chomp/`, options);
  assert.deepEqual([await latinWords(page), await outOfSight(page, "#example")], [[], []]);
  assert.ok(await fitsItsWidth(page));
  await done(page, () => press(page, "Показать пример"));
  assert.match(await text(page, "message-text"), /^Центру\..*Ваш шпион\.$/);
  assert.match(await text(page, "message-note"), /не зашифровано/);
  assert.deepEqual(await latinWords(page), []);
  assert.ok(await fitsItsWidth(page));
  assert.deepEqual(asked, ["/chomp/"]);
});

test("a file gives the very log of `hide`, and dropping that gives the file back", async (t) => {
  const page = await visit(t, SITE);
  await drop(page, "secret", "bytes");
  assert.equal((await saved(page, "Save log")).toString(), desk.read("bytes.log"));
  await page.reload();
  await drop(page, "welcome", "bytes.log");
  assert.equal(await text(page, "message-title"), "The message: 300 bytes");
  assert.deepEqual(await saved(page, "Save message"), BYTES);
});

test("a text stays text, `reveal` reads it, and Back leads home to what was typed", async (t) => {
  const secret = "<b>Щёлк</b> 🍫\nbye";
  const page = await visit(t, SITE);
  await page.fill("#secret", secret);
  await done(page, () => press(page, "Hide the text"));
  assert.equal(await text(page, "message-text"), secret);
  desk.write("text.log", await saved(page, "Save log"));
  assert.equal(desk.judge(["reveal", "text.log"]), secret);
  await type(page, "Space");
  await page.goBack();
  assert.equal(await page.inputValue("#secret"), secret);
  await page.goForward();
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("one's own message gets no mark, and its log is kept until it is saved", async (t) => {
  desk.write("stray.fault", "WA in run 2: the message differs");
  const page = await visit(t, SITE);
  assert.ok(!(await asksBeforeClosing(page)));
  await page.fill("#secret", "Meet me at noon.");
  await done(page, () => press(page, "Hide the text"));
  assert.doesNotMatch(await page.locator("main").innerText(), /Score|Full marks|bits go/);
  await drop(page, "board", "stray.fault");
  assert.match(await text(page, "problem"), /^stray.fault is ignored/);
  assert.ok(await page.locator("#save-log").isVisible());

  await open(page, "bytes.log");
  await page.locator("#home").click();
  assert.ok(await asksBeforeClosing(page));
  await press(page, "games.log: 1 game");
  desk.write("noon.log", await saved(page, "Save log"));
  assert.equal(desk.judge(["reveal", "noon.log"]), "Meet me at noon.");
  assert.ok(!(await asksBeforeClosing(page)));
});

test("one's own file gets no score, though it is as long as a test's message", async (t) => {
  desk.write("long", Buffer.alloc(12_500));
  const page = await visit(t, SITE);
  await done(page, () => page.setInputFiles("#hide-file", desk.path("long")));
  assert.match(await text(page, "message-title"), /12,500 bytes/);
  assert.doesNotMatch(await page.locator("main").innerText(), /Score|Full marks|bits go/);
});

test("a long text can be read, a cut says so, and its pasted log is not laid out again", async (t) => {
  const line = "Twenty letters here\n";
  desk.write("long.txt", line.repeat(1001));
  const page = await visit(t, SITE);
  const log = desk.judge(["hide", "long.txt", "-o", "-"]);
  await page.locator("#pasted").evaluate((field, log) => {
    field.value = log;
    field.hidden = true;
  }, log);
  await done(page, () => press(page, "Open the text"));
  assert.equal(await text(page, "message-text"), line.repeat(1000));
  assert.match(await text(page, "message-cut"), /first 20,000 of 20,020 characters/);
  assert.ok((await page.locator("#message-text").boundingBox()).height > 300);
  await page.locator("#home").click();
  assert.equal(await page.inputValue("#pasted"), "");
});

test("the logs of every released table are read", async (t) => {
  const page = await visit(t, SITE);
  for (const name of readdirSync(join(ROOT, "data/released"))) {
    const tables = join(ROOT, "data/released", name);
    desk.judge(["hide", "bytes", "-o", "old.log", "--tables", tables, "--n", "12", "--seed", "7"]);
    await open(page, "old.log");
    assert.deepEqual(await saved(page, "Save message"), BYTES, name);
  }
});

test("a pasted log gets the figures of `check` and `analyse`, and the jury's bot", async (t) => {
  desk.write("careless.log", carelessLog(7, 8, 150, 10));
  const checked = JSON.parse(desk.judge(["check", "careless.log", "--json"]));
  const { blunders, waste } = JSON.parse(desk.judge(["analyse", "careless.log", "--json"]));
  const page = await visit(t, SITE);
  await page.fill("#pasted", desk.read("careless.log"));
  await done(page, () => press(page, "Open the text"));
  assert.deepEqual(await figures(page, "summary"), {
    Games: "10",
    Lost: String(checked.lost),
    Blunders: String(blunders.length),
    "Bits a game": "15.0",
    Score: `${checked.score.toFixed(2)} / 10`,
  });
  for (const part of ["bite_sizes", "unsafe_moves"]) {
    const shown = await page.locator(`[data-part=${part}] td:last-child`).textContent();
    assert.equal(shown, waste[part].toFixed(1).replace("-", "−"));
  }
  assert.ok(await page.locator("#message").isHidden());
  await type(page, "n");
  assert.deepEqual(await marked(page, 7, "#allowed"), names(botChoices(square(7), 8)));
});

test("a failed test's fault counts with its log or after it, and for no other", async (t) => {
  const script = "echo oops >&2; echo 2 2; echo 3 3";
  desk.judge(["run", "--tests", "1", "--out", "failed", "--", "sh", "-c", script], 1);
  desk.write("failed/test-01.html", "<p>The kit's tool writes a page too.");
  const page = await visit(t, SITE);
  await open(
    page,
    ...readdirSync(desk.path("failed"))
      .filter((name) => name.startsWith("test-"))
      .map((name) => `failed/${name}`),
  );
  assert.equal(await text(page, "fault-title"), "Run 1 failed at game 1, move 3");
  assert.equal(await text(page, "stderr-lines"), "oops");
  await open(page, "failed/test-01.log");
  assert.equal(await text(page, "fault-title"), "The log stops in game 1");
  await drop(page, "board", "failed/test-01.fault.json");
  assert.equal(await text(page, "fault-title"), "Run 1 failed at game 1, move 3");
  desk.write("foreign.fault", "RE in run 1, game 7, move 9: it died");
  await drop(page, "board", "foreign.fault");
  assert.match(await text(page, "problem"), /^foreign.fault is ignored/);
  assert.equal(await text(page, "fault-title"), "Run 1 failed at game 1, move 3");
  await open(page, "bytes.log", "failed/test-01.fault");
  assert.match(await text(page, "problem"), /^test-01.fault is ignored: .*another log/);
  assert.ok(await page.locator("#fault").isHidden());
});

test("a damaged log names its line, and gives its first moves and bytes", async (t) => {
  const lines = desk.read("bytes.log").split("\n");
  desk.write("damaged.log", lines.with(599, "99 1").join("\n"));
  const page = await visit(t, SITE);
  await open(page, "damaged.log");
  assert.match(await text(page, "fault-cause"), /^Line 600: game 2, .*99 1 is outside/);
  const start = await saved(page, "Save message");
  assert.ok(start.length > 100 && start.equals(BYTES.subarray(0, start.length)), `${start.length}`);
  await press(page, "RU");
  assert.match(await text(page, "fault-cause"), /^Строка 600: партия 2, /);
  assert.deepEqual(await latinWords(page), []);
});

test("a log of `hide` that lost a line and is still legal is shown as damaged", async (t) => {
  desk.write("letter", "Meet me at noon.\n".repeat(30));
  const lines = desk.judge(["hide", "letter", "-o", "-"]).split("\n");
  desk.write("lost.log", lines.toSpliced(299, 1).join("\n"));
  desk.judge(["reveal", "--partial", "lost.log", "-o", "start.bin"], 1);
  const page = await visit(t, SITE);
  await open(page, "lost.log");
  assert.equal(await text(page, "fault-title"), "The log is damaged");
  assert.match(await text(page, "fault-cause"), /our spy never plays so/);
  assert.deepEqual(await saved(page, "Save message"), readFileSync(desk.path("start.bin")));
  assert.ok(await page.locator("#advice").isHidden());
});

test("a bad or oversized file is refused with its cause, and the page goes on", async (t) => {
  desk.write("notes.txt", "\nmy notes\n");
  desk.write("huge", Buffer.alloc(1_250_001));
  const page = await visit(t, SITE);
  await open(page, "notes.txt");
  assert.match(await text(page, "problem"), /^notes.txt is not a log. Line 2: .* found my notes/);
  await open(page, "notes.txt", "bytes.log");
  assert.match(await text(page, "problem"), /^notes.txt and bytes.log .*one log at a time/);
  await done(page, () => page.setInputFiles("#hide-file", desk.path("huge")));
  assert.equal(
    await text(page, "problem"),
    "huge has 1,250,001 bytes, and the limit is 1,250,000.",
  );
  await page.fill("#secret", "something else");
  assert.ok(await page.locator("#problem").isHidden());
  await open(page, "notes.txt");
  await press(page, "Play the bot");
  await page.locator("#home").click();
  await page.locator("#welcome").waitFor();
  assert.ok(await page.locator("#problem").isHidden());
  await open(page, "bytes.log");
  assert.equal(await text(page, "message-title"), "The message: 300 bytes");
});

test("long work shows its progress, and Cancel ends its worker", async (t) => {
  desk.write("large", Buffer.alloc(1_250_000));
  const page = await visit(t, SITE);
  const started = page.waitForEvent("worker");
  await page.setInputFiles("#hide-file", desk.path("large"));
  await page.waitForFunction(() => document.getElementById("progress").value > 0);
  assert.equal(await text(page, "step"), "Our spy is playing…");
  await Promise.all([(await started).waitForEvent("close"), press(page, "Cancel")]);
  assert.ok(await page.locator("#problem").isHidden());
  await open(page, "bytes.log");
  assert.equal(await text(page, "title"), "bytes.log");
});

test("games against the bot of the chosen n and k are reviewed", async (t) => {
  const page = await visit(t, SITE);
  await page.fill("#n", "5");
  await page.fill("#k", "1");
  await press(page, "Play the bot");
  await page.locator("#params").getByText("5 × 5 · k = 1").waitFor();
  await stopClock(page);
  for (const cell of [
    [3, 3],
    [1, 1],
  ]) {
    await page.mouse.click(...(await middleOf(page, 5, ...cell)));
    await page.clock.runFor(500);
  }
  assert.match(await text(page, "moves"), /^You \(3, 3\)Bot \((2, 5|5, 2)\)You \(1, 1\)$/);
  await done(page, () => press(page, "Review the games"));
  assert.deepEqual(await figures(page, "summary"), { Games: "1", Lost: "1", Blunders: "1" });
  await page.getByRole("link", { name: "Back" }).click();
  await page.getByRole("button", { name: "Next game" }).waitFor();

  await page.locator("#home").click();
  await page.reload();
  const kept = page.getByRole("button", { name: "Against the bot, n = 5, k = 1: 1 game" });
  await kept.waitFor();
  assert.ok(await asksBeforeClosing(page));
  await kept.click();
  await done(page, () => press(page, "Review the games"));
  assert.match((await saved(page, "Save log")).toString(), /^2\n5 1 0\n1\n3 3\n/);
  assert.ok(!(await asksBeforeClosing(page)));
});
