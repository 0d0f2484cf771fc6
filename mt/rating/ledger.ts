import type { Languages } from '../corpus/pair.js';
import type { Sample } from './sample.js';
import { SCALE } from './scale.js';
import type { Sheet } from './scale.js';

export interface Rater {
  name: string;
  sheet: Sheet;
}

/** A sample with those who rate it. */
export interface Study {
  /** The hash of what the sample was drawn from, and how. */
  id: string;
  languages: Languages;
  sample: Sample;
  raters: Rater[];
}

/** One score. The first three are indexes. */
export type Mark = [study: number, rater: number, item: number, score: number];

export type Change = { invite: { study: number; names: string[] } } | { marks: Mark[] };

/** One step in the rating of a run. */
export type Entry = { study: Study } | Change;

/** Whether all that a change refers to exists. One that does not must not be stored, or nothing after it could be read. */
export function fits(studies: Study[], change: Change): boolean {
  if ('invite' in change) return change.invite.study in studies && Array.isArray(change.invite.names);
  return change.marks?.every(
    ([study, rater, item, score]) => studies[study]?.raters[rater]?.sheet[item] !== undefined && score in SCALE,
  );
}

/** A later mark for an item replaces the earlier one. A study or a rater that is added again stays as it was. */
export function applyEntry(studies: Study[], entry: Entry): void {
  if ('study' in entry) {
    if (!studies.some(({ id }) => id === entry.study.id)) studies.push(entry.study);
  } else if ('invite' in entry) {
    const study = studies[entry.invite.study];
    for (const name of entry.invite.names) {
      if (findRater(study, name) < 0) study.raters.push({ name, sheet: study.sample.items.map(() => null) });
    }
  } else {
    for (const [study, rater, item, score] of entry.marks) studies[study].raters[rater].sheet[item] = score;
  }
}

/** Its index, or -1. Asha and asha are one rater. */
export function findRater({ raters }: Study, name: string): number {
  return raters.findIndex((rater) => rater.name.toLowerCase() === name.toLowerCase());
}
