/** A metric's counts for one sentence. Summed over sentences, they give the corpus's score. */
export type Statistics = number[];

export function sumStatistics(sentences: Statistics[]): Statistics {
  const sum = new Float64Array(sentences[0].length);
  for (let s = 0; s < sentences.length; s++) addTo(sum, sentences[s]);
  return Array.from(sum);
}

function addTo(sum: Float64Array, sentence: Statistics): void {
  for (let i = 0; i < sum.length; i++) sum[i] += sentence[i];
}

/** Enough sentences to keep the loops over their text long, and few enough for it to stay in the processor's cache. */
const BATCH = 1024;

/**
 * Yields some sentences at a time: their hypotheses, then their lines of each reference file in turn.
 * `references` holds one array of lines per reference file.
 */
export function* batches(hypotheses: string[], references: string[][], lowercase = false): Generator<Batch> {
  if (hypotheses.length === 0 || references.length === 0) throw new RangeError('There is nothing to score.');
  const uneven = references.find((lines) => lines.length !== hypotheses.length);
  if (uneven) throw new RangeError(`${hypotheses.length} hypotheses cannot be scored on ${uneven.length} references.`);
  for (let start = 0; start < hypotheses.length; start += BATCH) {
    const first = hypotheses.slice(start, start + BATCH);
    const lines = first.concat(...references.map((file) => file.slice(start, start + BATCH)));
    yield { lines: lowercase ? lines.map((line) => line.toLowerCase()) : lines, size: first.length };
  }
}

export interface Batch {
  lines: string[];
  /** The number of sentences. */
  size: number;
}

/** The references of one sentence, out of a list that has an item for each line of a batch. */
export function referencesOf<T>(items: T[], sentence: number, size: number): T[] {
  const references = [items[sentence + size]];
  for (let l = sentence + 2 * size; l < items.length; l += size) references.push(items[l]);
  return references;
}
