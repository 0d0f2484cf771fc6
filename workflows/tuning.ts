import { proxyActivities } from '@temporalio/workflow';
import type { CpuActivities } from '../activities/index.js';
import type { StageOutput } from '../activities/stage.js';
import { initialWeights } from '../mt/phrase/features.js';
import type { Reordering } from '../mt/phrase/features.js';
import { bestRound, describeRound } from '../mt/phrase/tuning/history.js';
import type { Round } from '../mt/phrase/tuning/history.js';
import type { Artifact } from '../store/artifact.js';
import { ACTIVITY_OPTIONS } from './queues.js';
import { ShownList } from './shown-list.js';

export interface TuningJob {
  label: string;
  /** The model without its weights, and the raw dev set. */
  inputs: Record<'model' | 'dev', Artifact>;
  options: { reordering: Reordering; beam: number; updates: number; seed: number };
}

export type Tuned = StageOutput<{ summary: string; seconds: number }>;

/** Each round translates the dev set and proposes the next round's weights. The model keeps the best round's. */
export async function tuning({ label, inputs, options: { updates, seed, ...search } }: TuningJob): Promise<Tuned> {
  const shown = new ShownList<Round>('validation', describeRound);
  const rounds = shown.items;
  const earlier: Artifact[] = [];
  let weights = initialWeights(search.reordering);
  let [cached, seconds] = [true, 0];
  while (rounds.length <= updates) {
    const latest = rounds.at(-1);
    const summary = latest ? `after ${describeRound(latest)}` : 'with the initial weights';
    const turn = await proxyActivities<CpuActivities>({ ...ACTIVITY_OPTIONS, summary }).tune({
      label: `${label}, round ${rounds.length}`,
      inputs: { ...inputs, earlier },
      options: { decoder: { ...search, weights }, seed },
    });
    shown.add(turn.result.round);
    earlier.push(turn.files);
    weights = turn.result.next;
    cached &&= turn.cached;
    seconds += turn.seconds;
  }
  const summary = `kept ${describeRound(bestRound(rounds))}, from ${rounds[0].bleu.toFixed(2)} untuned`;
  return { files: earlier[updates], result: { summary, seconds: rounds[updates].seconds }, cached, seconds };
}
