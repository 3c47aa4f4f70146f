import { History } from './history.ts';
import type { Purse } from './purse.ts';

/**
 * The stored form, little-endian:
 *
 *     byte 0    format version
 *          1    number of throws in the rule set
 *          2    uint16: length of the history
 *          4    uint32: rounds ever seen
 *          8    float64: funds
 *         16    the history, oldest first, a byte each: the place of the person's throw in the high four
 *               bits and of the computer's in the low four, or 255 between games
 *         ...   float32s: the forecast's state
 *
 * Only the last part depends on the model. A release that changes the clues takes the next version, and
 * rebuilds that part of an older memory by learning its history again.
 */
export interface Memory {
  readonly purse: Purse;
  readonly history: History;
  readonly state: Float32Array;
}

const VERSION = 1;
const HEADER = 16;

export function encodeMemory({ purse, history, state }: Memory, throws: number): Uint8Array {
  const bytes = new Uint8Array(HEADER + history.entries.length + state.byteLength);
  const header = new DataView(bytes.buffer);
  header.setUint8(0, VERSION);
  header.setUint8(1, throws);
  header.setUint16(2, history.entries.length, true);
  header.setUint32(4, purse.rounds, true);
  header.setFloat64(8, purse.funds, true);
  bytes.set(history.entries, HEADER);
  bytes.set(new Uint8Array(state.buffer), HEADER + history.entries.length);
  return bytes;
}

export function decodeMemory(bytes: Uint8Array, throws: number, stateLength: number): Memory {
  const refusal = (reason: string): Error => new RangeError(`The reader's memory ${reason}.`);
  if (bytes.length < HEADER) throw refusal('is cut short');
  if (bytes[0] !== VERSION) throw refusal(`has format ${bytes[0]}, and this release reads ${VERSION}`);
  if (bytes[1] !== throws) throw refusal(`is for ${bytes[1]} throws, not ${throws}`);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const end = HEADER + header.getUint16(2, true);
  const state = new Float32Array(stateLength);
  if (bytes.length !== end + state.byteLength) throw refusal('has the wrong length');
  new Uint8Array(state.buffer).set(bytes.subarray(end));
  const purse = { rounds: header.getUint32(4, true), funds: header.getFloat64(8, true) };
  return { purse, history: new History(bytes.subarray(HEADER, end)), state };
}
