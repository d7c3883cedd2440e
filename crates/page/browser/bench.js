// Compares the CPU time that a full test takes to open on the site with that of `chomp-judge replay`.
// Give it a release build: CHOMP_JUDGE=target/release/chomp-judge npm run bench

import { spawnSync } from "node:child_process";

import { Desk, JUDGE, SITE, launchBrowser, settle } from "./support.js";

const ROUNDS = process.argv.includes("--quick") ? 1 : 3;

const desk = new Desk();
desk.hideAndReplay("full", 100_000 / 8);
const browser = await launchBrowser();

function nativeSeconds() {
  const script = 'TIMEFORMAT="%U %S"; time "$0" replay full.log -o full.html 2> /dev/null';
  const { stderr } = spawnSync("bash", ["-c", script, JUDGE], { cwd: desk.folder });
  const [user, system] = stderr.toString().trim().split(" ").map(Number);
  return user + system;
}

/**
 * From choosing the file, in a fresh page, to the replay on show. This counts the page's whole
 * process: its own thread, the worker, and the compiler of WebAssembly.
 */
async function siteSeconds() {
  const page = await browser.newPage();
  await page.goto(SITE);
  await page.locator("#example").waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const clock = async () => {
    await page.evaluate(settle);
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ProcessTime")?.value ?? NaN;
  };
  const before = await clock();
  await page.setInputFiles("#log-files", desk.path("full.log"));
  await page.waitForURL(/#start$/);
  const after = await clock();
  await page.close();
  return after - before;
}

const rounds = [];
while (rounds.length < ROUNDS) rounds.push({ native: nativeSeconds(), site: await siteSeconds() });
await browser.close();

const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[ROUNDS >> 1];
const [native, site] = [median(rounds.map((it) => it.native)), median(rounds.map((it) => it.site))];
const ratio = (site / native).toFixed(2);
console.log(`CPU: native ${native.toFixed(2)} s, site ${site.toFixed(2)} s, ratio ${ratio}`);
