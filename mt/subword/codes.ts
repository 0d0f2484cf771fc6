import { InputError } from '../errors.js';
import { inputName, readLines } from '../io/lines.js';
import type { Input } from '../io/lines.js';

/** Two symbols that become one. A symbol that ends a word ends in `END_OF_WORD`. */
export type Merge = readonly [left: string, right: string];

export const END_OF_WORD = '</w>';

const HEADER = '#version: 0.2';

/** The merges in subword-nmt's format. */
export function formatCodes(merges: readonly Merge[]): string {
  return [HEADER, ...merges.map((merge) => merge.join(' ')), ''].join('\n');
}

export async function readCodes(input: Input): Promise<Merge[]> {
  const lines = await readLines(input);
  // Older files have no header, and treat the end of a word differently.
  if (lines[0]?.trim() !== HEADER) {
    throw InputError.at(
      inputName(input),
      1,
      `a codes file begins with "${HEADER}"; make one with "dubhashi bpe learn"`,
    );
  }
  return lines.flatMap((line, i): Merge[] => {
    const symbols = line.split(' ').filter(Boolean);
    if (i === 0 || symbols.length === 0) return [];
    if (symbols.length === 2) return [[symbols[0], symbols[1]]];
    throw InputError.at(
      inputName(input),
      i + 1,
      `a merge is two symbols with a space between them, not ${symbols.length}`,
    );
  });
}
