// The judge and a browser, for the tests and the screenshot.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const ROOT = resolve(import.meta.dirname, "../../..");

/** `CHOMP_JUDGE`, or else the dev build. Relative paths start at the repository's root. */
export const JUDGE = resolve(
  ROOT,
  process.env.CHOMP_JUDGE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/chomp-judge"),
);

/** What `make site` writes. */
export const SITE = pathToFileURL(join(ROOT, "target/site/index.html")).href;

/**
 * The program that an environment variable names, or else the first of `names` on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!program) throw new Error(`no ${names[0]} on PATH: install it, or set ${variable}`);
  return program;
}

export function launchBrowser() {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Playwright needs a Firefox of its own, so Puppeteer drives the one that is installed. It would
 * let all files share one storage and relax the rules on cookies, which no user's Firefox does.
 * It must be a current one: Firefox 140 runs the pages, but their policy on scripts stops Puppeteer.
 */
export function launchFirefox() {
  const extraPrefsFirefox = {
    "remote.prefs.recommended": false,
    "security.fileuri.strict_origin_policy": true,
    "network.cookie.cookieBehavior": 5,
    "fission.webContentIsolationStrategy": 1,
  };
  const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox,
    timeout: 120_000,
  });
}

/** Runs in a page, and waits until the board and the chart have been drawn to their sizes. */
export function settle() {
  return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}

/** A temporary folder to call the judge from. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "chomp-page-"));

  constructor() {
    process.on("exit", () => rmSync(this.folder, { recursive: true }));
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @param {string} name */
  url(name) {
    return pathToFileURL(this.path(name)).href;
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} content
   */
  write(name, content) {
    writeFileSync(this.path(name), content);
  }

  /**
   * Writes `NAME.log`, and its page `NAME.html`.
   * @param {string} name
   * @param {string} log
   */
  replay(name, log) {
    this.write(`${name}.log`, log);
    this.judge(["replay", `${name}.log`, "-o", `${name}.html`]);
  }

  /**
   * Has our spy hide this many bytes in `NAME.log`, and writes its page `NAME.html`.
   * @param {string} name
   * @param {number} bytes
   * @param {string[]} options
   */
  hideAndReplay(name, bytes, ...options) {
    const tables = ["--tables", join(ROOT, "data/released/n32-k8.bin")];
    this.write("message", new Uint8Array(bytes));
    const log = this.judge(["hide", "message", "-o", "-", ...tables, ...options]);
    this.replay(name, log);
    return log;
  }

  /**
   * Returns what the judge prints.
   * @param {string[]} args
   */
  judge(args, exitCode = 0) {
    const { error, status, stdout, stderr } = spawnSync(JUDGE, args, {
      cwd: this.folder,
      maxBuffer: Infinity,
    });
    if (error) throw new Error(`${error.message}: run \`cargo build -p chomp-judge\``);
    if (status !== exitCode) throw new Error(`chomp-judge ended with ${status}: ${stderr}`);
    return stdout.toString();
  }
}
