// The site's way to its data: the core, in a worker for all that can take long.

import { unpackBytes } from "../coach/data.js";
import { find, onClick, setText } from "../frame/dom.js";
import { say } from "../frame/language.js";
import { startCore } from "./core.js";

/** @import { Bot, Cell } from "../board/cells.js" */
/** @import { Core, Reply } from "./core.js" */

/** @type {[english: string, russian: string][]} By the numbers of chomp-site's `Step`. */
const STEPS = [
  ["Our spy is playing", "Наш шпион играет"],
  ["Checking the moves", "Проверяем ходы"],
  ["Looking for a message", "Ищем сообщение"],
  ["Drawing the heat maps", "Строим тепловые карты"],
  ["Measuring the waste", "Считаем потери"],
  ["Finding the blunders", "Ищем зевки"],
];

/** Why something that the reader asked for cannot be done. */
export class Refusal extends Error {
  /** @param {() => string} explain In the current language. */
  constructor(explain) {
    super(explain());
    this.explain = explain;
  }
}

export class Cancelled extends Error {}

export class Jobs {
  #script = URL.createObjectURL(new Blob([find("worker", HTMLScriptElement).text]));
  #dialog = find("busy", HTMLDialogElement);

  /** @param {string} packed The core's code. */
  static async start(packed) {
    const module = await WebAssembly.compile(await unpackBytes(packed));
    return new Jobs(module, await startCore(module, () => {}));
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Core} core For the jobs that take no time.
   */
  constructor(module, core) {
    this.module = module;
    /** @type {{file: number, log: number, side: number}} */
    this.limits = core("limits").Ok;
    this.bot = botOf(core);
    onClick("cancel", () => this.#dialog.close());
  }

  get isBusy() {
    return this.#dialog.open;
  }

  /**
   * Shows the progress until `work` is over. Closing that dialog cancels the job that is running.
   * @param {() => Promise<void>} work
   */
  async whileBusy(work) {
    showStep(undefined, 0);
    this.#dialog.showModal();
    try {
      await work();
    } finally {
      this.#dialog.close();
    }
  }

  /**
   * A fresh worker for each job gives all its memory back, and can be stopped at any point.
   * @param {unknown} request
   * @param {Uint8Array[]} files
   * @returns {Promise<Reply>}
   */
  run(request, files) {
    if (!this.isBusy) return Promise.reject(new Cancelled());
    const worker = new Worker(this.#script);
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => {
      this.#dialog.onclose = () => this.isBusy || reject(new Cancelled());
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data: { step, share, reply, crash } }) => {
        if (!this.isBusy) reject(new Cancelled());
        else if (reply) resolve(reply);
        else if (crash) reject(new Error(crash));
        else showStep(step, share);
      };
      worker.postMessage({ module: this.module, request, files });
    });
    return reply.finally(() => worker.terminate());
  }
}

/**
 * Hiding fills the bar once, and the steps of opening a log fill it again.
 * @param {number | undefined} step
 * @param {number} share
 */
function showStep(step, share) {
  const name = step === undefined ? say("Starting", "Начинаем") : say(...STEPS[step]);
  setText("step", `${name}…`);
  find("progress", HTMLProgressElement).value = step ? step / STEPS.length : share;
}

/**
 * @param {Core} core
 * @returns {Bot}
 */
function botOf(core) {
  /** @type {(n: number, k: string, played: Cell[]) => {moves: number[][], choice: number[]}} */
  const ask = (n, k, cells) => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return core({ bot: { n, k, seed, played: cells.map(({ x, y }) => [x, y]) } }).Ok;
  };
  const toCell = (/** @type {number[]} */ [x, y]) => ({ x, y });
  return {
    moves: (n, k, played) => ask(n, k, played).moves.map(toCell),
    choose: (n, k, played) => toCell(ask(n, k, played).choice),
  };
}
