// The site: which view the URL asks for, and what the reader can do from each.

import { clamp } from "../board/cells.js";
import { Coach } from "../coach/coach.js";
import { sayWords, sentence } from "../frame/language.js";
import { askBeforeClosing, onClick, setProse, showView, startPage } from "../frame/view.js";
import { Match } from "../play/match.js";
import { PlayView } from "../play/play.js";
import { bindReplay } from "../replay/replay.js";
import { OPENING } from "../replay/transport.js";
import { bindHome, matchAddress, showMessage } from "./cards.js";
import { Cancelled, Jobs, Refusal, readBytes, sortFiles } from "./jobs.js";

/** @import { Words } from "../frame/language.js" */
/** @import { TestFiles } from "./jobs.js" */

/**
 * @typedef {object} Opened A log, with the core's review of it.
 * @property {File} log
 * @property {boolean} hasSecret
 * @property {"file" | "hiding" | Match} origin
 * @property {boolean} isUnsaved Whether it was hidden here, and exists nowhere else.
 * @property {Coach} coach
 * @property {{isWhole: boolean, isBytes: boolean, bits: number} | null} message
 * @property {Uint8Array<ArrayBuffer>} file The message itself.
 * @property {Words | null} ignoredFault Why the fault file does not count.
 */

export class Site {
  /** @type {Opened[]} Those that are not saved, and at the end the one that was last on show. */
  logs = [];
  /** @type {Refusal | undefined} Why the reader's last step failed. The next step clears it. */
  #problem;
  #hiddenLogs = 0;

