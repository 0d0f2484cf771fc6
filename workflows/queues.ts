import type { ActivityOptions } from '@temporalio/workflow';

export type QueueKind = 'cpu' | 'gpu';

/** A run on the queue `cpu` trains on `gpu`, and one on a queue of its own, `cpu-RUN`, on `gpu-RUN`. */
export function queueOf(kind: QueueKind, cpuQueue: string): string {
  return cpuQueue.replace(/^cpu/, kind);
}

/**
 * A lost worker is noticed by its silence, so the limit on an attempt's whole time can be generous. Attempts that
 * fail at once, as when the store is down, last over a quarter of an hour.
 */
export const ACTIVITY_OPTIONS: ActivityOptions = {
  startToCloseTimeout: '7 days',
  heartbeatTimeout: '15 seconds',
  retry: { maximumAttempts: 100, maximumInterval: '10 seconds' },
  cancellationType: 'WAIT_CANCELLATION_COMPLETED',
};

/** The type of the failure with which a worker gives an activity back, through no fault of the activity. */
export const HANDED_OVER = 'HandedOver';
