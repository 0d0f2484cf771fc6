/** What is taken off a count of 0, 1, 2, and 3 or more. */
export type Discounts = [number, number, number, number];

/** For text too small or too regular to estimate them from; KenLM offers the same. */
export const FIXED_DISCOUNTS: Discounts = [0, 0.5, 1, 1.5];

/** Chen and Goodman's (1998) estimate, from how many items were seen once to four times: `seen[1]` to `seen[4]`. */
export function estimateDiscounts(seen: ArrayLike<number>): Discounts {
  const y = seen[1] / (seen[1] + 2 * seen[2]);
  const [one, two, more] = [1, 2, 3].map((k) => k - ((k + 1) * y * seen[k + 1]) / seen[k]);
  const usable = [one, two, more].every((discount, i) => discount > 0 && discount < i + 1);
  return usable ? [0, one, two, more] : FIXED_DISCOUNTS;
}
