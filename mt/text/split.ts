/** The tokens of a line that a tokeniser wrote. */
export function splitTokens(line: string): string[] {
  return line === '' ? [] : line.split(' ');
}
