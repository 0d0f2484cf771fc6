// Times the pipeline from raw files to training-ready, on generated corpora up to the IIT Bombay corpus's size.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { whole } from '../mt/report/format.js';
import { writeLargeCorpus } from './large-corpus.js';
import { timeRun } from './recipe.js';
import { megabytes, printTable, withTemporaryFolder } from './support.js';

const { values } = parseArgs({ options: { pairs: { type: 'string', default: '400000,1600000' } } });

/** The memory of all that a process has started, Temporal's server included; shared pages count once. */
function memoryBelow(pid: number): number {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    const own = (child: string): number =>
      1024 * Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${child}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    return children.reduce((sum, child) => sum + own(child) + memoryBelow(Number(child)), 0);
  } catch {
    // One of them has just ended; the next sample counts the rest.
    return 0;
  }
}

const rows: string[][] = [];
for (const pairs of values.pairs.split(',').map(Number)) {
  await withTemporaryFolder(async (folder) => {
    await writeLargeCorpus(folder, { pairs });
    const files = { hi: join(folder, 'train.hi'), en: join(folder, 'train.en') };
    const system = { engine: 'neural', preset: 'base', factors: ['subwordTag', 'pos', 'morph', 'lemma'] };
    let peak = 0;
    const sampler = setInterval(() => (peak = Math.max(peak, memoryBelow(process.pid))), 250);
    const run = timeRun({ 'corpus.train': [{ files }], systems: { system } }, 'encode');
    const { seconds, stderr } = await run.finally(() => clearInterval(sampler));
    console.error(stderr.replace(/^….*\n/gm, ''));
    rows.push([whole(pairs), seconds.toFixed(0), megabytes(peak)]);
  });
}
printTable(['pairs', 'seconds', 'peak memory of all processes'], rows);
