/** What each score means, from 0 up. */
export const SCALE = ['useless', 'part of the meaning', 'correct and understandable'] as const;

/** One rater's score for each item of a sample; null where there is none yet. */
export type Sheet = (number | null)[];

export const countRated = (sheet: Sheet): number => sheet.filter((score) => score !== null).length;
