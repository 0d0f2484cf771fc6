import { join } from 'node:path';
import { tensorflowEnvironment } from '../infra/tensorflow.js';
import { describeDevice, hasStalled } from '../mt/neural/training/history.js';
import type { History } from '../mt/neural/training/history.js';
import type { TrainerFolders } from '../mt/neural/training/trainer.js';
import { isSaveDue } from '../store/checkpoint-spacing.js';
import type { Checkpoints } from '../store/checkpoints.js';
import type { Claim } from '../store/claims.js';
import { remove } from '../store/disk.js';
import type { Store } from '../store/store.js';
import type { Pulse } from '../workflows/run-state.js';
import type { TrainingJob } from '../workflows/training.js';
import { checkOutAll, confirmInputs } from './stage.js';
import { Subprocess } from './subprocess.js';

export function isFinished({ step, totalSteps, validations }: History, { options }: TrainingJob): boolean {
  return step >= totalSteps || hasStalled(validations, options.patience);
}

/** A trainer in its subprocess, kept between turns since recording its graph and loading its data take seconds. */
export class WarmTrainer {
  history: History = { step: 0, totalSteps: 0, validations: [] };

  private constructor(
    private readonly store: Store,
    private readonly checkpoints: Checkpoints,
    private readonly job: TrainingJob,
    private readonly scratch: string,
    private readonly child: Subprocess<typeof import('./trainer-process.js')>,
  ) {}

  /** Starts from the latest checkpoint, if there is one. */
  static async start(store: Store, checkpoints: Checkpoints, job: TrainingJob): Promise<WarmTrainer> {
    const env = await tensorflowEnvironment();
    const scratch = await store.scratch.create();
    const trainer = new WarmTrainer(
      store,
      checkpoints,
      job,
      scratch,
      new Subprocess('activities/trainer-process', env),
    );
    try {
      const folders = await checkOutAll<TrainerFolders>(store, job.inputs, scratch);
      const copy = join(scratch, 'checkpoint');
      const checkpoint = (await checkpoints.restore(copy)) ? copy : undefined;
      trainer.history = await trainer.child.call('open', [{ ...folders, checkpoint }, job.options]);
      await remove(copy);
      return trainer;
    } catch (error) {
      await trainer.stop();
      throw error;
    }
  }

  /**
   * Trains up to `step`, and on to the first checkpoint that is due from there, so that any worker can take the next
   * turn. If it is interrupted it saves where it is.
   */
  async trainTo(step: number, claim: Claim, pulse: Pulse, signal: AbortSignal): Promise<void> {
    const { child, job, checkpoints } = this;
    const [started, { step: first, totalSteps }] = [performance.now(), this.history];
    let [saved, tokens] = [started, 0];
    pulse.label += describeDevice(this.history);
    while (!isFinished(this.history, job)) {
      const done = await child.call('step', []);
      this.history.step = done.step;
      tokens += done.tokens;
      const seconds = (performance.now() - started) / 1000;
      const figures = { rate: (done.step - first) / seconds, tokenRate: tokens / seconds };
      Object.assign(pulse, { done: done.step, total: totalSteps, unit: 'steps', ...figures });
      // A checkpoint at a validation's step always holds that validation.
      const validated = done.step % job.options.training.validateEvery === 0 || done.step >= totalSteps;
      if (validated) this.history = await child.call('validate', []);
      claim.lost.throwIfAborted();
      const due = isSaveDue(checkpoints.costs, (performance.now() - saved) / 1000, validated);
      if (!due && !signal.aborted && !isFinished(this.history, job)) continue;
      await this.save(claim);
      saved = performance.now();
      if (done.step >= step) return;
      signal.throwIfAborted();
    }
  }

  async stop(): Promise<void> {
    await this.child.stop();
    await remove(this.scratch);
  }

  private save(claim: Claim): Promise<void> {
    return this.checkpoints.save(this.history.step, async (folder) => {
      await this.child.call('save', [folder]);
      await Promise.all([claim.confirm(), confirmInputs(this.store, this.job.inputs)]);
    });
  }
}
