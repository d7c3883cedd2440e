// Retakes docs/replay.png from a full test of our spy.

import { join } from "node:path";

import { Desk, ROOT, launchBrowser } from "./support.js";

const desk = new Desk();
desk.hideAndReplay("games", 100_000 / 8);

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1366, height: 654 } });
await page.goto(`${desk.url("games.html")}#game=41&move=121`);
await page.locator("main").waitFor();
await page.screenshot({ path: join(ROOT, "docs/replay.png") });
await browser.close();
