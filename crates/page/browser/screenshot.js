// Retakes docs/replay.png from a full test of our spy, and docs/site.png.

import { join } from "node:path";

import { Desk, ROOT, SITE, launchBrowser, settle } from "./support.js";

const desk = new Desk();
desk.hideAndReplay("games", 100_000 / 8);

const browser = await launchBrowser();
for (const [name, address, width, height] of [
  ["replay", `${desk.url("games.html")}#game=41&move=121`, 1366, 654],
  ["site", SITE, 1100, 690],
]) {
  const page = await browser.newPage({ viewport: { width, height }, locale: "en" });
  await page.goto(address);
  await page.locator("main").waitFor();
  await page.evaluate(settle);
  await page.screenshot({ path: join(ROOT, `docs/${name}.png`) });
}
await browser.close();
