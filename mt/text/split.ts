/** The tokens of a line that a tokeniser wrote. */
export function splitTokens(line: string): string[] {
  return line === '' ? [] : line.split(' ');
}

/** The tokens of a line from anywhere else, with any white space between them. */
export function splitAtSpaces(line: string): string[] {
  return line.match(/\S+/g) ?? [];
}
