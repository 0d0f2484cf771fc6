import { tensorflowEnvironment } from '../../infra/tensorflow.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import type { Temporal } from '../../workers/temporal.js';
import type { experiment } from '../../workflows/experiment.js';
import { queueOf } from '../../workflows/queues.js';
import { reaches } from '../../workflows/run-state.js';
import { prepareSubmission } from '../recipe/submit.js';
import type { Changes } from '../recipe/submit.js';
import { queueFor } from './queues.js';
import { currentVersions } from './versions.js';

export interface Started {
  id: string;
  /** Its own queue, then the gpu queue if it trains there. */
  queues: string[];
  /** Whether it was open already. */
  joined: boolean;
}

/** Starts a recipe's run, or joins it if it is open. It is for `use` to see that the run has workers. */
export async function withRun<T>(
  file: string,
  changes: Changes,
  use: (temporal: Temporal, run: Started) => Promise<T>,
  whileStarting?: () => unknown,
): Promise<T> {
  const { id, experiment: input } = await prepareSubmission(new Store(), file, changes);
  const { systems, source, target } = input.recipe;
  const trains = Object.values(systems).some(({ engine }) => engine === 'neural') && reaches(changes.until, 'train');
  // Installed here, where the user sees it, and not silently inside the first activity that needs it.
  const tensorflow = trains && !process.env.TEMPORAL_ADDRESS ? await tensorflowEnvironment() : undefined;
  return withTemporal(async (temporal) => {
    const asked = Date.now();
    const handle = await temporal.client.workflow.start<typeof experiment>('experiment', {
      workflowId: id,
      workflowIdConflictPolicy: 'USE_EXISTING',
      taskQueue: queueFor(temporal, id),
      args: [input],
      memo: { versions: currentVersions(tensorflow) },
      staticSummary: `${source} to ${target}`,
    });
    const { taskQueue, startTime } = await handle.describe();
    const queues = trains ? [taskQueue, queueOf('gpu', taskQueue)] : [taskQueue];
    return use(temporal, { id, queues, joined: startTime.getTime() < asked - 1000 });
  }, whileStarting);
}
