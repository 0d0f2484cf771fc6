// Times the pipeline from raw files to training-ready, on generated corpora up to the IIT Bombay corpus's size.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { whole } from '../mt/format.js';
import { writeLargeCorpus } from './large-corpus.js';
import { withPeakMemory } from './memory.js';
import { timeRun } from './recipe.js';
import { megabytes, printTable, withTemporaryFolder } from './support.js';

const { values } = parseArgs({ options: { pairs: { type: 'string', default: '400000,1600000' } } });

const rows: string[][] = [];
for (const pairs of values.pairs.split(',').map(Number)) {
  await withTemporaryFolder(async (folder) => {
    await writeLargeCorpus(folder, { pairs });
    const files = { hi: join(folder, 'train.hi'), en: join(folder, 'train.en') };
    const system = { engine: 'neural', preset: 'base', factors: ['subwordTag', 'pos', 'morph', 'lemma'] };
    const { seconds, stderr, peak } = await withPeakMemory(
      timeRun({ 'corpus.train': [{ files }], systems: { system } }, 'encode'),
    );
    console.error(stderr.replace(/^….*\n/gm, ''));
    rows.push([whole(pairs), seconds.toFixed(0), megabytes(peak)]);
  });
}
printTable(['pairs', 'seconds', 'peak memory of all processes'], rows);
