import { westernDigits } from '../corpus/numbers.js';

/** What each score means, from 0 up. */
export const SCALE = ['useless', 'part of the meaning', 'correct and understandable'] as const;

/** One rater's score for each item of a sample; null where there is none yet. */
export type Sheet = (number | null)[];

export const countRated = (sheet: Sheet): number => sheet.filter((score) => score !== null).length;

/** The score that a key or a cell gives: `2`, `२`, or `2.0` and `2,0` from a spreadsheet. */
export function scoreOf(text: string): number | undefined {
  const number = westernDigits(text).replace(',', '.');
  return /^\d(\.\d+)?(e[+-]?\d+)?$/i.test(number) && Number(number) in SCALE ? Number(number) : undefined;
}