  /** @param {Jobs} jobs */
  constructor(jobs) {
    this.jobs = jobs;
    Match.restore();
    askBeforeClosing(() => this.logs.some(({ isUnsaved }) => isUnsaved));
    addEventListener("hashchange", () => this.#follow());
    addEventListener("input", () => this.#report(undefined));
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => this.#drop(event));
    this.#follow();
  }

  /** @param {File} file */
  hide(file) {
    this.#work(async () => {
      const message = await readBytes(file, this.jobs.limits.file);
      const { Err, file: log } = await this.jobs.run("hide", [message]);
      if (Err) throw new Refusal(sentence(Err.en), sentence(Err.ru));
      const name = this.#hiddenLogs === 0 ? "games.log" : `games-${this.#hiddenLogs + 1}.log`;
      this.show(await this.#review(new File([log], name), "hiding"));
      this.#hiddenLogs++;
    });
  }

  /** @param {File[]} files A log with any of its test's files, or a fault for the last log. */
  open(files) {
    this.#work(async () => {
      const [test, last] = [sortFiles(files), this.logs.at(-1)];
      const fault = test.words ?? test.data;
      // Games that were made here are of no test, so no fault can be theirs.
      const log = test.log ?? (fault && last?.origin === "file" ? last.log : undefined);
      if (!log) throw noLogAmong(files);
      if (!test.log && last?.hasSecret) test.hasSecret = true;
      const opened = await this.#review(log, "file", test);
      const { ignoredFault } = opened;
      // A fault that came alone and does not count changes nothing.
      if (test.log || opened.coach.log.fault) this.show(opened);
      if (!ignoredFault) return;
      const { en, ru } = ignoredFault;
      throw new Refusal(
        `${fault?.name} is ignored: ${en}.`,
        `Файл ${fault?.name} не учтён: ${ru}.`,
      );
    });
  }

  /** @param {Opened} opened */
  show(opened) {
    this.logs = [...this.logs.filter((other) => other.isUnsaved && other !== opened), opened];
    this.#problem = undefined;
    // One replay takes the place of another, so that Back leaves both.
    if (document.body.dataset.view === "replay") history.replaceState(null, "", OPENING);
    else history.pushState(null, "", OPENING);
    this.#showReplay(opened);
  }

  /** @param {DragEvent} event */
  #drop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    const isToHide = event.target instanceof Element && event.target.closest("#hide-form");
    if (!isToHide) this.open(files);
    else if (files.length === 1) this.hide(files[0]);
    else this.#report(new Refusal("Hide one file at a time.", "Прячьте по одному файлу."));
  }

  /**
   * @param {File} log
   * @param {Opened["origin"]} origin
   * @param {TestFiles} test
   * @returns {Promise<Opened>}
   */
  async #review(log, origin, { words, data, hasSecret } = { hasSecret: false }) {
    const read = (/** @type {File | undefined} */ file) => readBytes(file, this.jobs.limits.log);
    const inputs = await Promise.all([log, words, data].map(read));
    const isOwn = origin === "hiding";
    const names = { name: log.name, wordsName: words?.name, dataName: data?.name };
    const open = { ...names, hasSecret, isOwn };
    const { Ok, Err, file } = await this.jobs.run({ open }, inputs);
    if (Err) {
      const [en, ru] = [sentence(Err.en), sentence(Err.ru)];
      throw new Refusal(`${log.name} is not a log. ${en}`, `${log.name} — не лог. ${ru}`);
    }
    const { n, k, replay } = Ok.page;
    const back = origin instanceof Match ? matchAddress(origin) : null;
    const coach = await Coach.unpack({ ...replay, n, k, back });
    if (!this.jobs.isBusy) throw new Cancelled();
    return { ...Ok, log, hasSecret, origin, isUnsaved: isOwn, coach, file };
  }

  /** @param {() => Promise<void>} work */
  async #work(work) {
    if (this.jobs.isBusy) return;
    this.#report(undefined);
    try {
      await this.jobs.whileBusy(work);
    } catch (error) {
      if (error instanceof Cancelled) return;
      const en = `The work stopped, perhaps for want of memory: ${error}`;
      const ru = `Работа прервалась — возможно, не хватило памяти: ${error}`;
      this.#report(error instanceof Refusal ? error : new Refusal(en, ru));
    }
  }

  /** @param {Refusal | undefined} problem It is shown above the view, which stays as it is. */
  #report(problem) {
    this.#problem = problem;
    setProse("problem", problem ? sayWords(problem.words) : "");
    if (problem) scrollTo(0, 0);
  }

  #follow() {
    const [fields, last] = [new URLSearchParams(location.hash.slice(1)), this.logs.at(-1)];
    this.#problem = undefined;
    if (fields.has("play")) this.#showMatch(fields);
    else if (!location.hash || !last) this.#showView("home", () => bindHome(this));
    // A replay on show follows the places in its log by itself.
    else if (document.body.dataset.view !== "replay") this.#showReplay(last);
  }

  /** @type {typeof showView} */
  #showView(name, bind) {
    showView(name, () => {
      bind();
      this.#report(this.#problem);
    });
  }

  /** @param {Opened} opened */
  #showReplay(opened) {
    this.#showView("replay", () => {
      bindReplay(opened.coach);
      showMessage(opened);
    });
  }

  /** @param {URLSearchParams} fields */
  #showMatch(fields) {
    const { side } = this.jobs.limits;
    const n = clamp(parseInt(fields.get("n") ?? "") || side, 2, side);
    const match = Match.on(n, String(clamp(parseInt(fields.get("k") ?? "") || 1, 1, side ** 2)));
    const review = async () =>
      this.show(await this.#review(new File([match.log], "chomp.log"), match));
    this.#showView("play", () => {
      new PlayView(match);
      onClick("review", () => match.finishedGames.length > 0 && this.#work(review));
    });
  }
}

/** @param {File[]} files */
function noLogAmong([{ name }]) {
  return new Refusal(
    `${name} is ignored: it came without its log. Choose the .log file together with its fault files.`,
    `Файл ${name} не учтён: с ним нет его лога. Выберите файл .log вместе с его файлами сбоя.`,
  );
}

startPage(async (/** @type {string} */ core) => new Site(await Jobs.start(core)));
