// The phrase-based engine beside Moses, on one corpus in one direction. bench/moses.ts names the peer's variables.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readLines } from '../mt/io/lines.js';
import { compareSystems } from '../mt/metrics/compare.js';
import type { Estimate } from '../mt/metrics/compare.js';
import { language } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { binarise, trainMoses, translateWithMoses, translateWithMoses2 } from './moses.js';
import type { MosesJob } from './moses.js';
import { onMosesAlignments } from './moses-alignments.js';
import { corpusSettings, timeRun } from './recipe.js';
import {
  dataPath,
  dubhashi,
  fastest,
  megabytes,
  peerPath,
  printTable,
  timeCommand,
  withTemporaryFolder,
} from './support.js';
import type { Timing } from './support.js';

const { values } = parseArgs({
  options: {
    corpus: { type: 'string', default: 'verses' },
    source: { type: 'string', default: 'en' },
    rows: { type: 'string', default: 'decoding,preordered,alignments' },
    /** Moses works in this folder. If it has finished there before, it is not trained, or timed, again. */
    keep: { type: 'string' },
  },
});
const { corpus } = values;
const [source, target]: LanguageCode[] = values.source === 'en' ? ['en', 'hi'] : ['hi', 'en'];
const wanted = (row: string): boolean => values.rows.split(',').includes(row);

const outputs = new Map<string, string[]>();
const times: [work: string, ours: number, peer?: number][] = [];

async function runMoses(job: MosesJob): Promise<number | undefined> {
  await mkdir(job.folder, { recursive: true });
  const finished = join(job.folder, 'moses.txt');
  const steps = existsSync(finished) ? undefined : await trainMoses(job);
  if (steps) await writeFile(finished, `${(await translateWithMoses(job)).join('\n')}\n`);
  outputs.set('Moses', await readLines(finished));
  if (steps) console.error('Moses:', steps);
  return steps && Object.values(steps).reduce((total, seconds) => total + seconds);
}

/** Trains a system in a new home, and translates the test set with the command. */
async function runOurs(
  name: string,
  folder: string,
  settings: object,
): Promise<{ training: number; decoding: Timing }> {
  const home = join(folder, name);
  const { seconds, result, stderr } = await timeRun(
    { ...corpusSettings(corpus, source, target), ...settings },
    'tune',
    home,
  );
  console.error(stderr.replace(/^….*\n/gm, ''));
  const stdout = join(home, 'output');
  const command = dubhashi('translate', '--model', result.systems[0].model, dataPath(`${corpus}/test.${source}`));
  const decoding = await (wanted('decoding')
    ? fastest(() => timeCommand(command, { stdout }))
    : timeCommand(command, { stdout }));
  outputs.set(name, await readLines(stdout));
  return { training: seconds, decoding };
}

await withTemporaryFolder(async (folder) => {
  const [moses, mgiza] = [peerPath('MOSES'), peerPath('MGIZA')];
  const job = moses &&
    mgiza && { moses, mgiza, corpus, source, target, folder: resolve(values.keep ?? join(folder, 'moses')) };
  const peerTraining = job ? await runMoses(job) : undefined;
  if (job && wanted('decoding')) await binarise(job);
  const moses2 = job && wanted('decoding') ? await fastest(() => translateWithMoses2(job)) : undefined;
  if (moses2) outputs.set('Moses2', moses2.lines);

  const { training, decoding } = await runOurs('Dubhashi', folder, { systems: { system: { engine: 'phrase' } } });
  times.push(
    ['raw corpus to tuned model', training, peerTraining],
    ['the test set', decoding.seconds, moses2?.seconds],
  );
  console.error(
    `Decoding takes ${megabytes(decoding.peakBytes)}; Moses2 takes ${megabytes(moses2?.peakBytes ?? NaN)}.`,
  );
  if (wanted('preordered')) {
    const treebank = dataPath(
      source === 'en' ? 'treebanks/english-ewt/train.conllu.gz' : 'treebanks/hindi-hdtb/train.conll.gz',
    );
    const settings = {
      analyser: { treebank: { train: treebank } },
      systems: { system: { engine: 'phrase', preorder: true } },
    };
    const preordered = await runOurs('Dubhashi, preordered', folder, settings);
    times.push(
      ['training, preordered', preordered.training],
      ['the test set, preordered', preordered.decoding.seconds],
    );
  }
  if (job && wanted('alignments')) outputs.set("Dubhashi on mgiza's alignments", await onMosesAlignments(job, folder));
});

const references = [(await readLines(dataPath(`${corpus}/test.${target}`))).map(language(target).normalize)];
const scoring = { tokenize: 'intl' as const, lowercase: true, baseline: 0, metrics: ['bleu' as const] };
const compared = compareSystems(
  [...outputs.values()].map((lines) => [lines]),
  references,
  scoring,
);
printTable(
  ['system', 'BLEU', '95% interval', 'against the first', 'p'],
  [...outputs.keys()].map((name, i) => {
    const { score, low, high, difference } = compared[i].bleu as Estimate;
    const gain = difference ? [difference.value.toFixed(2), difference.p.toFixed(3)] : [];
    return [name, score.toFixed(2), `${low.toFixed(2)} to ${high.toFixed(2)}`, ...gain];
  }),
);
console.log();
printTable(
  ['seconds', 'Dubhashi', 'peer', 'ratio'],
  times.map(([work, ours, peer]) => [
    work,
    ours.toFixed(2),
    ...(peer ? [peer.toFixed(2), `${(peer / ours).toFixed(1)}x`] : []),
  ]),
);
