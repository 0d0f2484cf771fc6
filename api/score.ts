import { InputError } from '../mt/errors.js';
import { METRICS } from '../mt/metrics/metrics.js';
import type { Metric, MetricOptions } from '../mt/metrics/metrics.js';
import { scoreCorpus } from '../mt/metrics/score.js';
import type { Scores } from '../mt/metrics/score.js';
import { TOKENIZER_NAMES } from '../mt/metrics/tokenizers/index.js';
import { checkChoice, checkStrings } from './arguments.js';

export type ScoreOptions = MetricOptions;

/**
 * BLEU, chrF, chrF++ and TER, as sacreBLEU gives them. `references` has one line for each hypothesis, or is a list of
 * such arrays. With `metrics`, only those are computed.
 */
export function score(
  hypotheses: string[],
  references: string[] | string[][],
  options?: ScoreOptions & { metrics?: undefined },
): Scores;
export function score<Asked extends Metric>(
  hypotheses: string[],
  references: string[] | string[][],
  options: ScoreOptions & { metrics: readonly Asked[] },
): Pick<Scores, Asked> & Partial<Scores>;
export function score(
  hypotheses: string[],
  references: string[] | string[][],
  options: ScoreOptions = {},
): Partial<Scores> {
  const { metrics = METRICS, tokenize } = options;
  for (const metric of metrics) checkChoice('a metric', metric, METRICS);
  if (tokenize !== undefined) checkChoice('tokenize', tokenize, TOKENIZER_NAMES);
  checkStrings('hypotheses', hypotheses);
  if (hypotheses.length === 0) throw new InputError('there are no hypotheses to score');
  const lists = (Array.isArray(references[0]) ? references : [references]).map((lines: unknown) => {
    checkStrings('references', lines);
    if (lines.length === hypotheses.length) return lines;
    throw new InputError(`each array of references needs ${hypotheses.length} lines, and one has ${lines.length}`);
  });
  return scoreCorpus(hypotheses, lists, options);
}
