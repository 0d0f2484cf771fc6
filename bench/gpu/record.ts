// Makes one update under XLA, on the commonest shape of batch, and prints the programs that were compiled for it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../../mt/io/lines.js';
import { tokensIn, trainingFeeds } from '../../mt/neural/data/batch.js';
import { Batches } from '../../mt/neural/data/batches.js';
import { ExampleWriter, openExamples } from '../../mt/neural/data/examples.js';
import { END, Vocabulary } from '../../mt/neural/data/vocabulary.js';
import { architectureOf, neuralSchema, trainingOf } from '../../mt/neural/options.js';
import { Network } from '../../mt/neural/training/network.js';
import { tally } from '../../mt/model/words.js';

const [folder, dump, preset, optimiser] = process.argv.slice(2);
const system = neuralSchema.parse({ engine: 'neural', preset, optimiser });
const training = trainingOf(system, 1);

async function encode(lang: string): Promise<{ ids: number[][]; size: number }> {
  const sentences = (await readLines(join(folder, `train.${lang}`))).map((line) => line.split(' '));
  const counts = new Map<string, number>();
  for (const token of sentences.flat()) tally(counts, token);
  const vocabulary = Vocabulary.fromCounts(counts);
  const ids = sentences.map((tokens) => [...tokens.map((token) => vocabulary.id(token)), END]);
  return { ids, size: vocabulary.size };
}

const [source, target] = [await encode('hi'), await encode('en')];
const writer = new ExampleWriter(dump);
writer.write(source.ids.map((ids, i) => ({ source: [ids], target: target.ids[i] })));
writer.close();
const batches = new Batches(() => openExamples(dump, 1), training.batchTokens, training.seed);

// A GPU waits while JavaScript reads a batch and lays it out, so that time is part of a step.
const before = process.threadCpuUsage();
const epoch = Array.from({ length: batches.count(0) }, (_, index) => {
  const batch = batches.at({ epoch: 0, batch: index });
  return { batch, feeds: trainingFeeds(batch) };
});
const { user, system: kernel } = process.threadCpuUsage(before);
const [common] = [...Map.groupBy(epoch, ({ batch }) => batch.lengths.target).values()].sort(
  (a, b) => b.length - a.length,
);

const dimensions = { ...architectureOf(system), sourceSizes: [source.size], targetSize: target.size };
const network = new Network(dimensions, training);
const dumped = (): string[] => readdirSync(dump).filter((name) => name.endsWith('before_optimizations.txt'));
const loading = new Set(dumped());
network.learn([common[0].batch], 1, 1);

const step = {
  ...dimensions,
  batchTokens: training.batchTokens,
  tokens: tokensIn(...common.map(({ batch }) => batch)) / common.length,
  shareOfBatches: common.length / epoch.length,
  hostSeconds: (user + kernel) / 1e6 / epoch.length,
  feeds: Object.values(common[0].feeds).map(({ values, shape }) => ({
    whole: values instanceof Int32Array,
    shape,
    values: [...values],
  })),
  programs: dumped()
    .filter((name) => !loading.has(name))
    .map((name) => readFileSync(join(dump, name), 'utf8').replace(/, metadata=\{[^}]*\}/g, '')),
};
console.log(JSON.stringify(step));
