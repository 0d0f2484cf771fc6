/** The most tokens that are ordered at once. */
export const MAX_LENGTH = 100;

/** Where a later word of the source stands from an earlier one, in the target's order. */
export const FAR_AFTER = 0;
export const JUST_AFTER = 1;
export const JUST_BEFORE = 2;
export const FAR_BEFORE = 3;
export const RELATIONS = 4;

/** A probability for each relation of each pair of words. */
export function relationTable(): Float64Array {
  return new Float64Array(pairIndex(0, MAX_LENGTH));
}

/** Where a pair's probabilities start in such a table. */
export function pairIndex(earlier: number, later: number): number {
  return (((later * (later - 1)) >> 1) + earlier) * RELATIONS;
}

/** The relation of two words that have these places in the target's order. */
export function relation(earlier: number, later: number): number {
  if (later > earlier) return later === earlier + 1 ? JUST_AFTER : FAR_AFTER;
  return later === earlier - 1 ? JUST_BEFORE : FAR_BEFORE;
}
