import type { WorkflowExecutionInfo } from '@temporalio/client';
import { DAY_MS } from '../../store/prune.js';
import type { Needs } from '../../store/prune.js';
import { ratedRuns } from '../../store/ratings.js';
import type { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import { findRun } from '../../api/runs/inspect.js';
import { keepExecution } from './mentions.js';
import { DEFAULT_DAYS } from './options.js';
import type { PruneOptions } from './options.js';

type Execution = Pick<WorkflowExecutionInfo, 'workflowId' | 'runId' | 'type' | 'startTime' | 'closeTime'>;

/** The runs, latest first, each with the reason for which it is kept, if it is; and what those need. */
export async function findNeeds(
  temporal: Temporal,
  store: Store,
  { keep = [], keepLast, keepDays = keepLast === undefined ? DEFAULT_DAYS : 0 }: PruneOptions,
): Promise<{ needs: Needs; runs: Map<string, string | undefined> }> {
  const asked = Date.now();
  const since = asked - keepDays * DAY_MS;
  const named = await Promise.all(keep.map(async (run) => (await findRun(temporal, run))[1]));
  const all = [...(await listExecutions(temporal)), ...named].sort((a, b) => +b.startTime - +a.startTime);
  const experiments = all.filter(({ type }) => type === 'experiment');
  const isRated = await ratedRuns(store);

  const runs = new Map<string, string | undefined>();
  for (const { workflowId: run, closeTime } of experiments) {
    if (runs.has(run)) continue;
    const reasons = [
      !closeTime && 'open',
      keep.includes(run) && 'named',
      isRated(run) && 'rated',
      runs.size < (keepLast ?? 0) && 'among the latest',
      Number(closeTime) > since && 'recent',
    ];
    runs.set(run, reasons.find(Boolean) || undefined);
  }

  const needs: Needs = { asked, since, hashes: new Set(), executions: new Map(all.map(({ runId }) => [runId, false])) };
  for (const { workflowId, runId, closeTime } of all)
    if (!closeTime || runs.get(workflowId)) await keepExecution(temporal.client, needs, workflowId, runId);
  return { needs, runs };
}

async function listExecutions({ client }: Temporal): Promise<Execution[]> {
  const executions: Execution[] = [];
  for await (const listed of client.workflow.list()) {
    // The list trails the truth.
    const found = listed.closeTime
      ? listed
      : await client.workflow.getHandle(listed.workflowId, listed.runId).describe();
    const { workflowId, runId, type, startTime, closeTime } = found;
    executions.push({ workflowId, runId, type, startTime, closeTime });
  }
  return executions;
}
