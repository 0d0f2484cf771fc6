/** A running 53-bit hash. Ten million different texts hold a collision in about one corpus of 200. */
export class Fingerprint {
  private high = 0x011c9dc5;
  private low = 0x1e3779b9;

  add(code: number): void {
    const high = Math.imul(this.high ^ code, 0x85ebca6b);
    const low = Math.imul(this.low ^ code, 0xc2b2ae35);
    this.high = high ^ (high >>> 13);
    this.low = low ^ (low >>> 16);
  }

  /** Uniform in [1, FINGERPRINT_RANGE). */
  get value(): number {
    return (Math.imul(this.high ^ this.low, 0x27d4eb2f) >>> 11) * 2 ** 32 + (this.low >>> 0) || 1;
  }
}

/** The fingerprint of some texts, white space aside. */
export function fingerprint(texts: string[]): number {
  const hash = new Fingerprint();
  for (const text of texts) {
    for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0x20) hash.add(text.charCodeAt(i));
    hash.add(0);
  }
  return hash.value;
}

export const FINGERPRINT_RANGE = 2 ** 53;

/** An open-addressed set of fingerprints: 16 to 32 bytes each, where a `Set` takes more and stops at 2^24. */
export class FingerprintSet {
  private slots = new Float64Array(1024);
  private size = 0;

  /** Returns whether the fingerprint is new. */
  add(print: number): boolean {
    const slot = this.find(print);
    if (this.slots[slot] === print) return false;
    this.slots[slot] = print;
    if (++this.size * 2 > this.slots.length) this.grow();
    return true;
  }

  private find(print: number): number {
    const mask = this.slots.length - 1;
    let slot = print & mask;
    while (this.slots[slot] !== 0 && this.slots[slot] !== print) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    for (const print of old) if (print !== 0) this.slots[this.find(print)] = print;
  }
}
