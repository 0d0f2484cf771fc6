/** V8 itself copies a shorter piece of a string. */
const SHORTEST_SLICE = 13;

/** A word cut from a line keeps that line's whole block of text alive, so whatever stores words stores copies. */
export function ownCopy(word: string): string {
  return word.length < SHORTEST_SLICE ? word.toWellFormed() : Buffer.from(word).toString();
}
