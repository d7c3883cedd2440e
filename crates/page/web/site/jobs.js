// The site's way to its data: the reader's files, and the core in a worker.

import { unpackBytes } from "../coach/data.js";
import { say } from "../frame/language.js";
import { find, onClick, setText } from "../frame/view.js";
import { callCore } from "./core.js";

/** @import { Reply } from "./core.js" */

/** @type {[english: string, russian: string][]} By the numbers of chomp-review's `Stage`. */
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
  /**
   * @param {string} en
   * @param {string} ru
   */
  constructor(en, ru) {
    super(en);
    this.words = { en, ru };
  }
}

export class Cancelled extends Error {}

export class Jobs {
  #script = URL.createObjectURL(new Blob([find("worker", HTMLScriptElement).text]));
  #dialog = find("busy", HTMLDialogElement);

  /** @param {string} packed The core's code. */
  static async start(packed) {
    const module = await WebAssembly.compile(await unpackBytes(packed));
    return new Jobs(module, (await callCore(module, "limits")).Ok);
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {{file: number, log: number, side: number}} limits
   */
  constructor(module, limits) {
    this.module = module;
    this.limits = limits;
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
    setText("cancel", say("Cancel", "Отменить"));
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
 * @typedef {object} TestFiles
 * @property {File} [log]
 * @property {File} [words] Its `.fault`.
 * @property {File} [data] Its `.fault.json`.
 * @property {boolean} hasSecret Whether its `.secret` came too, which shows that it is a test.
 */

/** What else the judge and the kit's tool save of a test. It may be chosen along with the log. */
const BYSTANDERS = /\.(secret|answer|stderr|html)$/i;
const FAULTS = /\.fault(\.json)?$/i;

/**
 * @param {File[]} files
 * @returns {TestFiles}
 */
export function sortFiles(files) {
  /** @type {(isOfKind: (name: string) => boolean) => File | undefined} */
  const only = (isOfKind) => {
    const [first, second] = files.filter(({ name }) => isOfKind(name));
    if (!second) return first;
    throw new Refusal(
      `${first.name} and ${second.name} are not of one test. Choose one log at a time, with its fault files if it has any.`,
      `${first.name} и ${second.name} — не файлы одного теста. Выберите один лог и, если они есть, его файлы сбоя.`,
    );
  };
  return {
    log: only((name) => !FAULTS.test(name) && (files.length === 1 || !BYSTANDERS.test(name))),
    words: only((name) => /\.fault$/i.test(name)),
    data: only((name) => /\.fault\.json$/i.test(name)),
    hasSecret: files.some(({ name }) => /\.secret$/i.test(name)),
  };
}

/**
 * @param {File | undefined} file None gives no bytes.
 * @param {number} limit
 */
export async function readBytes(file, limit) {
  if (!file) return new Uint8Array();
  const { name, size } = file;
  if (size > limit) {
    throw new Refusal(
      `${name} has ${size.toLocaleString("en")} bytes, and the limit is ${limit.toLocaleString("en")}.`,
      `${name}: размер в байтах — ${size.toLocaleString("ru")}, а предел — ${limit.toLocaleString("ru")}.`,
    );
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal(
      `${name} cannot be read: it is a folder, or has changed since it was chosen.`,
      `${name} не читается: это папка, или файл изменился после того, как его выбрали.`,
    );
  }
}
