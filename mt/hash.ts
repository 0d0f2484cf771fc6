// A quick 32-bit hash. Analysers, raters' orders and names on disk depend on its values.

/** Folds a number into a hash. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x1234567;
  for (let i = start; i < end; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}
