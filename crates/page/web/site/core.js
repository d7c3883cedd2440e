// Calls the core, which is the judge's own code as WebAssembly. chomp-site describes its jobs.

/** @import { Words } from "../frame/language.js" */

/**
 * @typedef {{Ok?: any, Err?: Words, file: Uint8Array<ArrayBuffer>}} Reply
 *
 * @typedef {object} Doors
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => void} run
 */

/**
 * @param {WebAssembly.Module} module
 * @param {unknown} request
 * @param {Uint8Array[]} files
 * @param {(step: number, share: number) => void} progress
 * @returns {Promise<Reply>}
 */
export async function callCore(module, request, files = [], progress = () => {}) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const outputs = [];
  /** @type {(start: number, length: number) => Uint8Array} Until the memory next grows. */
  const bytesAt = (start, length) => new Uint8Array(doors.memory.buffer, start >>> 0, length);
  /** @type {(start: number, length: number) => unknown} */
  const give = (start, length) => outputs.push(bytesAt(start, length).slice());
  const { exports } = await WebAssembly.instantiate(module, { page: { give, progress } });
  const doors = /** @type {Doors} */ (exports);

  for (const input of [new TextEncoder().encode(JSON.stringify(request)), ...files]) {
    bytesAt(doors.reserve(input.length), input.length).set(input);
  }
  doors.run();
  const [reply, file] = outputs;
  return { ...JSON.parse(new TextDecoder().decode(reply)), file };
}
