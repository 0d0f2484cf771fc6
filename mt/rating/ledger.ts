import type { Sample } from './sample.js';
import type { Sheet } from './scale.js';

export interface Rater {
  name: string;
  sheet: Sheet;
}

/** A sample with those who rate it. */
export interface Study {
  /** The hash of what the sample was drawn from, and how. */
  id: string;
  /** What was asked for, which a small test set may not have. */
  sentences: number;
  languages: { source: string; target: string };
  sample: Sample;
  raters: Rater[];
}

/** One score. The first three are indexes. */
export type Mark = [study: number, rater: number, item: number, score: number];

/** One step in the rating of a run. */
export type Entry = { study: Study } | { invite: { study: number; names: string[] } } | { marks: Mark[] };

/** A later mark for an item replaces the earlier one, and a rater who is invited again stays as they were. */
export function applyEntry(studies: Study[], entry: Entry): void {
  if ('study' in entry) {
    if (!studies.some(({ id }) => id === entry.study.id)) studies.push(entry.study);
  } else if ('invite' in entry) {
    const { raters, sample } = studies[entry.invite.study];
    for (const name of entry.invite.names) {
      if (!raters.some((rater) => rater.name === name)) raters.push({ name, sheet: sample.items.map(() => null) });
    }
  } else {
    for (const [study, rater, item, score] of entry.marks) studies[study].raters[rater].sheet[item] = score;
  }
}
