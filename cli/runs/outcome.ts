import { ApplicationFailure, CancelledFailure, TerminatedFailure } from '@temporalio/common';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../mt/errors.js';
import { SYNTHETIC_NOTE } from '../../mt/report/format.js';
import type { Sample } from '../../mt/report/page.js';
import type { RunResult } from '../../workflows/run-state.js';
import { commandLine, shortPath, table } from '../print.js';
import { duration } from './lines.js';

const SAMPLES_SHOWN = 3;

/** The failure at the bottom of Temporal's wrappers, which is the one that names the cause. */
export function causeOf(error: Error): Error {
  if (error instanceof CancelledFailure || error instanceof TerminatedFailure)
    return new Error('the run was cancelled');
  if (error instanceof ApplicationFailure && error.type === 'InputError') return new InputError(error.message);
  return error.cause instanceof Error ? causeOf(error.cause) : error;
}

function resultsTable({ systems }: RunResult): string {
  const rows = systems.flatMap(({ name, seed, model, trainSeconds, scores }) => {
    const sets = Object.entries(scores).map(([set, { bleu, chrf }]) => [set, bleu.toFixed(2), chrf.toFixed(2)]);
    const row = (set: string[]): string[] => [name, `${seed}`, ...set, duration(trainSeconds), shortPath(model)];
    return sets.length > 0 ? sets.map(row) : [row(['', '', ''])];
  });
  return table(['System', 'Seed', 'Test set', 'BLEU', 'chrF', 'Training', 'Model'], rows);
}

/** The scores, a few of the first system's translations, and what to type next. */
export async function describeResult(result: RunResult): Promise<string> {
  const [system] = result.systems;
  // The file is on the worker's machine, which need not be this one.
  const all: Sample[][] = await readFile(join(dirname(result.report), 'samples.json'), 'utf8').then(
    JSON.parse,
    () => [],
  );
  const samples = all[0]?.slice(0, SAMPLES_SHOWN) ?? [];
  const next = system && [
    'Next:',
    `  ${commandLine(['translate', '--model', shortPath(system.model)], samples[0]?.source)}`,
    `  ${commandLine(['up'])}    # every run and its stages, in the Temporal UI`,
  ];
  const paragraphs = [
    system && resultsTable(result),
    result.synthetic && SYNTHETIC_NOTE,
    ...samples.map((s) => `Source:       ${s.source}\nTranslation:  ${s.translation}\nReference:    ${s.reference}`),
    `Report: ${shortPath(result.report)}`,
    next?.join('\n'),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}
