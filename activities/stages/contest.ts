import { join } from 'node:path';
import { measureSet, readHeldOutSet } from '../../mt/evaluation.js';
import { readLines } from '../../mt/io/lines.js';
import { compareStatistics } from '../../mt/metrics/compare.js';
import type { Difference, Estimate, Metric } from '../../mt/metrics/compare.js';
import { METRIC_NAMES } from '../../mt/metrics/metrics.js';
import type { ScoringOptions } from '../../mt/metrics/options.js';
import { SIGNATURE_KEYS } from '../../mt/metrics/score.js';
import { differenceText, scoreText } from '../../mt/report/results.js';
import type { TextSettings } from '../../mt/text/settings.js';
import type { Contest } from '../../store/model-version.js';

/** The paired bootstrap between production's translations of the gate set and the candidate's. */
export async function run(
  inputs: { set: string; production: string; candidate: string },
  { text, scoring, metric }: { text: TextSettings; scoring: ScoringOptions; metric: Metric },
): Promise<{ summary: string; contest: Contest }> {
  const set = await readHeldOutSet(inputs.set, text);
  const outputs = await Promise.all([inputs.production, inputs.candidate].map((side) => readLines(join(side, 'file'))));
  const measured = outputs.map((lines) => measureSet(lines, set, text, scoring));
  const systems = measured.map(({ statistics }) => [{ [metric]: statistics[metric] }]);
  const [production, candidate] = compareStatistics(systems, { baseline: 0 }).map((each) => each[metric] as Estimate);
  return {
    summary: `${METRIC_NAMES[metric]} ${scoreText(candidate)} against ${scoreText(production)}, ${differenceText(candidate)}`,
    contest: {
      metric,
      signature: measured[0].scores[SIGNATURE_KEYS[metric]],
      production: production.score,
      candidate: candidate.score,
      difference: candidate.difference as Difference,
    },
  };
}
