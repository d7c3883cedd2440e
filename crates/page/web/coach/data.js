// The judge's review of a log. The types in chomp-review's `page` module explain each field.

/** @import { Cell } from "../board/cells.js" */
/** @import { Words } from "../frame/language.js" */
/** @import { Log } from "../replay/log.js" */

/**
 * @typedef {object} PageData
 * @property {number} n
 * @property {string} k
 * @property {(Omit<Log, "n" | "k"> & Findings) | null} replay
 */

/** @typedef {Log & Findings} Review */

/**
 * @typedef {object} Findings
 * @property {"ours" | "hand" | "other" | "unknown"} player
 * @property {number} fullMarks
 * @property {string} moves
 * @property {{turns: string, blunders: number} | null} safety
 * @property {Heat | null} heat
 * @property {{millibits: string, carryingTurns: number} | null} carried
 * @property {Waste | null} waste
 * @property {Words | null} whyNoWaste
 * @property {{change: Words, points: number} | null} advice
 * @property {Words[]} omissions
 */

/**
 * @typedef {object} Heat
 * @property {string} maps
 * @property {number} lastGame
 * @property {number} guardsAgainst
 * @property {number} largestBite
 * @property {number} smallestSafeBoard
 */

/**
 * @typedef {object} Waste As in `analyse --json`.
 * @property {number} best
 * @property {number | null} bits_per_game
 * @property {number} total
 * @property {number} bite_sizes
 * @property {number} placement
 * @property {number | null} coding
 * @property {number} unsafe_moves
 * @property {number | null} last_game
 * @property {Phase[]} phases
 *
 * @typedef {{most_cells: number, fewest_cells: number, player: Sizes, best: Sizes}} Phase
 * @typedef {{mean: number, shares: number[]}} Sizes
 */

/** @param {string} packed Base64 of gzip. */
export async function unpackBytes(packed) {
  const characters = atob(packed);
  const gzip = new Uint8Array(characters.length);
  for (let at = 0; at < gzip.length; at++) gzip[at] = characters.charCodeAt(at);
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Reads packed bytes in order. */
export class ByteReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, offset = 0) {
    this.bytes = bytes;
    this.offset = offset;
  }

  /** @param {string} packed */
  static async unpack(packed) {
    return new ByteReader(await unpackBytes(packed));
  }

  *remainingCells() {
    while (this.offset < this.bytes.length) yield this.cell();
  }

  /** @param {number} count */
  skip(count) {
    this.offset += count;
  }

  byte() {
    return this.bytes[this.offset++];
  }

  twoBytes() {
    return this.byte() + 256 * this.byte();
  }

  /** @returns {Cell} */
  cell() {
    return { x: this.byte(), y: this.byte() };
  }
}
