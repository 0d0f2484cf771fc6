// Times the training step beside its peers', Hindi to English, on the same shape, text and batch size.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findDevice } from '../infra/device.js';
import { whole } from '../mt/format.js';
import { readLines, writeLines } from '../mt/io/lines.js';
import { neuralSchema } from '../mt/neural/options.js';
import { writeLargeCorpus } from './large-corpus.js';
import { preparePeerText, trainOpenNmt, trainPlainPyTorch } from './opennmt.js';
import type { TrainingSpeed } from './opennmt.js';
import { timeRun } from './recipe.js';
import { dataPath, megabytes, printTable, withTemporaryFolder } from './support.js';

interface Shape {
  system: object;
  steps: number;
  /** A folder of the real data, or what writes train.hi and train.en. */
  corpus: string | ((folder: string) => Promise<void>);
  /** Also with Muon, in float32 too, and beside plain PyTorch. */
  everyWay?: boolean;
}

/** Each three verses as one pair, of about 90 words a side. */
async function joinVerses(folder: string): Promise<void> {
  for (const name of ['train.hi', 'train.en']) {
    const lines = await readLines(dataPath(`verses/${name}`));
    await writeLines(
      join(folder, name),
      Array.from({ length: 3000 }, (_, i) => lines.slice(3 * i, 3 * i + 3).join(' ')),
    );
  }
}

const SHAPES: Record<string, Shape> = {
  small: { system: {}, steps: 100, corpus: 'verses', everyWay: true },
  base: { system: { preset: 'base' }, steps: 12, corpus: 'verses', everyWay: true },
  // The peer reads no factors, which spares it their work.
  factors: { system: { factors: ['subwordTag', 'pos', 'morph', 'lemma'] }, steps: 60, corpus: 'verses' },
  news: { system: {}, steps: 60, corpus: 'news' },
  short: { system: {}, steps: 60, corpus: (folder) => writeLargeCorpus(folder, { pairs: 30_000, meanWords: 8 }) },
  long: { system: {}, steps: 60, corpus: joinVerses },
  words: { system: { units: 'word' }, steps: 20, corpus: (folder) => writeLargeCorpus(folder, { pairs: 300_000 }) },
};

const { values } = parseArgs({ options: { shapes: { type: 'string', default: Object.keys(SHAPES).join() } } });
const rows: string[][] = [];
const best = findDevice().bfloat16 ? 'bfloat16' : 'float32';

async function measure(
  name: string,
  { system, steps, corpus, everyWay }: Shape,
  folder: string,
  home: string,
): Promise<void> {
  const data = typeof corpus === 'string' ? dataPath(corpus) : join(folder, 'corpus');
  if (typeof corpus !== 'string') await mkdir(data).then(() => corpus(data));
  const options = neuralSchema.parse({ engine: 'neural', ...system });
  await preparePeerText(folder, data, options);
  // The peers are steady after a few steps. Ours is timed from its first, which includes optimising the graph.
  const peerSteps = 5 * Math.floor(steps / 10);
  const peer = await trainOpenNmt(folder, options, peerSteps);
  function add(tool: string, { targetTokensPerSecond: speed, peakBytes }: TrainingSpeed): void {
    rows.push([name, tool, whole(speed), `${(speed / peer.targetTokensPerSecond).toFixed(2)}x`, megabytes(peakBytes)]);
    console.error(rows.at(-1)?.join('  '));
  }
  add('OpenNMT-py, Adam, float32', peer);
  const ways = [['adam', best]];
  if (everyWay) {
    add(`plain PyTorch, Adam, ${best}`, await trainPlainPyTorch(folder, options, peerSteps, best));
    if (best !== 'float32') ways.push(['adam', 'float32']);
    ways.push(['muon', best]);
  }
  for (const [optimiser, precision] of ways) {
    const settings = {
      'corpus.train': [{ files: { hi: join(data, 'train.hi'), en: join(data, 'train.en') } }],
      'prepare.maxLength': 250,
      systems: { system: { engine: 'neural', ...system, steps, optimiser, precision } },
    };
    const { result, peakBytes } = await timeRun(settings, 'train', home);
    console.error(result.stages.find((stage) => stage.name === 'encode')?.summary);
    add(`Dubhashi, ${optimiser}, ${precision}`, {
      targetTokensPerSecond: result.systems[0].tokensPerSecond ?? NaN,
      peakBytes,
    });
  }
}

await withTemporaryFolder(async (home) => {
  for (const name of values.shapes.split(','))
    await withTemporaryFolder((folder) => measure(name, SHAPES[name], folder, home));
});
printTable(['shape', 'tool', 'target tokens a second', 'against OpenNMT-py', 'peak memory'], rows);
