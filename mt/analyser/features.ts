import { mix } from '../hash.js';

/** At most 128, or the sums in `Classifier.score` could overflow. */
const CAPACITY = 64;

/** The hashed features of one decision. A feature's place in the list tells its template from the others. */
export class Features {
  readonly hashes = new Int32Array(CAPACITY);
  length = 0;

  /** Lists that share a classifier differ in `group`. */
  constructor(private readonly group = 0) {}

  clear(): this {
    this.length = 0;
    return this;
  }

  /** Adds the conjunction of up to three values. */
  add(a: number, b = 0, c = 0): void {
    const template = Math.imul(this.group * CAPACITY + this.length + 1, 0x85ebca6b);
    this.hashes[this.length++] = mix((template + Math.imul(b, 0xc2b2ae35) + Math.imul(c, 0x27d4eb2f)) | 0, a);
  }

  /** Adds values that share a template. These go last, since their number varies. */
  addBag(values: number[]): void {
    for (const value of values) this.hashes[this.length++] = value;
  }
}
