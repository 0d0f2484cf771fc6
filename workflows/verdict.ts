// The rules by which a candidate is, or is not, put into production.
import type { Unseen } from '../mt/corpus/seen.js';
import type { ModelTraits } from '../mt/engines/describe.js';
import { count, whole } from '../mt/format.js';
import { METRIC_NAMES } from '../mt/metrics/metrics.js';
import type { Metric } from '../mt/metrics/metrics.js';
import { pText, signed } from '../mt/report/results.js';
import type { TextSettings } from '../mt/text/settings.js';
import type { Decision, ModelVersion, Verdict } from '../store/model-version.js';

/** What is left of a gate set that has mostly been seen is no longer the set that the user chose. */
const LEAST_UNSEEN_SHARE = 0.5;

export interface Terms {
  /** The name in the registry. */
  name: string;
  /** The name of a test set. */
  gate?: string;
  metric: Metric;
  /** The user vouches that the gate set is not in what cannot be checked. */
  assumeUnseen?: boolean;
}

export const refusal = (reason: string): Verdict => ({ outcome: 'refused', reason });

export function describeDecision(name: string, { version, outcome, reason }: Decision): string {
  return `${name}@${version} ${outcome}: ${reason}`;
}

/** Why two models cannot be compared fairly, as far as can be told without a gate set. */
export function obstacle(candidate: ModelVersion, production: ModelVersion, terms: Terms): string | undefined {
  const [offered, wanted] = [candidate, production].map(({ text }) => `${text.source} to ${text.target}`);
  if (offered !== wanted) return `it translates ${offered}, and version ${production.version} ${wanted}`;
  const opaque = !terms.assumeUnseen && [candidate, production].find(({ unchecked }) => unchecked.length > 0);
  if (!opaque) return undefined;
  return `version ${opaque.version} may have seen the gate set, since nothing here records ${opaque.unchecked.join(', or ')}; --assume-unseen vouches that it has not`;
}

/** `seen` is the candidate's count, then production's. */
export function leak(set: string, { total, kept, seen }: Unseen, production: ModelVersion): string | undefined {
  if (kept > 0 && kept >= LEAST_UNSEEN_SHARE * total) return undefined;
  return `of the ${count(total, 'sentence')} in the gate set ${set}, it was trained or tuned on ${whole(seen[0])} and version ${production.version} on ${whole(seen[1])}; at least half must be new to both`;
}

/** Case and punctuation count unless neither model writes them, so that a model cannot win by leaving them out. */
export function sharedText({ text: a }: ModelTraits, { text: b }: ModelTraits): TextSettings {
  return { ...a, lowercase: a.lowercase && b.lowercase, removePunctuation: a.removePunctuation && b.removePunctuation };
}

export function weigh(gate: Required<Verdict>['gate'], production: ModelVersion): Verdict {
  const { metric, difference, set, sentences, leftOut } = gate;
  const better = metric === 'ter' ? difference.value < 0 : difference.value > 0;
  const finding = difference.significant ? `${better ? 'better' : 'worse'} than` : 'not significantly different from';
  const figures = `${METRIC_NAMES[metric]} ${gate.candidate.toFixed(2)} against ${gate.production.toFixed(2)} (${signed(difference.value)}, ${pText(difference)})`;
  const note = leftOut > 0 ? `, without ${whole(leftOut)} that a model had seen` : '';
  return {
    outcome: better && difference.significant ? 'promoted' : 'refused',
    reason: `${finding} version ${production.version}: ${figures} on ${count(sentences, 'sentence')} of ${set}${note}`,
    gate,
  };
}
