// The table's inputs. Slower jobs get less, so that the whole table takes about a quarter of an hour on two cores.
import type { Size } from './job.js';

/** A part of the news corpus: all of it, or its first pairs, or that many pairs generated from it. */
export interface Sample {
  part: 'train' | 'dev' | 'test';
  pairs?: number;
  generated?: boolean;
}

const generated = (part: Sample['part'], pairs: number): Sample => ({ part, pairs, generated: true });

export const DEV: Sample = { part: 'dev' };

export const SAMPLES = {
  text: { small: { part: 'train' }, large: generated('train', 200_000) },
  tables: { small: { part: 'train' }, large: generated('train', 100_000) },
  alignment: { small: { part: 'test' }, large: generated('train', 100_000) },
  analysis: { small: { part: 'test' }, large: generated('train', 12_000) },
  // These come from the test set, of which no model has seen a sentence.
  test: { small: { part: 'test' }, large: generated('test', 10_000) },
  neuralTest: { small: { part: 'test', pairs: 200 }, large: generated('test', 1200) },
} satisfies Record<string, Record<Size, Sample>>;

/** The sentences of the large treebank. */
export const TREEBANK_TEXT = generated('train', 6000);
