import { ScheduleNotFoundError, WorkflowNotFoundError } from '@temporalio/client';
import type { ScheduleDescription } from '@temporalio/client';
import { InputError } from '../../mt/errors.js';
import type { Temporal } from '../../workers/temporal.js';
import type { Firing } from '../../workflows/retraining.js';
import { commandLine } from '../print.js';
import { hasStandingWorkers } from '../../api/runs/queues.js';
import { stateOf } from '../../api/runs/inspect.js';
import { causeOf } from '../../api/runs/failure.js';
import { unservedQueues } from '../runs/unserved.js';

export interface FiringView extends Pick<Firing, 'summary' | 'run'> {
  id: string;
  started: Date;
  /** How it ended; or else `running`, `waiting`, `failed` or `cancelled`. */
  outcome: string;
}

/** Nothing, if there is no such schedule, or it is another program's. */
export async function describeSchedule({ client }: Temporal, name: string): Promise<ScheduleDescription | undefined> {
  try {
    const description = await client.schedule.getHandle(name).describe();
    return description.action.workflowType === 'retraining' ? description : undefined;
  } catch (error) {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
  }
}

export async function findSchedule(temporal: Temporal, name: string): Promise<ScheduleDescription> {
  const description = await describeSchedule(temporal, name);
  if (!description) throw new InputError(`there is no schedule ${name}; \`dubhashi schedule list\` lists them`);
  return description;
}

/** Nothing, if it has never fired, or the server has forgotten that firing. */
export async function lastFiring(temporal: Temporal, { info }: ScheduleDescription): Promise<FiringView | undefined> {
  const { workflowId: id, firstExecutionRunId } = info.recentActions.at(-1)?.action.workflow ?? {};
  if (id === undefined) return undefined;
  const handle = temporal.client.workflow.getHandle(id, firstExecutionRunId);
  const description = await handle.describe().catch((error) => {
    if (!(error instanceof WorkflowNotFoundError)) throw error;
  });
  if (!description) return undefined;
  const { summary = 'looking at its sources', run } = (description.memo ?? {}) as Partial<Firing>;
  const view = { id, started: description.startTime, outcome: stateOf(temporal, description), summary, run };
  if (view.outcome === 'running') return view;
  if (view.outcome === 'interrupted') return { ...view, outcome: 'waiting', summary: 'it goes on when `up` runs' };
  return handle.result().then(
    ({ outcome }: Firing) => ({ ...view, outcome }),
    (error) => ({ ...view, summary: causeOf(error).message }),
  );
}

export const isOpen = ({ outcome }: FiringView): boolean => outcome === 'running' || outcome === 'waiting';

export async function warnIfUnserved(temporal: Temporal): Promise<void> {
  if (!temporal.embedded) for (const line of await unservedQueues(temporal, ['cpu'])) console.error(line);
  if (hasStandingWorkers(temporal)) return;
  console.error(`Schedules fire only while \`${commandLine(['up'])}\` runs, and it is not running.`);
}
