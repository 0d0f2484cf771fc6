import { InputError } from '../errors.js';
import { readLines } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import type { ScoringOptions } from './options.js';
import { scoreCorpus } from './score.js';
import type { Scores } from './score.js';

export interface FileScores extends Scores {
  /** The name of the file that was scored. */
  hypothesis: string;
}

interface Text {
  name: string;
  lines: string[];
}

/** Scores each hypothesis file against all the reference files, line for line. */
export async function scoreFiles(
  hypotheses: Input[],
  references: Input[],
  options: ScoringOptions,
  warn: (message: string) => void,
): Promise<FileScores[]> {
  const wanted: Text[] = [];
  const read = async (input: Input): Promise<Text> => {
    const text = { name: typeof input === 'string' ? input : input.name, lines: await readLines(input) };
    if (wanted.length > 0) checkAligned(text, wanted[0]);
    // The text is scored as given, like sacreBLEU's, so the two ways to write क़ count as different letters.
    const line = text.lines.findIndex((segment) => segment !== segment.normalize()) + 1;
    if (line > 0) warn(`${text.name}:${line}: not in Unicode NFC, so words that look the same may not match.`);
    return text;
  };

  for (const reference of references) wanted.push(await read(reference));
  if (wanted[0].lines.length === 0) throw new InputError(`${wanted[0].name} is empty: there is nothing to score.`);
  const referenceLines = wanted.map(({ lines }) => lines);

  const scores: FileScores[] = [];
  for (const hypothesis of hypotheses) {
    const { name, lines } = await read(hypothesis);
    scores.push({ hypothesis: name, ...scoreCorpus(lines, referenceLines, options) });
  }
  return scores;
}

function checkAligned(text: Text, other: Text): void {
  if (text.lines.length === other.lines.length) return;
  throw new InputError(`${describe(text)} but ${describe(other)}: they must match line for line.`);
}

/** A blank line is a segment, so those at the end are pointed out and not dropped. */
function describe({ name, lines }: Text): string {
  const blank = lines.length - 1 - lines.findLastIndex((line) => line.trim() !== '');
  const ending = blank > 0 ? ` (${blank} blank at the end)` : '';
  return `${name} has ${lines.length} ${lines.length === 1 ? 'line' : 'lines'}${ending}`;
}
