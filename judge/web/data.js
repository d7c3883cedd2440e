// The data that the judge wrote into the page. The types in src/page/ explain each field.

import { find } from "./dom.js";

/** @import { Cell } from "./rules.js" */

/**
 * @typedef {object} PageData
 * @property {number} n
 * @property {string} k
 * @property {Replay | null} replay
 */

/**
 * @typedef {object} Replay
 * @property {string} name
 * @property {number} m
 * @property {{games: number, lost: number, bits_per_game: number, score: number}} tally
 * @property {string | null} fault
 * @property {number | null} unfinishedGame
 * @property {number} firstGame
 * @property {string} moves
 * @property {Annotation | null} annotation
 * @property {string | null} whyNoHeatMap
 * @property {string[]} omissions
 */

/**
 * @typedef {object} Annotation
 * @property {string} millibits
 * @property {number} carryingTurns
 * @property {string} heatMaps
 * @property {number} lastMappedGame
 * @property {number} unsafeAgainst
 */

/** @returns {PageData} */
export function pageData() {
  return JSON.parse(find("data", HTMLScriptElement).text);
}

/** Reads packed bytes in order. */
export class ByteReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, offset = 0) {
    this.bytes = bytes;
    this.offset = offset;
  }

  /** @param {string} packed Base64 of gzip. */
  static async unpack(packed) {
    const characters = atob(packed);
    const gzip = new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
    const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new ByteReader(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  hasMore() {
    return this.offset < this.bytes.length;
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
