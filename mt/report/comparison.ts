import { measureSet } from '../evaluation.js';
import type { HeldOutSet } from '../evaluation.js';
import { compareStatistics } from '../metrics/compare.js';
import { METRICS, scoreSentences } from '../metrics/metrics.js';
import type { ScoringOptions } from '../metrics/options.js';
import { SIGNATURE_KEYS } from '../metrics/score.js';
import { countForms } from '../model/words.js';
import { language } from '../text/languages.js';
import type { TextSettings } from '../text/settings.js';
import { accuracyByFrequency, bleuByLength } from './buckets.js';
import type { Series } from './chart.js';
import type { Bucket, Sentences, SetComparison } from './report.js';
import type { SetResults, SystemResults } from './results.js';

/** Of a larger test set, the page holds this many sentences, evenly spread. Every figure is still of the whole set. */
const MOST_SENTENCES = 5000;

interface TranslatedSet extends HeldOutSet {
  name: string;
  /** Each has a translation of the set for each of its seeds. */
  systems: (Series & { seeds: number[]; outputs: string[][] })[];
}

interface ComparisonOptions {
  text: TextSettings;
  scoring: ScoringOptions;
  baseline: string;
  /** The file of the training corpus's tokenised target side. */
  trainingText?: string;
}

/** Up to `most` indices below `length`, evenly spread. */
export function spread(length: number, most: number): number[] {
  const size = Math.min(length, most);
  return Array.from({ length: size }, (_, i) => Math.floor((i * length) / size));
}

/** Scores the systems on one test set, tests their differences from the baseline, and finds where they lie. */
export async function compareOnSet(set: TranslatedSet, options: ComparisonOptions): Promise<SetComparison> {
  const { text, scoring } = options;
  const measured = set.systems.map(({ outputs }) => outputs.map((lines) => measureSet(lines, set, text, scoring)));
  const statistics = measured.map((seeds) => seeds.map((output) => output.statistics));
  const baseline = set.systems.findIndex(({ name }) => name === options.baseline);
  const estimates = compareStatistics(statistics, baseline < 0 ? {} : { baseline });
  const signatures = METRICS.map((metric) => [metric, measured[0][0].scores[SIGNATURE_KEYS[metric]]]);
  const results: SetResults = {
    set: set.name,
    sentences: set.sources.length,
    baseline: set.systems[baseline]?.name,
    signatures: Object.fromEntries(signatures),
    systems: set.systems.map(({ name, seeds }, s) => ({ name, seeds, ...estimates[s] }) as SystemResults),
  };

  const kept = spread(set.sources.length, MOST_SENTENCES);
  const keep = <T>(values: T[]): T[] => kept.map((i) => values[i]);
  const sentences: Sentences = {
    languages: { source: text.source, target: text.target },
    lines: kept.map((i) => i + 1),
    sources: keep(set.sources),
    references: set.references.map(keep),
    systems: set.systems.map(({ name, colour, outputs }, s) => {
      const chrf = keep(scoreSentences(statistics[s][0], 'chrf')).map((score) => Number(score.toFixed(1)));
      return { name, colour, translations: keep(outputs[0]), chrf };
    }),
    opening: bestAgainst(results.systems, Math.max(baseline, 0)),
  };
  const lengths = set.sources.map((line) => language(text.source).tokenize(line).length);
  return {
    results,
    sentences,
    byLength: bleuByLength(lengths, statistics),
    byFrequency: await byFrequency(set, options),
  };
}

function bestAgainst(systems: SystemResults[], baseline: number): [number, number] {
  const others = [...systems.keys()].filter((s) => s !== baseline);
  const [best = baseline] = others.sort((a, b) => systems[b].bleu.score - systems[a].bleu.score);
  return [best, baseline];
}

async function byFrequency(set: TranslatedSet, { text, trainingText }: ComparisonOptions): Promise<Bucket[]> {
  if (trainingText === undefined) return [];
  const { tokenize } = language(text.target);
  const wordsOf = (line: string): string[] =>
    tokenize(line).flatMap((token) => (/[\p{L}\p{N}]/u.test(token) ? token.toLowerCase() : []));
  const references = set.references[0].map(wordsOf);
  const systems = set.systems.map(({ outputs }) => outputs.map((lines) => lines.map(wordsOf)));
  const frequencies = await countForms(trainingText, { lowercase: true, removePunctuation: false });
  return accuracyByFrequency(references, systems, frequencies);
}
