import { WorkflowNotFoundError } from '@temporalio/client';
import type { WorkflowExecutionDescription, WorkflowExecutionInfo, WorkflowHandle } from '@temporalio/client';
import { defaultPayloadConverter } from '@temporalio/common';
import { InputError } from '../../mt/errors.js';
import type { Validation } from '../../mt/neural/training/history.js';
import type { Round } from '../../mt/phrase/tuning/history.js';
import type { Temporal } from '../../workers/temporal.js';
import { memoList } from '../../workflows/run-state.js';
import type { FinishedStage, Pulse } from '../../workflows/run-state.js';
import { lacksWorkers } from './queues.js';

export interface ActiveStage extends Pulse {
  attempt: number;
  /** Why the attempt before failed. */
  failure?: string;
}

/** What one workflow, a run or one of its trainings, has done and is doing. */
export interface WorkflowView {
  open: boolean;
  stages: FinishedStage[];
  validations: (Validation | Round)[];
  active: ActiveStage[];
  /** Its own queue, and those on which its activities wait for a worker. */
  waitingOn: string[];
  children: string[];
}

/** Temporal's PendingActivityState. */
const SCHEDULED = 1;

export async function inspect({ client }: Temporal, id: string): Promise<WorkflowView> {
  const { memo, raw, status, taskQueue } = await client.workflow.getHandle(id).describe();
  const open = status.name === 'RUNNING';
  const pending = (open && raw.pendingActivities) || [];
  const active = pending
    .filter(({ state, lastFailure }) => state !== SCHEDULED || lastFailure)
    .map(({ activityType, heartbeatDetails, attempt, lastFailure }) => {
      const payload = heartbeatDetails?.payloads?.[0];
      const pulse: Pulse = payload ? defaultPayloadConverter.fromPayload(payload) : { label: activityType?.name ?? '' };
      return { ...pulse, attempt: attempt ?? 1, failure: lastFailure?.message ?? undefined };
    });
  const scheduledOn = pending.flatMap(
    ({ state, activityOptions }) => (state === SCHEDULED && activityOptions?.taskQueue?.name) || [],
  );
  return {
    open,
    stages: memoList('stage', memo),
    validations: memoList('validation', memo),
    active,
    waitingOn: open ? [taskQueue, ...scheduledOn] : [],
    children: (raw.pendingChildren ?? []).flatMap(({ workflowId, runId }) => (runId && workflowId) || []),
  };
}

/** The latest run with this id. */
export async function findRun(
  { client }: Temporal,
  id: string,
): Promise<[WorkflowHandle, WorkflowExecutionDescription]> {
  const handle = client.workflow.getHandle(id);
  const description = await handle.describe().catch((error) => {
    if (!(error instanceof WorkflowNotFoundError)) throw error;
  });
  if (description?.type !== 'experiment') throw new InputError(`there is no run ${id}; \`dubhashi runs\` lists them`);
  return [handle, description];
}

/** Every run, the newest first. The list trails the truth, so one that it shows as open may have ended. */
export async function listRuns({ client }: Temporal): Promise<WorkflowExecutionInfo[]> {
  const runs = await Array.fromAsync(client.workflow.list({ query: "WorkflowType = 'experiment'" }));
  return runs.sort((a, b) => +b.startTime - +a.startTime);
}

export async function latestRun(temporal: Temporal): Promise<string> {
  const [latest] = await listRuns(temporal);
  if (!latest) throw new InputError('there are no runs yet; `dubhashi run RECIPE` starts one');
  return latest.workflowId;
}

/** On the embedded server, an open run that no command is serving is `interrupted`. */
export function stateOf(temporal: Temporal, { status, taskQueue }: Omit<WorkflowExecutionInfo, 'raw'>): string {
  const unserved = status.name === 'RUNNING' && lacksWorkers(temporal, taskQueue);
  return unserved ? 'interrupted' : status.name === 'TERMINATED' ? 'cancelled' : status.name.toLowerCase();
}
