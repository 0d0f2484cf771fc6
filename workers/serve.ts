import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { ActivityInterceptorsFactory } from '@temporalio/worker';
import { cpuActivities, gpuStages } from '../activities/index.js';
import { ratingActivities } from '../activities/rating.js';
import { trainingActivities } from '../activities/training.js';
import { Store } from '../store/store.js';
import { queueOf } from '../workflows/queues.js';
import type { QueueKind } from '../workflows/queues.js';
import { limitTensorflowThreads, stageSlots } from './capacity.js';
import { cpuRole, gpuRole } from './roles.js';
import type { Temporal } from './temporal.js';

export interface ServeOptions {
  /** How many stages the cpu worker runs at once. */
  stages?: number;
  /** The IP address and port at which Prometheus finds the metrics. */
  metrics?: string;
  /** Failed activities are shown with their run, so a command's own workers need not log them. */
  logFailures?: boolean;
}

let runtime: Runtime | undefined;

function installRuntime(metrics?: string): void {
  runtime ??= Runtime.install({
    logger: new DefaultLogger(process.env.DUBHASHI_DEBUG ? 'INFO' : 'ERROR'),
    telemetryOptions: {
      logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} },
      ...(metrics && { metrics: { prometheus: { bindAddress: metrics } } }),
    },
    // Commands handle their own signals.
    shutdownSignals: [],
  });
}

const failureLog: ActivityInterceptorsFactory = (context) => ({
  inbound: {
    execute: (input, next) =>
      next(input).catch((error: Error) => {
        const { info, cancellationDetails } = context;
        const cause = cancellationDetails?.notFound ? 'the server has given up on this attempt' : error.message;
        const attempt = `${info.workflowExecution?.workflowId} ${info.activityType}, attempt ${info.attempt}`;
        console.error(`${new Date().toISOString()} ${attempt}: ${cause}`);
        throw error;
      }),
  },
});

/**
 * Runs workers for `cpuQueue` and its gpu twin until `work` ends. An activity that is still running then is
 * interrupted: training saves a checkpoint, and the activity is handed over to the next worker.
 */
export async function serve<T>(
  temporal: Temporal,
  cpuQueue: string,
  work: () => Promise<T>,
  kinds: QueueKind[] = ['cpu', 'gpu'],
  options: ServeOptions = {},
): Promise<T> {
  installRuntime(options.metrics);
  limitTensorflowThreads();
  const store = new Store();
  await store.scratch.sweep();
  const { release, ...training } = trainingActivities(store);
  const roles = kinds.flatMap((kind) =>
    kind === 'cpu'
      ? cpuRole(cpuQueue, { ...cpuActivities(store), ...ratingActivities(store) }, options.stages ?? stageSlots())
      : gpuRole(queueOf(kind, cpuQueue), { ...training, ...gpuStages(store) }),
  );
  if (options.logFailures) for (const { interceptors } of roles) interceptors?.activity?.unshift(failureLog);
  const connection = await NativeConnection.connect(temporal.connection);
  const { namespace } = temporal.client.options;
  const workers = await Promise.all(roles.map((role) => Worker.create({ ...role, connection, namespace })));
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
