// The judge and a browser, for the tests and the screenshot.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "..");

/** `CHOMP_JUDGE`, or else the dev build. Relative paths start at the repository's root. */
const JUDGE = resolve(
  ROOT,
  process.env.CHOMP_JUDGE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/chomp-judge"),
);

/** Starts the browser that `CHROMIUM` names, or else one on PATH. */
export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no chromium on PATH: install it, or set CHROMIUM");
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
   * Returns what the judge prints.
   * @param {string[]} args
   */
  judge(args, exitCode = 0) {
    const { error, status, stdout, stderr } = spawnSync(JUDGE, args, { cwd: this.folder });
    if (error) throw new Error(`${error.message}: run \`cargo build -p chomp-judge\``);
    if (status !== exitCode) throw new Error(`chomp-judge ended with ${status}: ${stderr}`);
    return stdout.toString();
  }
}
