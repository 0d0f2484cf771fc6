import type { Input } from '../io/lines.js';
import { Random } from '../random.js';
import type { LanguageCode } from '../text/languages.js';
import type { Sentence } from './analysis.js';
import { parse, rawSentences } from './treebank.js';

/** All the sentences of the files or, if there are more than `size`, an even sample of them; in their order. */
export async function sampleSentences(inputs: Input[], lang: LanguageCode, size: number): Promise<Sentence[]> {
  const random = new Random(1);
  const reservoir: { place: number; words: Sentence }[] = [];
  let place = 0;
  for (const input of inputs) {
    for await (const batch of rawSentences(input)) {
      for (const raw of batch) {
        const slot = reservoir.length < size ? reservoir.length : random.below(place + 1);
        place++;
        if (slot >= size) continue;
        // A copy, since the lines are slices that would keep the whole file in memory.
        const words = parse({ ...raw, lines: structuredClone(raw.lines) }, lang);
        if (words.length > 0) reservoir[slot] = { place, words };
      }
    }
  }
  return reservoir.sort((a, b) => a.place - b.place).map(({ words }) => words);
}
