import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { Entry } from '../../mt/rating/ledger.js';
import { RatingJournal, readRatingSummaries } from '../../store/ratings.js';
import { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';
import { journalOf, RUN, study } from './support.js';

const mark = (item: number, score: number): Entry => ({ marks: [[0, 0, item, score]] });

test('a run has no summary until it has a rating', async () => {
  const store = new Store(scratch());
  expect(await readRatingSummaries(store, RUN)).toEqual([]);
  await journalOf(store.home, { study: study() });
  expect(await readRatingSummaries(store, RUN)).toEqual([]);
  await journalOf(store.home, mark(0, 2), mark(0, 0));
  expect(await readRatingSummaries(store, RUN)).toMatchObject([{ set: 'main', ratings: 1, raters: 1 }]);
  expect(await readRatingSummaries(store, 'another')).toEqual([]);
});

test('a new reader of a long journal finds the same, and reads only its end', async () => {
  const store = new Store(scratch());
  const marks = Array.from({ length: 200 }, (_, i) => mark(i, i % 3));
  const later: Entry[] = [{ study: { ...study(), id: 'second' } }, { invite: { study: 1, names: ['ONE', 'three'] } }];
  const written = await journalOf(
    store.home,
    { study: study({ sentences: 70 }) },
    ...marks.toSpliced(150, 0, ...later),
  );
  expect(written.studies[0].raters[0].sheet.slice(0, 200)).toEqual(marks.map((_, i) => i % 3));
  expect(written.studies[1].raters.map(({ name }) => name)).toEqual(['one', 'two', 'three']);
  const reads = vi.spyOn(store, 'readRecord');
  const { studies, length } = await new RatingJournal(store, RUN).catchUp();
  expect({ studies, length }).toEqual({ studies: written.studies, length: 203 });
  expect(reads.mock.calls.length).toBeLessThan(20);
});

test('a late attempt undoes nothing, and no entry is written over', async () => {
  const journal = await journalOf(scratch(), { study: study() }, mark(0, 2), mark(0, 1));
  await journal.write(1, mark(0, 2));
  await expect(journal.write(1, mark(5, 0))).rejects.toThrow('another Temporal server');
  expect([journal.length, journal.studies[0].raters[0].sheet[0]]).toEqual([3, 1]);
});

test('a deleted record is named, not passed over', async () => {
  const home = scratch();
  await journalOf(home, { study: study() }, mark(0, 2), mark(1, 1));
  rmSync(
    join(
      home,
      'stages',
      readdirSync(join(home, 'stages')).find((name) => name.endsWith('-entry-1.json'))!,
    ),
  );
  await expect(journalOf(home)).rejects.toThrow(/lacks the record rating-\w+-entry-1,/);
});
