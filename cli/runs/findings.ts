import { defaultPayloadConverter } from '@temporalio/common';
import type { Payload } from '@temporalio/common';
import type { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import type { Experiment } from '../../workflows/experiment.js';
import { memoList } from '../../workflows/run-state.js';
import type { Findings } from '../../workflows/run-state.js';
import { corpusSources } from '../../workflows/sources.js';
import { findRun } from './inspect.js';

const argument = <T>(input?: { payloads?: Payload[] | null } | null): T =>
  defaultPayloadConverter.fromPayload(input?.payloads?.[0] ?? {});

/** What a run has so far, in whatever state it is. It needs no worker. */
export async function runFindings(temporal: Temporal, _store: Store, id: string): Promise<Findings> {
  const [handle, { memo }] = await findRun(temporal, id);
  const events = (await handle.fetchHistory()).events ?? [];
  const published = events
    .map((event) => event.activityTaskScheduledEventAttributes)
    .find((activity) => activity?.activityType?.name === 'publish');
  if (published) return argument(published.input);
  const { recipe } = argument<Experiment>(events[0].workflowExecutionStartedEventAttributes?.input);
  const synthetic = corpusSources(recipe).some((source) => source.synthetic);
  return { run: id, recipe, synthetic, stages: memoList('stage', memo), tests: {}, dropped: {}, systems: [] };
}
