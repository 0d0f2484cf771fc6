import type { Client } from '@temporalio/client';
import { historyFromJSON, historyToJSON } from '@temporalio/common/lib/proto-utils';
import type { History } from '@temporalio/common/lib/proto-utils';

export interface WorkflowHistory {
  id: string;
  events: NonNullable<History['events']>;
}

/** The history of a workflow, and then those of its descendants. */
export async function historiesOf(client: Client, id: string, runId?: string): Promise<WorkflowHistory[]> {
  const events = (await client.workflow.getHandle(id, runId).fetchHistory()).events ?? [];
  const histories = [{ id, events }];
  for (const event of events) {
    const child = event.childWorkflowExecutionStartedEventAttributes?.workflowExecution;
    if (child) histories.push(...(await historiesOf(client, child.workflowId ?? '', child.runId ?? undefined)));
  }
  return histories;
}

/** Temporal's JSON for a history, but with each payload's data as the text that it is, and not in base 64. */
export function readableHistory(history: History): string {
  return JSON.stringify(JSON.parse(historyToJSON(history)), (key, value) =>
    key === 'data' ? Buffer.from(value, 'base64').toString() : value,
  );
}

export function parseReadableHistory(text: string): History {
  return historyFromJSON(
    JSON.parse(text, (key, value) => (key === 'data' ? Buffer.from(value).toString('base64') : value)),
  );
}
