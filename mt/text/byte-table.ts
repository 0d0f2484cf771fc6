import { ByteBuffer, copyBytes } from './byte-buffer.js';

/** A record is its key's length, its key in whole words of four bytes, and then its value. */
const HEADER = 4;

const padded = (length: number): number => (length + 3) & ~3;

/**
 * A hash table whose keys are stretches of a `ByteBuffer`, so that a word is looked up without being decoded. Keys and
 * values lie side by side in `records`; a value is known by its offset there, and its layout is the caller's.
 */
export class ByteTable {
  readonly records = new ByteBuffer();
  /** The bytes of `records` in use. Offset 0 is left out: it marks an empty slot. */
  size = HEADER;
  /** Pairs of a hash and a record's offset, probed linearly. */
  private slots = new Int32Array(1 << 12);
  private count = 0;

  /** The offset of the key's value, or 0. */
  find(text: DataView, start: number, end: number): number {
    const { slots } = this;
    const records = this.records.view;
    const hash = hashOf(text, start, end);
    const mask = slots.length - 2;
    for (let slot = hash & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const record = slots[slot + 1];
      if (slots[slot] !== hash || records.getInt32(record, true) !== end - start) continue;
      let at = record + HEADER;
      let i = start;
      for (; end - i > 4 && records.getInt32(at, true) === text.getInt32(i, true); i += 4) at += 4;
      if (end - i <= 4 && lastWord(records, at, end - i) === lastWord(text, i, end - i)) return at + 4;
    }
    return 0;
  }

  /** Adds a new key, not empty, with room for its value, and returns the value's offset. */
  add(text: DataView, start: number, end: number, valueBytes: number): number {
    const record = this.size;
    const value = record + HEADER + padded(end - start);
    this.size = value + padded(valueBytes);
    this.records.reserve(this.size);
    this.records.view.setInt32(record, end - start, true);
    copyBytes(text, start, end - start, this.records.view, record + HEADER);
    if (4 * ++this.count > this.slots.length) this.grow();
    this.place(hashOf(text, start, end), record);
    return value;
  }

  /** Each key and the offset of its value, in the order added, where all values have one size. */
  *entries(valueBytes: number): Generator<[key: string, value: number]> {
    const { bytes, view } = this.records;
    for (let record = HEADER; record < this.size;) {
      const [key, length] = [record + HEADER, view.getInt32(record, true)];
      yield [bytes.toString('utf8', key, key + length), key + padded(length)];
      record = key + padded(length) + padded(valueBytes);
    }
  }

  clear(): void {
    this.slots.fill(0);
    this.count = 0;
    this.size = HEADER;
  }

  private place(hash: number, record: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = record;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.place(old[slot], old[slot + 1]);
  }
}

/** The last one to four bytes of a key, without whatever follows them. */
function lastWord(view: DataView, at: number, length: number): number {
  return view.getInt32(at, true) << (32 - 8 * length);
}

function hashOf(text: DataView, start: number, end: number): number {
  let hash = end - start;
  let i = start;
  for (; end - i > 4; i += 4) hash = mix(hash ^ text.getInt32(i, true));
  return mix(mix(hash ^ lastWord(text, i, end - i)));
}

export function mix(bits: number): number {
  const product = Math.imul(bits, 0x9e3779b1);
  return product ^ (product >>> 15);
}
