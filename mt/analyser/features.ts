/** Folds a number into a hash. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashText(text: string): number {
  let hash = 0x1234567;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** The hashed features of one decision. A feature's place in the list tells its template from the others. */
export class Features {
  readonly hashes = new Int32Array(96);
  length = 0;

  clear(): this {
    this.length = 0;
    return this;
  }

  /** Adds the conjunction of up to three values. */
  add(a: number, b = 0, c = 0): void {
    const template = Math.imul(this.length + 1, 0x85ebca6b);
    this.hashes[this.length++] = mix(mix(mix(template, a), b), c);
  }
}
