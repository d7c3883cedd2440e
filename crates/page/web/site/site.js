// The site: which view the URL asks for, and what the reader can do from each.

import { clamp } from "../board/cells.js";
import { Coach } from "../coach/coach.js";
import { onClick } from "../frame/dom.js";
import { say, sayWords } from "../frame/language.js";
import { sentence } from "../frame/wording.js";
import { Match } from "../play/match.js";
import { showPlay } from "../play/play.js";
import { OPENING } from "../replay/address.js";
import { showReplay } from "../replay/replay.js";
import { readBytes, sortFiles } from "./files.js";
import { showHome } from "./home.js";
import { Cancelled, Refusal } from "./jobs.js";
import { showMessage } from "./message.js";

/** @import { Words } from "../frame/language.js" */
/** @import { LogFiles } from "./files.js" */
/** @import { Jobs } from "./jobs.js" */

/**
 * @typedef {object} Opened
 * @property {File} log
 * @property {boolean} isMadeHere Whether the reader has the log nowhere else.
 * @property {Coach} coach
 * @property {{isWhole: boolean, isBytes: boolean, bits: number} | null} message
 * @property {Uint8Array<ArrayBuffer>} file The message itself.
 * @property {Words | null} ignoredFault Why the fault file does not count.
 */

export class Site {
  /** @type {Refusal | undefined} Why the last job failed. */
  problem;
  /** @type {Opened | undefined} */
  #opened;
  /** @type {Map<string, Match>} By their fragments. */
  #matches = new Map();

  /** @param {Jobs} jobs */
  constructor(jobs) {
    this.jobs = jobs;
  }

  start() {
    addEventListener("hashchange", () => this.#follow());
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => this.#drop(event));
    this.#follow();
  }

  /** @param {File} file */
  hide(file) {
    this.#work(async () => {
      const { Err, file: log } = await this.jobs.run("hide", [
        await readBytes(file, this.jobs.limits.file),
      ]);
      if (Err) throw new Refusal(() => sentence(sayWords(Err)));
      await this.#review({ log: new File([log], "games.log") }, true);
    });
  }

  /**
   * @param {File[]} files A log, and perhaps its fault.
   * @param {boolean} isMadeHere
   */
  open(files, isMadeHere = false) {
    this.#work(() => this.#review(sortFiles(files, this.#opened?.log), isMadeHere));
  }

  /** @param {DragEvent} event */
  #drop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    const isToHide = event.target instanceof Element && event.target.closest("#hide-form");
    if (!isToHide) this.open(files);
    else if (files.length === 1) this.hide(files[0]);
    else
      this.#refuse(new Refusal(() => say("Hide one file at a time.", "Прячьте по одному файлу.")));
  }

  /**
   * @param {LogFiles} files
   * @param {boolean} isMadeHere
   */
  async #review({ log, words, data }, isMadeHere) {
    const read = (/** @type {File | undefined} */ file) => readBytes(file, this.jobs.limits.log);
    const inputs = await Promise.all([log, words, data].map(read));
    const { Ok, Err, file } = await this.jobs.run({ open: { name: log.name } }, inputs);
    if (Err) {
      const refusal = () => say(`${log.name} is not a log`, `${log.name} — не лог`);
      throw new Refusal(() => `${refusal()}. ${sentence(sayWords(Err))}`);
    }
    const { n, k, replay } = Ok.page;
    const coach = await Coach.unpack({ ...replay, n, k });
    if (!this.jobs.isBusy) return;
    this.#opened = { ...Ok, log, isMadeHere, coach, file };
    history.pushState(null, "", OPENING);
    this.#showOpened();
  }

  /** @param {() => Promise<void>} work */
  async #work(work) {
    if (this.jobs.isBusy) return;
    this.problem = undefined;
    try {
      await this.jobs.whileBusy(work);
    } catch (error) {
      if (error instanceof Cancelled) return;
      const crash = () =>
        `${say("The work stopped, perhaps for want of memory", "Работа прервалась — возможно, не хватило памяти")}: ${error}`;
      this.#refuse(error instanceof Refusal ? error : new Refusal(crash));
    }
  }

  /** @param {Refusal} problem */
  #refuse(problem) {
    this.problem = problem;
    if (location.hash) history.pushState(null, "", "#");
    showHome(this);
  }

  /** A replay on show follows the places in its log by itself. */
  #follow() {
    const fields = new URLSearchParams(location.hash.slice(1));
    if (fields.has("play")) return this.#showMatch(fields);
    if (!location.hash || !this.#opened) return showHome(this);
    if (document.body.dataset.view !== "replay") this.#showOpened();
  }

  #showOpened() {
    if (!this.#opened) return;
    showReplay(this.#opened.coach, this.jobs.bot);
    showMessage(this.#opened);
  }

  /** @param {URLSearchParams} fields */
  #showMatch(fields) {
    const { side } = this.jobs.limits;
    const n = clamp(parseInt(fields.get("n") ?? "") || side, 2, side);
    const k = String(clamp(parseInt(fields.get("k") ?? "") || 1, 1, side ** 2));
    const match = this.#matches.get(location.hash) ?? new Match(n, k);
    this.#matches.set(location.hash, match);
    this.problem = undefined;
    showPlay(match, this.jobs.bot);
    onClick("review", () => {
      if (match.finishedGames.length > 0) this.open([new File([match.log], "chomp.log")], true);
    });
  }
}
