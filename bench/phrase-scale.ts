// Times the phrase-based engine from raw files to a tuned model, on the verses and on larger generated corpora.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeLines } from '../mt/io/lines.js';
import { writeLargeCorpus } from './large-corpus.js';
import type { LargeCorpus } from './large-corpus.js';
import { withPeakMemory } from './memory.js';
import { corpusSettings, timeRun } from './recipe.js';
import { dubhashi, megabytes, printTable, timeCommand, withTemporaryFolder } from './support.js';

const CORPORA: Record<string, LargeCorpus | undefined> = {
  verses: undefined,
  // Ten times the pairs and the words of the verses.
  tenfold: { pairs: 284_210, corpora: ['verses'], meanWords: 24.5 },
  large: { pairs: 1_600_000 },
};
const { values } = parseArgs({ options: { rows: { type: 'string', default: Object.keys(CORPORA).join() } } });

const rows: string[][] = [];
for (const name of values.rows.split(',')) {
  await withTemporaryFolder(async (folder) => {
    const generated = CORPORA[name];
    if (generated) await writeLargeCorpus(folder, generated);
    const files = { hi: join(folder, 'train.hi'), en: join(folder, 'train.en') };
    const settings = {
      ...corpusSettings('verses', 'en', 'hi'),
      ...(generated && { 'corpus.train': [{ files }] }),
      systems: { system: { engine: 'phrase' } },
    };
    const { seconds, stderr, peak, result } = await withPeakMemory(timeRun(settings, 'tune', join(folder, 'home')));
    console.error(stderr.replace(/^….*\n/gm, ''));
    const [{ model }] = result.systems;
    const size = readdirSync(model).reduce((total, file) => total + statSync(join(model, file)).size, 0);
    const stdin = join(folder, 'sentence');
    await writeLines(stdin, ['The king sent his servants to the city.']);
    const first = await timeCommand(dubhashi('translate', '--model', model), { stdin });
    rows.push([name, seconds.toFixed(0), megabytes(peak), megabytes(size), first.seconds.toFixed(2)]);
  });
}
printTable(['corpus', 'seconds', 'peak memory of all processes', 'model', 'seconds for one sentence'], rows);
