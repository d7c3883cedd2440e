// The reader's files: which is which, and reading them within the limits.

import { say } from "../frame/language.js";
import { figure } from "../frame/wording.js";
import { Refusal } from "./jobs.js";

/**
 * @typedef {object} LogFiles
 * @property {File} log
 * @property {File} [words] Its `.fault`.
 * @property {File} [data] Its `.fault.json`.
 */

/** What else `run --out` saves of a test. It may be chosen along with the log, and is passed over. */
const BYSTANDERS = /\.(secret|answer|stderr)$/i;

/**
 * @param {File[]} files
 * @param {File | undefined} lastLog A fault that comes alone is taken to be this log's.
 * @returns {LogFiles}
 */
export function sortFiles(files, lastLog) {
  const named = (/** @type {RegExp} */ ending) => files.filter(({ name }) => ending.test(name));
  const [words, data] = [named(/\.fault$/i), named(/\.fault\.json$/i)];
  const others = files.filter((file) => !words.includes(file) && !data.includes(file));
  const logs = others.filter(({ name }) => files.length === 1 || !BYSTANDERS.test(name));
  if (Math.max(logs.length, words.length, data.length) > 1) {
    throw new Refusal(() =>
      say(
        "Choose one log at a time, with its fault files if it has any.",
        "Выберите один лог и, если они есть, его файлы сбоя.",
      ),
    );
  }
  const log = logs.at(0) ?? (words.length + data.length > 0 ? lastLog : undefined);
  if (log) return { log, words: words.at(0), data: data.at(0) };
  throw new Refusal(() =>
    say(
      "There is no log here. Choose the .log file together with its fault files.",
      "Здесь нет лога. Выберите файл .log вместе с его файлами сбоя.",
    ),
  );
}

/**
 * @param {File | undefined} file None gives no bytes.
 * @param {number} limit
 */
export async function readBytes(file, limit) {
  if (!file) return new Uint8Array();
  const { name, size } = file;
  if (size > limit) {
    throw new Refusal(() =>
      say(
        `${name} has ${figure(size)} bytes, and the limit is ${figure(limit)}.`,
        `${name}: размер в байтах — ${figure(size)}, а предел — ${figure(limit)}.`,
      ),
    );
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal(() =>
      say(
        `${name} cannot be read: it is a folder, or has changed since it was chosen.`,
        `${name} не читается: это папка, или файл изменился после того, как его выбрали.`,
      ),
    );
  }
}
