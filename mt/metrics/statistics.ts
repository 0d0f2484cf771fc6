/** A metric's counts for one sentence. Summed over sentences, they give the corpus's score. */
export type Statistics = number[];

export function sumStatistics(sentences: Statistics[]): Statistics {
  const sum = sentences[0].map(() => 0);
  for (const sentence of sentences) sentence.forEach((value, i) => (sum[i] += value));
  return sum;
}

/** Each hypothesis followed by its references. `references` holds one array of lines per reference file. */
export function segments(hypotheses: string[], references: string[][], lowercase = false): string[][] {
  if (hypotheses.length === 0 || references.length === 0) throw new RangeError('There is nothing to score.');
  const uneven = references.find((lines) => lines.length !== hypotheses.length);
  if (uneven) throw new RangeError(`${hypotheses.length} hypotheses cannot be scored on ${uneven.length} references.`);
  const files = [hypotheses, ...references];
  return hypotheses.map((_, i) => files.map((lines) => (lowercase ? lines[i].toLowerCase() : lines[i])));
}
