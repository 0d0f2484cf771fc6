import {
  allHandlersFinished,
  ApplicationFailure,
  condition,
  continueAsNew,
  defineSignal,
  defineUpdate,
  proxyActivities,
  setCurrentDetails,
  setHandler,
  upsertMemo,
  workflowInfo,
} from '@temporalio/workflow';
import type { RatingActivities, SampleRequest, Standing } from '../activities/rating.js';
import { count } from '../mt/format.js';
import type { Change } from '../mt/rating/ledger.js';
import { ACTIVITY_OPTIONS } from './queues.js';

/** An update ends only when its entry is in the store, and that is what a rater is told is saved. */
export const drawUpdate = defineUpdate<undefined, [SampleRequest]>('draw');
export const recordUpdate = defineUpdate<undefined, [Change]>('record');
export const finishSignal = defineSignal('finish');

/** Far below Temporal's limit, so that a new worker replays the history at once. */
const MAX_EVENTS = 1000;

function activities(summary: string): RatingActivities {
  // An entry's number is never given to another while an attempt may still write it, so there is no last attempt.
  const retry = { ...ACTIVITY_OPTIONS.retry, maximumAttempts: Infinity };
  return proxyActivities({ ...ACTIVITY_OPTIONS, heartbeatTimeout: '5 seconds', retry, summary });
}

/**
 * Collects the ratings of a run until it is told to finish. It puts samples, raters and scores in one order and has
 * each stored in turn. All its state is in the store, so it can continue as new, or be started again, with none.
 */
export async function rating(run: string): Promise<string> {
  const read = (): Promise<Standing> => activities('the ratings so far').readRatings(run).then(show);
  const opened = read();
  let latest = opened;
  let finished = false;

  async function inTurn(write: (index: number) => Promise<Standing>): Promise<undefined> {
    if (finished) throw ApplicationFailure.nonRetryable('the rating has been finished', 'InputError');
    latest = latest.catch(read).then(({ length }) => write(length).then(show));
    await latest;
  }

  setHandler(drawUpdate, (request) =>
    inTurn((index) => activities(`draw ${count(request.sentences, 'sentence')}`).drawRatingSample(run, index, request)),
  );
  setHandler(recordUpdate, (change) => {
    const summary = 'marks' in change ? `save ${count(change.marks.length, 'rating')}` : 'add raters';
    return inTurn((index) => activities(summary).recordRatings(run, index, change));
  });
  setHandler(finishSignal, () => void (finished = true));

  await opened;
  const full = (): boolean => workflowInfo().historyLength > MAX_EVENTS || workflowInfo().continueAsNewSuggested;
  await condition(() => (finished || full()) && allHandlersFinished());
  return finished ? (await latest.catch(read)).total : continueAsNew<typeof rating>(run);
}

function show(standing: Standing): Standing {
  upsertMemo({ progress: standing.total });
  // Indented as code, so that names stay text.
  setCurrentDetails([`**${standing.total}**\n`, ...standing.lines.map((line) => `    ${line}`)].join('\n'));
  return standing;
}
