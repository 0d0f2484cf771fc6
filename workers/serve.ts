import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { WorkerOptions } from '@temporalio/worker';
import { availableParallelism } from 'node:os';
import { cpuActivities, gpuStages } from '../activities/index.js';
import { ratingActivities } from '../activities/rating.js';
import { trainingActivities } from '../activities/training.js';
import { compiledPath } from '../mt/io/compiled.js';
import { Store } from '../store/store.js';
import { queueOf } from '../workflows/queues.js';
import type { QueueKind } from '../workflows/queues.js';
import type { Temporal } from './temporal.js';

// Failed activities are shown with their run, and commands handle their own signals.
Runtime.install({
  logger: new DefaultLogger(process.env.DUBHASHI_DEBUG ? 'INFO' : 'ERROR'),
  telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  shutdownSignals: [],
});

/**
 * Runs workers for `cpuQueue` and its gpu twin until `work` ends. An activity that is still running then is
 * interrupted: training saves a checkpoint, and Temporal gives the activity to the next worker.
 */
export async function serve<T>(
  temporal: Temporal,
  cpuQueue: string,
  work: () => Promise<T>,
  kinds: QueueKind[] = ['cpu', 'gpu'],
): Promise<T> {
  const store = new Store();
  await store.scratch.sweep();
  const { release, ...training } = trainingActivities(store);
  const options: Record<QueueKind, Partial<WorkerOptions>> = {
    cpu: {
      activities: { ...cpuActivities(store), ...ratingActivities(store) },
      maxConcurrentActivityTaskExecutions: availableParallelism(),
      workflowBundle: { codePath: compiledPath('workflow-bundle') },
      // How long a run waits for a worker that has been killed.
      stickyQueueScheduleToStartTimeout: '2 seconds',
    },
    gpu: { activities: { ...training, ...gpuStages(store) }, maxConcurrentActivityTaskExecutions: 1 },
  };
  const connection = await NativeConnection.connect(temporal.connection);
  const shared = {
    connection,
    namespace: temporal.client.options.namespace,
    maxHeartbeatThrottleInterval: 500,
  } as const;
  const workers = await Promise.all(
    kinds.map((kind) => Worker.create({ ...shared, ...options[kind], taskQueue: queueOf(kind, cpuQueue) })),
  );
  for (const kind of kinds) temporal.embedded?.announce(queueOf(kind, cpuQueue));
  const running = workers.map((worker) => worker.run());
  try {
    // A worker ends by itself only when it fails.
    return await Promise.race([work(), ...(running as Promise<never>[])]);
  } finally {
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
    await Promise.allSettled(running);
    await Promise.all([release(), connection.close()]);
  }
}
