import { activityInfo } from '@temporalio/activity';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { count } from '../mt/format.js';
import { FILES } from '../mt/model/files.js';
import { BEST, readState, STATE } from '../mt/neural/training/checkpoint.js';
import type { TrainerState } from '../mt/neural/training/checkpoint.js';
import { bestValidation, describeDevice, describeValidation } from '../mt/neural/training/history.js';
import type { History, Validation } from '../mt/neural/training/history.js';
import { Checkpoints } from '../store/checkpoints.js';
import type { Claim } from '../store/claims.js';
import type { Store } from '../store/store.js';
import type { Trained, TrainingJob } from '../workflows/training.js';
import { withHeartbeat } from './heartbeat.js';
import { writeCurve } from './report/curves.js';
import { alone, computeRecord } from './stage.js';
import type { Attempt } from './stage.js';
import { trainingKey } from './training-key.js';
import { isFinished, WarmTrainer } from './warm-trainer.js';

/** How long a trainer waits for its next turn, which never comes if its run was cancelled or moved. */
const IDLE_MS = 60_000;

export interface Turn {
  validation: Validation;
  totalSteps: number;
}

export interface TrainingActivities {
  /** The validation at `step`, or the last, having trained that far. Nothing if the training is already in the store. */
  train(job: TrainingJob, step: number): Promise<Turn | undefined>;
  /** Stores the best checkpoint's weights and lets go of the checkpoints. */
  keepBest(job: TrainingJob): Promise<Trained>;
}

type Holding = Attempt & { claim: Claim };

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

  /** Runs that need the same training take its turns one at a time, and each finds the others' in the checkpoint. */
  function takeTurn<T>(job: TrainingJob, work: (key: string, holding: Holding) => Promise<T>): Promise<T> {
    return withHeartbeat(job.label, async (pulse, signal) => {
      const key = trainingKey(job);
      await store.pin([key]);
      return alone(store, key, (claim) => work(key, { claim, pulse, signal }), { pulse, signal });
    });
  }

  /** The latest checkpoint's state. It copies that, and the files that are named, into `folder`. */
  async function restore(key: string, folder: string, ...files: string[]): Promise<TrainerState | undefined> {
    return (await new Checkpoints(store, key).restore(folder, [STATE, ...files])) ? readState(folder) : undefined;
  }

  async function advance(job: TrainingJob, from: History | undefined, to: number, holding: Holding): Promise<History> {
    const key = trainingKey(job);
    // Another worker may have taken the turns since this one's last.
    if (warm?.key !== key || warm.trainer.history.step !== from?.step) await release();
    const trainer = takeWarm()?.trainer ?? (await WarmTrainer.start(store, new Checkpoints(store, key), job));
    try {
      await trainer.trainTo(to, holding.claim, holding.pulse, holding.signal);
    } catch (error) {
      await trainer.stop();
      throw error;
    }
    warm = { key, trainer, idle: setTimeout(() => void release(), IDLE_MS) };
    const { workflowExecution } = activityInfo();
    // With S3, this home is not the user's.
    if (workflowExecution && !store.remote)
      await writeCurve(store, workflowExecution.workflowId, trainer.history.validations);
    return trainer.history;
  }

  const train: TrainingActivities['train'] = (job, step) =>
    takeTurn(job, async (key, holding) => {
      if (await store.readRecord(key)) return undefined;
      const saved = await store.scratch.use((folder) => restore(key, folder));
      return (saved && turnOf(saved, step)) ?? turnOf(await advance(job, saved, step, holding), step);
    });

  /** The last checkpoint's state and best weights. If it has been damaged, its steps are trained again. */
  async function lastCheckpoint(job: TrainingJob, folder: string, holding: Holding): Promise<TrainerState> {
    const finished = (saved?: TrainerState): saved is TrainerState => saved !== undefined && isFinished(saved, job);
    const saved = await restore(trainingKey(job), folder, BEST);
    if (finished(saved)) return saved;
    await advance(job, saved, Infinity, holding);
    const again = await restore(trainingKey(job), folder, BEST);
    if (finished(again)) return again;
    throw new Error(`the last checkpoint of ${job.label} was damaged as soon as it was written to ${store.address}`);
  }

  const keepBest: TrainingActivities['keepBest'] = (job) =>
    takeTurn(job, async (key, holding) => {
      const started = performance.now();
      const trained = await computeRecord(store, key, (out) =>
        store.scratch.use(async (folder) => {
          const state = await lastCheckpoint(job, folder, holding);
          const { step, validations, seconds, trainedTokens, stepSeconds } = state;
          await rename(join(folder, BEST), join(out, FILES.weights));
          await writeFile(join(out, 'validations.json'), JSON.stringify(validations));
          const best = describeValidation(bestValidation(validations));
          const summary = `${count(step, 'step')}${describeDevice(state)}; best at ${best}`;
          return { summary, seconds, tokensPerSecond: trainedTokens / stepSeconds };
        }),
      ).finally(release);
      await new Checkpoints(store, key).clear();
      return { ...trained, seconds: trained.cached ? (performance.now() - started) / 1000 : trained.result.seconds };
    });

  return { train, keepBest, release };
}
