import type { Progress } from '../progress.js';
import { filterCorpus } from './filter.js';
import type { Filter, FilterReport } from './filter.js';
import { FingerprintSet } from './fingerprint.js';
import { corpusSize, readCorpus } from './folder.js';
import type { CleanOptions } from './options.js';
import { isBlank } from './pair.js';
import type { Languages, Pair, PairBatches } from './pair.js';
import { profile } from './profile.js';
import { activeRules, CLEANING_RULES } from './rules.js';
import { wordingsOf } from './wordings.js';

/** Joins the training corpora and drops their faulty pairs, and any that shares a side with a held-out set. */
export async function cleanCorpus(
  trainFolders: string[],
  heldOutFolders: string[],
  languages: Languages,
  options: CleanOptions,
  outFolder: string,
  progress?: Progress,
): Promise<FilterReport> {
  const filter = cleaningFilter(await wordingsOf(heldOutFolders, languages), languages, options);
  const sizes = trainFolders.map(corpusSize);
  const total = sizes.reduce((sum, { pairs, references }) => sum + pairs * references, 0);
  return filterCorpus(trainingPairs(trainFolders), filter, outFolder, (done) => progress?.(done, total));
}

function cleaningFilter(heldOut: Set<number>, languages: Languages, options: CleanOptions): Filter {
  const memory = { heldOut, seen: new FingerprintSet() };
  const rules = activeRules(options.rules);
  return {
    rules,
    judge({ texts }) {
      const [source, target] = [profile(texts[0], languages.source), profile(texts[1], languages.target)];
      return rules.find((rule) => CLEANING_RULES[rule].breaks(source, target, memory));
    },
  };
}

/** Each further reference makes a training pair of its own. */
async function* trainingPairs(folders: string[]): PairBatches {
  const perReference = ({ texts: [source, ...targets], file, line }: Pair): Pair[] =>
    targets
      .filter((target, i) => i === 0 || !isBlank(target))
      .map((target) => ({ texts: [source, target], file, line }));
  for (const folder of folders) {
    const { references } = corpusSize(folder);
    for await (const batch of readCorpus(folder)) yield references > 1 ? batch.flatMap(perReference) : batch;
  }
}
