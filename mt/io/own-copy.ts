/** A word cut from a line keeps that line's whole block of text alive, so whatever stores words stores copies. */
export function ownCopy(word: string): string {
  return Buffer.from(word).toString();
}
