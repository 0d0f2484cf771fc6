import { tensorflowEnvironment } from '../infra/tensorflow.js';
import { describeDevice } from '../mt/neural/training/history.js';
import type { History } from '../mt/neural/training/history.js';
import type { TrainerFolders } from '../mt/neural/training/trainer.js';
import type { Checkpoints } from '../store/checkpoints.js';
import { remove } from '../store/scratch.js';
import type { Store } from '../store/store.js';
import type { Pulse } from '../workflows/run-state.js';
import type { TrainingJob } from '../workflows/training.js';
import { checkOutAll } from './stage.js';
import { Subprocess } from './subprocess.js';

/** The most training that a crash can lose. */
const CHECKPOINT_EVERY_MS = 60_000;

/** A trainer in its subprocess, kept between turns since recording its graph and loading its data take seconds. */
export class WarmTrainer {
  private constructor(
    private readonly child: Subprocess<typeof import('./trainer-process.js')>,
    private readonly scratch: string,
    private readonly checkpoints: Checkpoints,
    public history: History = { step: 0, totalSteps: 0, validations: [] },
  ) {}

  /** Starts from the latest checkpoint, if there is one. */
  static async start(store: Store, checkpoints: Checkpoints, { inputs, options }: TrainingJob): Promise<WarmTrainer> {
    const env = await tensorflowEnvironment();
    const scratch = await store.scratch.create();
    const trainer = new WarmTrainer(new Subprocess('activities/trainer-process', env), scratch, checkpoints);
    try {
      const folders = await checkOutAll<TrainerFolders>(store, inputs, scratch);
      trainer.history = await trainer.child.call('open', [
        { ...folders, checkpoint: await checkpoints.latest() },
        options,
      ]);
      return trainer;
    } catch (error) {
      await trainer.stop();
      throw error;
    }
  }

  /** Trains up to a step, or the last, then validates and saves. If it is interrupted it saves where it is. */
  async trainTo(step: number, pulse: Pulse, signal: AbortSignal): Promise<void> {
    const { history, child } = this;
    const [started, first, last] = [performance.now(), history.step, Math.min(step, history.totalSteps)];
    let [saved, tokens] = [started, 0];
    pulse.label += describeDevice(history);
    for (;;) {
      const done = await child.call('step', []);
      history.step = done.step;
      tokens += done.tokens;
      const seconds = (performance.now() - started) / 1000;
      const figures = { rate: (done.step - first) / seconds, tokenRate: tokens / seconds };
      Object.assign(pulse, { done: done.step, total: history.totalSteps, unit: 'steps', ...figures });
      // A checkpoint at a validation's step always holds that validation.
      if (done.step >= last) break;
      const { aborted } = signal;
      if (aborted || performance.now() - saved > CHECKPOINT_EVERY_MS) {
        await this.save();
        saved = performance.now();
      }
      if (aborted) throw signal.reason;
    }
    this.history = await child.call('validate', []);
    await this.save();
  }

  async stop(): Promise<void> {
    await this.child.stop();
    await remove(this.scratch);
  }

  private save(): Promise<void> {
    return this.checkpoints.save(this.history.step, (folder) => this.child.call('save', [folder]));
  }
}
