import { InputError } from '../errors.js';
import { language } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';
import { languageOfText } from './identify.js';
import type { Pair, PairBatches } from './pair.js';

/** Enough pairs to judge a corpus by, and few enough to refuse a large one at once. */
const SAMPLE_PAIRS = 1000;

/** Passes a corpus on, unless most of its first pairs have each side in the other's script. */
export async function* refuseSwapped(name: string, batches: PairBatches, codes: LanguageCode[]): PairBatches {
  let [judged, swapped] = [0, 0];
  const judge = ({ texts }: Pair): void => {
    const [source, target] = texts.slice(0, 2).map((text) => languageOfText(text, codes));
    if (judged === SAMPLE_PAIRS || !source || !target || source === target) return;
    judged++;
    if (source === codes[1] && target === codes[0]) swapped++;
  };
  const check = (): void => {
    if (swapped * 2 <= judged) return;
    const [source, target] = codes.map((code) => language(code).name);
    throw new InputError(
      `${name}: the two sides are swapped: what is given as ${source} is ${target}, and the reverse`,
    );
  };
  for await (const batch of batches) {
    if (judged < SAMPLE_PAIRS) batch.forEach(judge);
    if (judged === SAMPLE_PAIRS) check();
    yield batch;
  }
  check();
}
