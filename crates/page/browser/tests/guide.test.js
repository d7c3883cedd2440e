// The kit's guide.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Desk, launchBrowser } from "../support.js";

const desk = new Desk();
desk.judge(["kit", "-o", "kit", "--tests", "1"]);

/** Runs in the page. What must be scrolled to is hidden, and is not printed. */
function hiddenCode() {
  const isOutside = (code, box) => code.getBoundingClientRect().right > box.right + 1;
  return [...document.querySelectorAll("code, code span")]
    .filter((code) =>
      isOutside(code, (code.closest("table") ?? document.body).getBoundingClientRect()),
    )
    .map((code) => code.textContent);
}

test("every command of the guides can be seen, printed and copied", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  for (const language of ["en", "ru"]) {
    await page.goto(desk.url(`kit/guide.${language}.html`));
    // A4 less its margins is 718 px wide.
    for (const [media, width] of [
      ["print", 718],
      ["screen", 390],
      ["screen", 1280],
    ]) {
      await page.emulateMedia({ media });
      await page.setViewportSize({ width, height: 800 });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.deepEqual(await page.evaluate(hiddenCode), [], `${language}, ${media}, ${width}`);
    }
    const longest = page.locator(".commands code", { hasText: /--out logs -- java "/ });
    await longest.click();
    const selected = await page.evaluate(() => getSelection().toString());
    assert.equal(selected.trim(), await longest.textContent());
    assert.match(selected, /^py -3 testing_tool.py .* -cp \. Starter/);
  }
});
