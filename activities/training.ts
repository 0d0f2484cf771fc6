import { activityInfo } from '@temporalio/activity';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FILES } from '../mt/model/files.js';
import { BEST, readState } from '../mt/neural/training/checkpoint.js';
import { bestValidation, describeDevice } from '../mt/neural/training/history.js';
import type { History, Validation } from '../mt/neural/training/history.js';
import { count, describeValidation } from '../mt/report/format.js';
import { Checkpoints } from '../store/checkpoints.js';
import { hashValue } from '../store/hash.js';
import type { Store } from '../store/store.js';
import type { Trained, TrainingJob } from '../workflows/training.js';
import { withHeartbeat } from './heartbeat.js';
import { writeCurve } from './report/curves.js';
import { cached } from './stage.js';
import { WarmTrainer } from './warm-trainer.js';

const VERSION = 1;
/** How long a trainer waits for its next turn, which never comes if its run was cancelled or moved. */
const IDLE_MS = 60_000;

export interface Turn {
  validation: Validation;
  totalSteps: number;
}

export interface TrainingActivities {
  /** Trains up to `step`, or the last, and validates. Returns nothing if the training is already in the store. */
  train(job: TrainingJob, step: number): Promise<Turn | undefined>;
  /** Stores the best checkpoint's weights and lets go of the checkpoints. */
  keepBest(job: TrainingJob): Promise<Trained>;
}

const keyOf = ({ inputs, options }: TrainingJob): string =>
  hashValue({ name: 'train', version: VERSION, inputs, options });

function turnOf({ validations, totalSteps }: History, step: number): Turn | undefined {
  const validation = validations.find((past) => past.step === Math.min(step, totalSteps));
  return validation && { validation, totalSteps };
}

/** They share one trainer, so their worker runs one activity at a time; `release` stops it. */
export function trainingActivities(store: Store): TrainingActivities & { release(): Promise<void> } {
  let warm: { key: string; trainer: WarmTrainer; idle: NodeJS.Timeout } | undefined;

  function takeWarm(): typeof warm {
    const taken = warm;
    warm = undefined;
    clearTimeout(taken?.idle);
    return taken;
  }

  async function release(): Promise<void> {
    await takeWarm()?.trainer.stop();
  }

  const train: TrainingActivities['train'] = (job, step) =>
    withHeartbeat(job.label, async (pulse, signal) => {
      const key = keyOf(job);
      if (await store.readRecord(key)) return undefined;
      const checkpoints = new Checkpoints(store, key);
      const latest = await checkpoints.latest();
      const saved = latest ? await readState(latest) : undefined;
      const past = saved && turnOf(saved, step);
      if (past) return past;

      // Another worker may have taken the turns since this one's last.
      if (warm?.key !== key || warm.trainer.history.step !== saved?.step) await release();
      const trainer = takeWarm()?.trainer ?? (await WarmTrainer.start(store, checkpoints, job));
      try {
        await trainer.trainTo(step, pulse, signal);
      } catch (error) {
        await trainer.stop();
        throw error;
      }
      warm = { key, trainer, idle: setTimeout(() => void release(), IDLE_MS) };
      await writeCurve(store, activityInfo().workflowExecution?.workflowId ?? '', trainer.history.validations);
      return turnOf(trainer.history, step);
    });

  const keepBest: TrainingActivities['keepBest'] = (job) =>
    withHeartbeat(job.label, async () => {
      await release();
      const checkpoints = new Checkpoints(store, keyOf(job));
      const trained = await cached(store, keyOf(job), async (out) => {
        const latest = await checkpoints.latest();
        if (!latest) throw new Error(`the checkpoint of ${job.label} has been removed from the store`);
        const state = await readState(latest);
        const { step, validations, seconds, trainedTokens, stepSeconds } = state;
        await copyFile(join(latest, BEST), join(out, FILES.weights));
        await writeFile(join(out, 'validations.json'), JSON.stringify(validations));
        const summary = `${count(step, 'step')}${describeDevice(state)}; best at ${describeValidation(bestValidation(validations))}`;
        return { summary, seconds, tokensPerSecond: trainedTokens / stepSeconds };
      });
      await checkpoints.clear();
      return trained.cached ? trained : { ...trained, seconds: trained.result.seconds };
    });

  return { train, keepBest, release };
}
