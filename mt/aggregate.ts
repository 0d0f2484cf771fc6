export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export const mean = (values: ArrayLike<number>): number => sum(values) / values.length;

/** Sums counts by key; the keys come back with the most frequent first, and equals in the order given. */
export function rank<T>(counts: [key: T, count: number][]): [key: T, count: number][] {
  if (counts.length < 2) return counts;
  const sums = new Map<T, number>();
  for (const [key, count] of counts) sums.set(key, (sums.get(key) ?? 0) + count);
  return [...sums].sort((a, b) => b[1] - a[1]);
}
