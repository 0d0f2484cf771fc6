import { resolve } from 'node:path';
import { InputError } from '../errors.js';
import { inputName, readLines } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import { compareStatistics } from './compare.js';
import type { Comparison } from './compare.js';
import { sentenceStatistics } from './metrics.js';
import type { MetricOptions, SentenceStatistics } from './metrics.js';
import { resolveSettings, signedScores } from './score.js';
import type { Scores } from './score.js';

export interface FileOptions extends MetricOptions {
  /** Asks for confidence intervals, and for each file's difference from `baseline`. */
  bootstrap?: { resamples: number; seed: number; baseline?: Input };
}

/** It has the scores of the metrics that were asked for. */
export interface FileScores extends Partial<Scores> {
  /** The name of the file that was scored. */
  hypothesis: string;
  bootstrap?: Comparison & { resamples: number; seed: number; baseline?: string };
}

interface Text {
  name: string;
  lines: string[];
}

/** Scores each hypothesis file against all the reference files, line for line. A baseline that is not one comes last. */
export async function scoreFiles(
  hypotheses: Input[],
  references: Input[],
  options: FileOptions,
  warn: (message: string) => void,
): Promise<FileScores[]> {
  const wanted: Text[] = [];
  const read = async (input: Input): Promise<Text> => {
    const text = { name: inputName(input), lines: await readLines(input) };
    if (wanted.length > 0) checkAligned(text, wanted[0]);
    // The text is scored as given, like sacreBLEU's, so the two ways to write क़ count as different letters.
    const line = text.lines.findIndex((segment) => segment !== segment.normalize()) + 1;
    if (line > 0) warn(`${text.name}:${line}: not in Unicode NFC, so words that look the same may not match.`);
    return text;
  };

  for (const reference of references) wanted.push(await read(reference));
  if (wanted[0].lines.length === 0) throw new InputError(`${wanted[0].name} is empty: there is nothing to score.`);
  const referenceLines = wanted.map(({ lines }) => lines);
  const settings = resolveSettings(referenceLines, options);

  const { bootstrap, metrics } = options;
  const baseline = bootstrap?.baseline;
  const isBaseline = (input: Input): boolean =>
    baseline !== undefined && resolve(inputName(input)) === resolve(inputName(baseline));
  const inputs = baseline === undefined || hypotheses.some(isBaseline) ? hypotheses : [...hypotheses, baseline];
  const scores: FileScores[] = [];
  const systems: SentenceStatistics[][] = [];
  for (const input of inputs) {
    const { name, lines } = await read(input);
    const statistics = sentenceStatistics(lines, referenceLines, { ...settings, metrics });
    scores.push({ hypothesis: name, ...signedScores(statistics, settings) });
    if (bootstrap) systems.push([statistics]);
  }
  if (!bootstrap) return scores;

  const index = baseline === undefined ? undefined : inputs.findIndex(isBaseline);
  const used = { ...bootstrap, baseline: index === undefined ? undefined : scores[index].hypothesis };
  const comparisons = compareStatistics(systems, { ...bootstrap, baseline: index });
  return scores.map((file, i) => ({ ...file, bootstrap: { ...used, ...comparisons[i] } }));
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
