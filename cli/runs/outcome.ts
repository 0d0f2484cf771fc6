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

/** The scores, a few of the first system's translations, and what to type next. */
export async function describeResult({ report, synthetic, systems }: RunResult): Promise<string> {
  const rows = systems.flatMap(({ name, seed, trainSeconds, scores }) =>
    Object.entries(scores).map(([set, { bleu, chrf }]) => [
      name,
      seed,
      set,
      bleu.toFixed(2),
      chrf.toFixed(2),
      duration(trainSeconds),
    ]),
  );
  // The file is on the worker's machine, which need not be this one.
  const all: Sample[][] = await readFile(join(dirname(report), 'samples.json'), 'utf8').then(JSON.parse, () => []);
  const samples = all[0]?.slice(0, SAMPLES_SHOWN) ?? [];
  const paragraphs = [
    rows.length > 0 && table(['System', 'Seed', 'Test set', 'BLEU', 'chrF', 'Training'], rows),
    synthetic && SYNTHETIC_NOTE,
    ...samples.map((s) =>
      table(
        [],
        [
          ['source', s.source],
          [systems[0].name, s.translation],
          ['reference', s.reference],
        ],
      ),
    ),
    `Report: ${shortPath(report)}`,
    systems.length > 0 &&
      [
        'Next:',
        `  ${commandLine(['translate', '--model', shortPath(systems[0].model)], samples[0]?.source)}`,
        `  ${commandLine(['up'])}    # every run and its stages, in the Temporal UI`,
      ].join('\n'),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}
