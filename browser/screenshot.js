// Retakes docs/replay.png from a full test played with the built-in tables.

import { join } from "node:path";

import { Desk, ROOT, launchBrowser } from "./support.js";

const desk = new Desk();
desk.write("message", new Uint8Array(100_000 / 8));
desk.judge(["hide", "message", "-o", "games.log"]);
desk.judge(["replay", "games.log", "-o", "page.html"]);

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(`${desk.url("page.html")}#game=41&move=121`);
await page.locator("main").waitFor();
await page.screenshot({ path: join(ROOT, "docs/replay.png"), fullPage: true });
await browser.close();
