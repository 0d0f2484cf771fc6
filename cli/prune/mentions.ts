import { WorkflowNotFoundError } from '@temporalio/client';
import type { Client } from '@temporalio/client';
import { trainingKey } from '../../activities/training-key.js';
import { hashesIn } from '../../store/hash.js';
import type { Needs } from '../../store/prune.js';
import { argument } from '../../api/runs/findings.js';

/** Keeps a workflow execution, its children and its continuations, with every file and training that they mention. */
export async function keepExecution(client: Client, needs: Needs, workflowId: string, runId: string): Promise<void> {
  if (needs.executions.get(runId)) return;
  needs.executions.set(runId, true);
  const history = await client.workflow
    .getHandle(workflowId, runId)
    .fetchHistory()
    .catch((error) => {
      // A child can pass the server's retention before its parent has ended.
      if (!(error instanceof WorkflowNotFoundError)) throw error;
    });
  for (const event of history?.events ?? []) {
    for (const hash of payloadTexts(event).flatMap(hashesIn)) needs.hashes.add(hash);
    const start = event.workflowExecutionStartedEventAttributes;
    if (start?.workflowType?.name === 'training') needs.hashes.add(trainingKey(argument(start.input)));
    const child = event.childWorkflowExecutionStartedEventAttributes?.workflowExecution;
    if (child?.workflowId && child.runId) await keepExecution(client, needs, child.workflowId, child.runId);
    const next = event.workflowExecutionContinuedAsNewEventAttributes?.newExecutionRunId;
    if (next) await keepExecution(client, needs, workflowId, next);
  }
}

function payloadTexts(value: unknown): string[] {
  if (value instanceof Uint8Array) return [Buffer.from(value).toString('latin1')];
  return value && typeof value === 'object' ? Object.values(value).flatMap(payloadTexts) : [];
}
