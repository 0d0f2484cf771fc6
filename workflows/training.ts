import { proxyActivities, setCurrentDetails, upsertMemo, workflowInfo } from '@temporalio/workflow';
import type { StageOutput } from '../activities/stage.js';
import type { TrainingActivities } from '../activities/training.js';
import { hasStalled } from '../mt/neural/training/history.js';
import type { Validation } from '../mt/neural/training/history.js';
import type { TrainerOptions } from '../mt/neural/training/trainer.js';
import { describeValidation } from '../mt/report/format.js';
import type { Artifact } from '../store/artifact.js';
import { ACTIVITY_OPTIONS, queueOf } from './queues.js';
import { memoItem } from './run-state.js';

export interface TrainingJob {
  label: string;
  /** The model without its weights, the encoded examples, the raw dev set, and a warm start's weights. */
  inputs: Record<'model' | 'examples' | 'dev', Artifact> & { start?: Artifact };
  options: TrainerOptions & { patience: number };
}

export type Trained = StageOutput<{ summary: string; seconds: number; tokensPerSecond: number }>;

function onGpu(summary: string): TrainingActivities {
  return proxyActivities({ ...ACTIVITY_OPTIONS, taskQueue: queueOf('gpu', workflowInfo().taskQueue), summary });
}

/** Trains to the next validation, and decides whether to go on. A summary is fixed beforehand, so each tells of the last. */
export async function training(job: TrainingJob): Promise<Trained> {
  const validations: Validation[] = [];
  const { patience, training } = job.options;
  let latest = 'the start';
  for (let step = training.validateEvery; !hasStalled(validations, patience); step += training.validateEvery) {
    const turn = await onGpu(`from ${latest}`).train(job, step);
    if (!turn) break;
    upsertMemo(memoItem('validation', validations.length, turn.validation));
    validations.push(turn.validation);
    setCurrentDetails(validations.map((validation) => `- ${describeValidation(validation)}`).join('\n'));
    latest = describeValidation(turn.validation);
    if (step >= turn.totalSteps) break;
  }
  return onGpu(validations.length > 0 ? `after ${latest}` : 'already trained').keepBest(job);
}
