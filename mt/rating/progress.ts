import { sum } from '../aggregate.js';
import { count, whole } from '../format.js';
import type { Study } from './ledger.js';
import { countRated } from './scale.js';
import type { Sheet } from './scale.js';

/** It goes into a workflow's history at every step, so it must not grow with the raters. */
const RATERS_SHOWN = 30;

export const describeSheet = (sheet: Sheet): string => `${whole(countRated(sheet))} of ${whole(sheet.length)}`;

export function describeSample({ sample: { set, seed, sentences, systems, items } }: Study): string[] {
  const mixed = `${count(systems.length - 1, 'system')} and the reference`;
  return [
    `${count(sentences.length, 'sentence')} of test set ${set}, seed ${seed}`,
    `${count(items.length, 'distinct translation')} by ${mixed}`,
  ];
}

/** One line in all, and then lines for each sample and its raters. */
export function describeProgress(studies: Study[]): { total: string; lines: string[] } {
  const raters = studies.flatMap((study) => study.raters);
  const [given, wanted] = [
    sum(raters.map(({ sheet }) => countRated(sheet))),
    sum(raters.map(({ sheet }) => sheet.length)),
  ];
  const lines = studies.flatMap((study) => [
    ...describeSample(study),
    ...study.raters.slice(0, RATERS_SHOWN).map(({ name, sheet }) => `  ${name}: ${describeSheet(sheet)}`),
    ...(study.raters.length > RATERS_SHOWN ? [`  and ${whole(study.raters.length - RATERS_SHOWN)} more`] : []),
  ]);
  return { total: `${whole(given)} of ${count(wanted, 'rating')} from ${count(raters.length, 'rater')}`, lines };
}
