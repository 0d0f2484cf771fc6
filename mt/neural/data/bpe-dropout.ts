import { mixSeeds, Random } from '../../random.js';
import type { Example } from './batch.js';
import type { Codec, Spelling } from './codec.js';
import { fits } from './examples.js';
import type { Examples } from './examples.js';
import type { Lexicon } from './lexicon.js';
import { UNKNOWN } from './vocabulary.js';

function wordsOf(lexicon: Lexicon, ids: ArrayLike<number>): { form: string; start: number }[] {
  return lexicon.decode(Array.from(ids).slice(0, -1)) as { form: string; start: number }[];
}

function segmentAnew(example: Example, codec: Codec, skip: () => boolean): Example {
  const [tokens, ...columns] = example.source;
  // After a warm start a character can be unknown, and its word then cannot be spelt from the ids.
  if ([tokens, example.target].some((ids) => Array.from(ids).includes(UNKNOWN))) return example;
  const words = wordsOf(codec.source, tokens).map(({ form, start }): Spelling => {
    const values = codec.factors.map(([factor, vocabulary], f) => [factor, vocabulary.entry(columns[f][start])]);
    return { form, analysis: Object.fromEntries(values) };
  });
  const target = codec.encodeTarget(wordsOf(codec.target, example.target), skip);
  const segmented = { source: codec.encodeSource(words, skip), target };
  return fits(segmented) ? segmented : example;
}

/** The examples with a share of their merges left out, on both sides. The same seed leaves out the same ones. */
export function dropMerges(examples: Examples, codec: Codec, rate: number, seed: number): Examples {
  function get(index: number): Example {
    const random = new Random(mixSeeds(seed, index));
    return segmentAnew(examples.get(index), codec, () => random.next() < rate);
  }
  const lengths = new Int32Array(examples.lengths.length);
  for (let i = 0; i < lengths.length; i += 2) {
    const { source, target } = get(i / 2);
    [lengths[i], lengths[i + 1]] = [source[0].length, target.length];
  }
  return { lengths, get };
}
