import { proxyActivities, workflowInfo } from '@temporalio/workflow';
import type { ActivityOptions } from '@temporalio/workflow';
import type { StageOutput } from '../activities/stage.js';
import type { TrainingActivities, Turn } from '../activities/training.js';
import { describeValidation, hasStalled } from '../mt/neural/training/history.js';
import type { Validation } from '../mt/neural/training/history.js';
import type { TrainerOptions } from '../mt/neural/training/trainer.js';
import type { Artifact } from '../store/artifact.js';
import { mayGoElsewhere } from './hand-over.js';
import { limitValidations } from './limits.js';
import { ACTIVITY_OPTIONS, queueOf } from './queues.js';
import { ShownList } from './shown-list.js';

export interface TrainingJob {
  label: string;
  /** The model without its weights, the encoded examples, the raw dev set, and a warm start's weights. */
  inputs: Record<'model' | 'examples' | 'dev', Artifact> & { start?: Artifact };
  options: TrainerOptions & { patience: number };
}

export type Trained = StageOutput<{ summary: string; seconds: number; tokensPerSecond: number }>;

/** A turn, with the queue of the worker that took it and now holds the trainer. */
export type PlacedTurn = Turn & { queue?: string };

/** Tries a worker's own queue once, if there is one, and then that of all gpu workers. */
async function onGpu<T>(
  summary: string,
  own: string | undefined,
  call: (gpu: TrainingActivities) => Promise<T>,
): Promise<T> {
  const on = (options: ActivityOptions): Promise<T> =>
    call(proxyActivities({ ...ACTIVITY_OPTIONS, summary, ...options }));
  try {
    if (own) return await on({ taskQueue: own, scheduleToStartTimeout: '5 seconds', retry: { maximumAttempts: 1 } });
  } catch (error) {
    if (!mayGoElsewhere(error)) throw error;
  }
  return on({ taskQueue: queueOf('gpu', workflowInfo().taskQueue) });
}

/** Trains to the next validation, and decides whether to go on. A summary is fixed beforehand, so each tells of the last. */
export async function training(job: TrainingJob): Promise<Trained> {
  const validations = new ShownList<Validation>('validation', describeValidation);
  const { patience, training } = job.options;
  let latest = 'the start';
  let worker: string | undefined;
  for (let step = training.validateEvery; !hasStalled(validations.items, patience); step += training.validateEvery) {
    const turn: PlacedTurn | undefined = await onGpu(`from ${latest}`, worker, (gpu) => gpu.train(job, step));
    if (!turn) break;
    limitValidations(job.label, turn.totalSteps, training.validateEvery);
    validations.add(turn.validation);
    latest = describeValidation(turn.validation);
    worker = turn.queue;
    if (step >= turn.totalSteps) break;
  }
  const summary = validations.items.length > 0 ? `after ${latest}` : 'already trained';
  return onGpu(summary, worker, (gpu) => gpu.keepBest(job));
}
