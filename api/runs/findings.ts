// What a run has so far, in whatever state it is. It is read from the run's history and memo, and needs no worker.
import { defaultPayloadConverter } from '@temporalio/common';
import type { Payload } from '@temporalio/common';
import { filesOf } from '../../activities/report/copies.js';
import type { Standing } from '../../activities/report/write.js';
import { InputError } from '../../mt/errors.js';
import { slug } from '../../mt/slug.js';
import type { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import type { Experiment } from '../../workflows/experiment.js';
import { memoList } from '../../workflows/run-state.js';
import type { CorpusFindings, Findings, Versions } from '../../workflows/run-state.js';
import { corpusSources } from '../../workflows/sources.js';
import { findRun, stateOf } from './inspect.js';
import { causeOf } from './failure.js';

export const argument = <T>(input?: { payloads?: Payload[] | null } | null): T =>
  defaultPayloadConverter.fromPayload(input?.payloads?.[0] ?? {});

export async function readFindings(temporal: Temporal, id: string): Promise<Findings> {
  const [handle, { memo = {} }] = await findRun(temporal, id);
  const events = (await handle.fetchHistory()).events ?? [];
  const published = events
    .map((event) => event.activityTaskScheduledEventAttributes)
    .findLast((activity) => activity?.activityType?.name === 'publish');
  const { recipe } = argument<Experiment>(events[0].workflowExecutionStartedEventAttributes?.input);
  return published
    ? argument(published.input)
    : {
        run: id,
        recipe,
        synthetic: corpusSources(recipe).some((source) => source.synthetic),
        versions: memo.versions as Versions | undefined,
        stages: memoList('stage', memo),
        ...((memo.corpus as CorpusFindings | undefined) ?? { tests: {}, dropped: {} }),
        systems: memoList('system', memo),
      };
}

/** The same, of a run whose files are all in the store. */
export async function runFindings(temporal: Temporal, store: Store, id: string): Promise<Findings> {
  const findings = await readFindings(temporal, id);
  if (await store.holds(filesOf(findings))) return findings;
  throw new InputError(
    `some files of run ${id} have been pruned from ${store.address}, or damaged; running its recipe again makes them anew`,
  );
}

/** A run's state, and the curves of the models that it has begun to train. */
export async function runStanding(temporal: Temporal, id: string): Promise<Standing> {
  const [handle, description] = await findRun(temporal, id);
  const state = stateOf(temporal, description);
  const failure = state === 'failed' ? await handle.result().catch((error) => causeOf(error).message) : undefined;
  const events = (await handle.fetchHistory()).events ?? [];
  const { recipe } = argument<Experiment>(events[0].workflowExecutionStartedEventAttributes?.input);
  const trainings = events.flatMap(
    (event) => event.childWorkflowExecutionStartedEventAttributes?.workflowExecution ?? [],
  );
  const curves: Standing['curves'] = [];
  for (const { workflowId, runId } of trainings) {
    const [system, seed] = (workflowId ?? '').slice(id.length + 1).split('.');
    const name = Object.keys(recipe.systems).find((name) => slug(name) === system) ?? system;
    const { memo } = await temporal.client.workflow.getHandle(workflowId ?? '', runId ?? undefined).describe();
    curves.push({ name, seed: Number(seed), validations: memoList('validation', memo) });
  }
  return { state, failure, curves };
}
