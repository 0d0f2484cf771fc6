import { InputError } from '../errors.js';
import type { Progress } from '../progress.js';
import { fingerprint, FINGERPRINT_RANGE, FingerprintSet } from './fingerprint.js';
import { readCorpus, writeCorpus } from './folder.js';
import type { CorpusSize } from './folder.js';
import type { HoldOutOptions } from './options.js';
import { isBlank } from './pair.js';
import type { Pair, PairBatches } from './pair.js';

/**
 * Copies a share of the training pairs out as a dev or test set. A pair's side depends on its source text alone,
 * so it stays there as the corpus grows. Dev takes the lowest hashes and test the highest: they never meet.
 */
export function holdOut(
  folders: string[],
  part: 'dev' | 'test',
  options: HoldOutOptions,
  outFolder: string,
  progress?: Progress,
): Promise<CorpusSize> {
  async function* chosen(): PairBatches {
    const seen = new FingerprintSet();
    let nearest: { pair: Pair; rank: number } | undefined;
    let read = 0;
    for (const folder of folders) {
      for await (const batch of readCorpus(folder)) {
        const pairs: Pair[] = [];
        for (const { texts, file, line } of batch) {
          if (isBlank(texts[0]) || isBlank(texts[1])) continue;
          const pair = { texts: texts.slice(0, 2), file, line };
          const print = fingerprint([texts[0]]);
          const rank = part === 'dev' ? print / FINGERPRINT_RANGE : 1 - print / FINGERPRINT_RANGE;
          if (rank < options[part] && seen.add(print)) pairs.push(pair);
          if (!nearest || rank < nearest.rank) nearest = { pair, rank };
        }
        yield pairs;
        progress?.((read += batch.length));
      }
    }
    if (!nearest) throw new InputError(`no ${part} set can be held out: every training pair has a blank side`);
    // A corpus of a few dozen pairs may have none inside the share.
    if (nearest.rank >= options[part]) yield [nearest.pair];
  }
  return writeCorpus(outFolder, chosen());
}
