// What a cpu worker and a gpu worker are made of, as options for the SDK's workers.
import type { WorkerOptions } from '@temporalio/worker';
import { randomUUID } from 'node:crypto';
import type { TrainingActivities } from '../activities/training.js';
import { compiledPath } from '../mt/io/compiled.js';
import type { PlacedTurn } from '../workflows/training.js';
import { DeviceSlot } from './device-slot.js';
import { handOverAtShutdown } from './hand-over.js';

const workflowBundle = { codePath: compiledPath('workflow-bundle') };
const prompt = { maxHeartbeatThrottleInterval: 500 } as const;

export function cpuRole(taskQueue: string, activities: object, slots: number): WorkerOptions[] {
  return [
    {
      ...prompt,
      taskQueue,
      activities,
      workflowBundle,
      interceptors: { activity: [handOverAtShutdown] },
      maxConcurrentActivityTaskExecutions: slots,
      // How long a run waits for a worker that has been killed.
      stickyQueueScheduleToStartTimeout: '2 seconds',
    },
  ];
}

/** Each turn of training names the worker's own queue, so that the next finds its trainer loaded. */
export function gpuRole(taskQueue: string, given: TrainingActivities): WorkerOptions[] {
  const slot = new DeviceSlot();
  const queue = `${taskQueue}@${randomUUID()}`;
  async function train(...args: Parameters<TrainingActivities['train']>): Promise<PlacedTurn | undefined> {
    const turn = await given.train(...args);
    if (turn) slot.hold();
    return turn && { ...turn, queue };
  }
  const common = (): Partial<WorkerOptions> => ({
    ...prompt,
    activities: { ...given, train },
    interceptors: { activity: [slot.guard, handOverAtShutdown] },
    maxConcurrentActivityTaskPolls: 1,
  });
  const idle = { type: 'fixed-size', numSlots: 2 } as const;
  const tuner = {
    activityTaskSlotSupplier: slot,
    workflowTaskSlotSupplier: idle,
    localActivityTaskSlotSupplier: idle,
    nexusTaskSlotSupplier: idle,
  };
  // No workflow runs on this queue. But a busy worker asks for no activities, so it is by asking for workflow tasks
  // that a standing one shows that it is there.
  const presence = taskQueue === 'gpu' && { workflowBundle, maxCachedWorkflows: 0, maxConcurrentWorkflowTaskPolls: 2 };
  return [
    { ...common(), ...presence, taskQueue, tuner },
    { ...common(), taskQueue: queue, maxConcurrentActivityTaskExecutions: 1 },
  ];
}
