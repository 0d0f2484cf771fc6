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
  options: ScoringOptions = {},
): Promise<FileScores[]> {
  const wanted: Text[] = [];
  for (const reference of references) wanted.push(await readAligned(reference, wanted[0]));
  if (wanted[0].lines.length === 0) throw new InputError(`${wanted[0].name} is empty: there is nothing to score.`);
  const referenceLines = wanted.map(({ lines }) => lines);

  const scores: FileScores[] = [];
  for (const hypothesis of hypotheses) {
    const { name, lines } = await readAligned(hypothesis, wanted[0]);
    scores.push({ hypothesis: name, ...scoreCorpus(lines, referenceLines, options) });
  }
  return scores;
}

async function readAligned(input: Input, other: Text | undefined): Promise<Text> {
  const text = { name: typeof input === 'string' ? input : input.name, lines: await readLines(input) };
  if (other && other.lines.length !== text.lines.length) {
    throw new InputError(`${describe(text)} but ${describe(other)}: they must match line for line.`);
  }
  return text;
}

function describe({ name, lines }: Text): string {
  return `${name} has ${lines.length} ${lines.length === 1 ? 'line' : 'lines'}`;
}
