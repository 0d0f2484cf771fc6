import type { Analysis } from '../analyser/analysis.js';
import { ownCopy } from '../io/own-copy.js';
import { countWords } from '../subword/count.js';
import type { Progress } from '../progress.js';
import { simplifyToken } from '../text/simplify.js';
import type { Simplification } from '../text/simplify.js';

export interface Word {
  /** As the tokeniser gave it. */
  token: string;
  /** As the model reads it. */
  form: string;
  analysis?: Analysis;
  /** Its place among the line's tokens, as they were written. */
  index: number;
}

/**
 * Lower-casing and the removal of punctuation come after analysis and preordering, which were learned with both.
 * `order` has the index of the token at each position.
 */
export function toWords(tokens: string[], settings: Simplification, analyses?: Analysis[], order?: number[]): Word[] {
  const words = tokens.map((_, position) => {
    const index = order?.[position] ?? position;
    return { token: tokens[index], form: simplifyToken(tokens[index], settings), analysis: analyses?.[index], index };
  });
  return words.filter(({ form }) => form !== '');
}

export function tally(counts: Map<string, number>, key: string, count = 1): void {
  const before = counts.get(key);
  if (before === undefined) counts.set(ownCopy(key), count);
  else counts.set(key, before + count);
}

/** How often each form occurs in a tokenised file. */
export async function countForms(
  file: string,
  settings: Simplification,
  progress?: Progress,
): Promise<Map<string, number>> {
  const forms = new Map<string, number>();
  for (const [token, count] of await countWords(file, progress)) tally(forms, simplifyToken(token, settings), count);
  forms.delete('');
  return forms;
}
