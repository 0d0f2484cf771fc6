import { splitTokens } from './split.js';

/** A line of an order file: the index of the token at each new position. */
export function parseOrder(line: string): number[] {
  return splitTokens(line).map(Number);
}
