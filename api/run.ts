import type { RunResult, StageName } from '../workflows/run-state.js';
import { withTemporal } from '../workers/temporal.js';
import type { Temporal } from '../workers/temporal.js';
import { BackgroundWorkers } from './runs/background.js';
import { cancelRun } from './runs/cancel.js';
import { deliver } from './runs/deliver.js';
import { resultAfter } from './runs/ending.js';
import { lacksWorkers } from './runs/queues.js';
import { withRun } from './runs/start.js';
import type { Started } from './runs/start.js';

export interface RunOptions {
  /** Keys of the recipe to change, by their paths: `{ 'systems.plain.steps': 500 }`. `null` removes a key. */
  set?: Record<string, unknown>;
  /** The last stage to run. */
  until?: StageName;
}

export interface Run {
  /** What `dubhashi status` and `dubhashi report` take. */
  id: string;
  /** Waits for the run to end, and gives what `dubhashi run --json` prints. */
  result(): Promise<RunResult>;
  /** Stops the run. Its finished stages and last checkpoint are kept. */
  cancel(): Promise<void>;
}

const never = (): Promise<never> => new Promise(() => {});

export async function startRun(recipe: string, { set = {}, until }: RunOptions): Promise<Run> {
  const given = Object.entries(set).filter(([, value]) => value !== undefined);
  const settings = given.map(([path, value]) => `${path}=${JSON.stringify(value)}`);
  using background = new BackgroundWorkers();
  async function handleOf(temporal: Temporal, run: Started): Promise<Run> {
    const { id, queues } = run;
    const workers = lacksWorkers(temporal, queues[0]) ? await background.serve(run) : { ended: never() };
    return {
      id,
      result: () => resultOf(id, workers.ended),
      cancel: () => withTemporal(async (temporal) => void (await cancelRun(temporal, id))),
    };
  }
  return await withRun(recipe, { set: settings, until }, handleOf, () => background.prepare());
}

function resultOf(id: string, workersEnded: Promise<unknown>): Promise<RunResult> {
  return withTemporal(async (temporal) => {
    const result = await resultAfter<RunResult>(temporal, id, (ended) =>
      Promise.race([ended.catch(Boolean), workersEnded]),
    );
    if (!result) throw new Error(`run ${id} was interrupted; starting it again carries on from there`);
    return deliver(temporal, result);
  });
}
