// One table of every command's time: alone, as a stage and through the API, beside its peer. docs/benchmarks.md has
// the method.
import { parseArgs } from 'node:util';
import { printTable, withTemporaryFolder } from './support.js';
import { CORPUS_JOBS } from './table/corpus-jobs.js';
import { SIZES } from './table/job.js';
import { HEADER, measure } from './table/measure.js';
import { RUN_JOBS } from './table/run-jobs.js';
import { TEXT_JOBS } from './table/text-jobs.js';
import { TRAINING_JOBS } from './table/training-jobs.js';
import { TRANSLATION_JOBS } from './table/translation-jobs.js';
import { Workbench } from './table/workbench.js';

const JOBS = { ...CORPUS_JOBS, ...TEXT_JOBS, ...TRAINING_JOBS, ...TRANSLATION_JOBS, ...RUN_JOBS };

const { values } = parseArgs({
  options: {
    /** Each picks the rows whose names begin so: `--rows "bpe,lm learn"`. */
    rows: { type: 'string', default: '' },
    sizes: { type: 'string', default: SIZES.join() },
    /** Multiplies the size of every input. Real text does not grow beyond what there is of it. */
    scale: { type: 'string', default: '1' },
    runs: { type: 'string', default: '3' },
    /** The folder of a neural model of the `small` preset, from Hindi to English. */
    neural: { type: 'string' },
    /** The folder in which bench/neural.ts has trained OpenNMT-py. */
    keep: { type: 'string' },
  },
});

function chosen<Name extends string>(option: 'rows' | 'sizes', names: readonly Name[]): Name[] {
  const starts = values[option].split(',');
  const wrong = starts.find((start) => !names.some((name) => name.startsWith(start)));
  if (wrong !== undefined) throw new Error(`--${option} has no ${wrong}. Choose from: ${names.join('; ')}.`);
  return names.filter((name) => starts.some((start) => name.startsWith(start)));
}

const [names, sizes] = [chosen('rows', Object.keys(JOBS)), chosen('sizes', SIZES)];
const rows: string[][] = [];
await withTemporaryFolder(async (folder) => {
  const bench = new Workbench(folder, { ...values, scale: Number(values.scale) });
  try {
    for (const name of names) {
      for (const size of name in RUN_JOBS ? (['small'] as const) : sizes) {
        rows.push([name, ...(await measure(await JOBS[name](bench, size), bench, Number(values.runs)))]);
        console.error(`${process.uptime().toFixed(0)} s: ${rows.at(-1)?.join(' | ')}`);
      }
    }
  } finally {
    await bench.pipeline.stop();
  }
});
printTable(['command', ...HEADER], rows);
