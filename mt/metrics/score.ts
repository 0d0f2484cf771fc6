import { readFileSync } from 'node:fs';
import { packagePath } from '../io/compiled.js';
import { computeBleu } from './bleu.js';
import type { Bleu } from './bleu.js';
import { CHARACTER_ORDER, WORD_ORDER } from './chrf.js';
import { METRICS, scoreSubset, sentenceStatistics } from './metrics.js';
import type { Metric, MetricOptions, SentenceStatistics } from './metrics.js';
import type { ScoringOptions } from './options.js';
import { sumStatistics } from './statistics.js';
import { defaultTokenizer } from './tokenizers/index.js';

/** Scores on the 0-100 scale. Two scores can be compared only if their signatures are the same. */
export interface Scores extends Bleu {
  chrf: number;
  chrfPlusPlus: number;
  /** Lower is better, and it can pass 100. */
  ter: number;
  /** BLEU's settings, in sacreBLEU's notation. */
  signature: string;
  chrfSignature: string;
  chrfPlusPlusSignature: string;
  terSignature: string;
}

export const SIGNATURE_KEYS = {
  bleu: 'signature',
  chrf: 'chrfSignature',
  chrfPlusPlus: 'chrfPlusPlusSignature',
  ter: 'terSignature',
} as const satisfies Record<Metric, keyof Scores>;

/** What a signature records. */
export interface Settings extends Required<ScoringOptions> {
  references: number;
}

const { name, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

/** Scores the text as it is given, by all metrics unless `metrics` names some. `references` holds one array of lines per reference file. */
export function scoreCorpus(hypotheses: string[], references: string[][], options: MetricOptions = {}): Scores {
  const settings = resolveSettings(references, options);
  return signedScores(
    sentenceStatistics(hypotheses, references, { ...settings, metrics: options.metrics }),
    settings,
  ) as Scores;
}

export function resolveSettings(references: string[][], options: ScoringOptions): Settings {
  const { tokenize = defaultTokenizer(references), lowercase = false } = options;
  return { references: references.length, tokenize, lowercase };
}

/** The score and the signature of each metric that was counted. */
export function signedScores(statistics: SentenceStatistics, settings: Settings): Partial<Scores> {
  const scores: Partial<Scores> = {};
  const counted = METRICS.filter((metric) => statistics[metric]);
  for (const metric of counted) scores[metric] = scoreSubset(statistics, metric);
  if (statistics.bleu) Object.assign(scores, computeBleu(sumStatistics(statistics.bleu)));
  for (const metric of counted) scores[SIGNATURE_KEYS[metric]] = signature(metric, settings);
  return scores;
}

function signature(metric: Metric, { references, tokenize, lowercase }: Settings): string {
  const letterCase = `case:${lowercase ? 'lc' : 'mixed'}`;
  const chrf = (wordOrder: number): string => `${letterCase}|eff:yes|nc:${CHARACTER_ORDER}|nw:${wordOrder}|space:no`;
  const settings = {
    bleu: `${letterCase}|eff:no|tok:${tokenize}|smooth:exp`,
    chrf: chrf(0),
    chrfPlusPlus: chrf(WORD_ORDER),
    ter: 'case:lc|tok:tercom|norm:no|punct:yes|asian:no',
  };
  return `nrefs:${references}|${settings[metric]}|version:${name}-${version}`;
}
