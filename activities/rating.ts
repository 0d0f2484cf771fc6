import { join } from 'node:path';
import { InputError } from '../mt/errors.js';
import { readHeldOutSet } from '../mt/evaluation.js';
import { readLines } from '../mt/io/lines.js';
import { fits } from '../mt/rating/ledger.js';
import type { Change, Study } from '../mt/rating/ledger.js';
import { describeProgress } from '../mt/rating/progress.js';
import { drawSample } from '../mt/rating/sample.js';
import type { SampleOptions } from '../mt/rating/sample.js';
import { language } from '../mt/text/languages.js';
import type { TextSettings } from '../mt/text/settings.js';
import type { Artifact } from '../store/artifact.js';
import { hashValue } from '../store/hash.js';
import { RatingJournal } from '../store/ratings.js';
import type { Store } from '../store/store.js';
import { withHeartbeat } from './heartbeat.js';
import { checkOutAll } from './stage.js';

/** Its hash is the study's id. */
export interface SampleRequest extends SampleOptions {
  text: TextSettings;
  files: Artifact;
  systems: { name: string; translations: string }[];
}

/** The journal's length, which is the next entry's number, and how far the raters are. */
export type Standing = { length: number } & ReturnType<typeof describeProgress>;

export interface RatingActivities {
  readRatings(run: string): Promise<Standing>;
  drawRatingSample(run: string, index: number, request: SampleRequest): Promise<Standing>;
  recordRatings(run: string, index: number, change: Change): Promise<Standing>;
}

export function ratingActivities(store: Store): RatingActivities {
  // Kept between activities, since records never change.
  const journals = new Map<string, RatingJournal>();

  function withJournal(run: string, work?: (journal: RatingJournal) => Promise<void>): Promise<Standing> {
    const journal = journals.getOrInsertComputed(run, () => new RatingJournal(store, run));
    return withHeartbeat('rating', async () => {
      await journal.catchUp();
      await work?.(journal);
      return { length: journal.length, ...describeProgress(journal.studies) };
    });
  }

  return {
    readRatings: (run) => withJournal(run),
    drawRatingSample: (run, index, request) =>
      withJournal(run, async (journal) => journal.write(index, { study: await drawStudy(store, request) })),
    recordRatings: (run, index, change) =>
      withJournal(run, async (journal) => {
        if (!fits(journal.studies, change)) throw new InputError('there is no such sample, rater, item or score');
        await journal.write(index, change);
      }),
  };
}

/** The reference is put in the form of the systems' text, or its capitals and punctuation would give it away. */
function drawStudy(store: Store, request: SampleRequest): Promise<Study> {
  const { text, files, systems } = request;
  const { normalize } = language(text.target);
  const shown = (line: string): string => (text.lowercase ? normalize(line).toLowerCase() : normalize(line));
  return store.scratch.use(async (root) => {
    const inputs = { set: files, outputs: systems.map(({ translations }) => ({ file: translations })) };
    const { set, outputs } = await checkOutAll<{ set: string; outputs: string[] }>(store, inputs, root);
    const { sources, references } = await readHeldOutSet(set, text);
    const texts = [...(await Promise.all(outputs.map((folder) => readLines(join(folder, 'file'))))), references[0]];
    const candidates = texts.map((lines, i) => ({
      name: systems[i]?.name ?? 'reference',
      reference: i === systems.length,
      lines: lines.map(shown),
    }));
    const languages = { source: text.source, target: text.target };
    return { id: hashValue(request), languages, sample: drawSample(sources, candidates, request), raters: [] };
  });
}
