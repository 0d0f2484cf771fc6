/**
 * A word as sacreBLEU sees one. JavaScript's `\s` would not do: it takes U+FEFF for a space,
 * and neither U+0085 nor the separators U+001C to U+001F.
 */
// eslint-disable-next-line no-control-regex
const WORD = /[^\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;

/** Splits at white space only. */
export function splitWords(line: string): string[] {
  return line.match(WORD) ?? [];
}

/** Drops the white space after the last word. */
export function trimEnd(line: string): string {
  let end = line.length;
  while (end > 0 && splitWords(line[end - 1]).length === 0) end--;
  return line.slice(0, end);
}
