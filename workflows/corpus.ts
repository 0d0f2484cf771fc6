import { displayAddress, locationsOf } from '../mt/corpus/locations.js';
import type { Location } from '../mt/corpus/locations.js';
import type { Source } from '../mt/corpus/options.js';
import type { CorpusStats } from '../mt/corpus/stats.js';
import type { Artifact } from '../store/artifact.js';
import type { Pipeline } from './pipeline.js';
import type { Recipe, TreebankFile } from './recipe.js';
import { arpaFiles, corpusSources, treebankFiles, treebankLocation } from './sources.js';

/** What the steps of an experiment share. `snapshots` has the hash of each local file, by its address. */
export interface Context {
  pipeline: Pipeline;
  recipe: Recipe;
  snapshots: Record<string, string>;
  /** The models that systems start from, by their addresses. */
  models?: Record<string, Artifact>;
}

export interface RawCorpus {
  train: Artifact[];
  dev: Artifact;
  tests: Record<string, Artifact>;
  monolingual: Artifact[];
}

export interface Corpus extends Omit<RawCorpus, 'train'> {
  /** Cleaned, filtered and tokenised. */
  train: Artifact;
  dropped: Artifact;
  stats?: CorpusStats;
}

/** Some of an artifact's files, so that a stage does not run again when only the others have changed. */
export function pick(artifact: Artifact, ...names: string[]): Artifact {
  return Object.fromEntries(names.map((name) => [name, artifact[name]]));
}

export function omit(artifact: Artifact, name: string): Artifact {
  return pick(artifact, ...Object.keys(artifact).filter((other) => other !== name));
}

async function download({ pipeline, snapshots }: Context, location: Location, fixed: boolean): Promise<Artifact> {
  const options = { location, snapshot: snapshots[location.address], fixed };
  return (await pipeline.run('download', displayAddress(location.address), { inputs: {}, options })).files;
}

function downloadSource(context: Context, source: Source): Promise<Artifact[]> {
  return Promise.all(
    locationsOf(source).map((location) => download(context, location, source.catalogue !== undefined)),
  );
}

export function downloadFiles(context: Context, files: TreebankFile[]): Promise<Artifact[]> {
  return Promise.all(
    files.map((file) => {
      const location = treebankLocation(file);
      return location ? download(context, location, typeof file === 'object' && 'catalogue' in file) : {};
    }),
  );
}

/** Everything is fetched first, so that a wrong address fails the run before any work. */
export async function downloadAll(context: Context): Promise<void> {
  await Promise.all([
    ...corpusSources(context.recipe).map((source) => downloadSource(context, source)),
    downloadFiles(context, [...Object.values(treebankFiles(context.recipe)).flat(), ...arpaFiles(context.recipe)]),
  ]);
}

/** Reads every corpus. A dev or test set that the recipe does not name is held out of the training data. */
export async function readCorpora(context: Context): Promise<RawCorpus | undefined> {
  const { pipeline, recipe } = context;
  const { corpus } = recipe;
  async function read(subject: string, source: Source, monolingual = false): Promise<Artifact> {
    const languages = monolingual ? { target: recipe.target } : { source: recipe.source, target: recipe.target };
    const inputs = { files: await downloadSource(context, source) };
    return (await pipeline.run('import', subject, { inputs, options: { source, languages } })).files;
  }
  const named = Object.entries(corpus.test ?? {});
  const [train, dev, tests, ...monolingual] = await Promise.all([
    Promise.all(corpus.train.map((source, i) => read(corpus.train.length > 1 ? `train ${i + 1}` : 'train', source))),
    corpus.dev && read('dev', corpus.dev),
    Promise.all(named.map(async ([name, source]) => [name, await read(`test ${name}`, source)] as const)),
    ...(corpus.monolingual ?? []).map((source, i) => read(`monolingual ${i + 1}`, source, true)),
  ]);
  if (!pipeline.reaches('split')) return undefined;
  const split = async (part: 'dev' | 'test'): Promise<Artifact> =>
    (await pipeline.run('split', part, { inputs: { train }, options: { part, shares: corpus.holdOut } })).files;
  const sets = await Promise.all([dev ?? split('dev'), named.length > 0 ? undefined : split('test')]);
  return { train, monolingual, dev: sets[0], tests: sets[1] ? { 'held-out': sets[1] } : Object.fromEntries(tests) };
}

/** Only the training data is cleaned and filtered. */
export async function prepareCorpus({ pipeline, recipe }: Context, raw: RawCorpus): Promise<Corpus> {
  const languages = { source: recipe.source, target: recipe.target };
  const { rules, maxLength, ratio } = recipe.prepare;
  const tests = Object.values(raw.tests);
  const { files: cleaned } = await pipeline.run('clean', 'train', {
    inputs: { train: raw.train, heldOut: [raw.dev, ...tests] },
    options: { languages, rules },
  });
  const corpus: Corpus = { ...raw, train: cleaned, dropped: { 'dropped-clean.tsv': cleaned['dropped.tsv'] } };
  if (!pipeline.reaches('filter')) return corpus;
  const { files: train } = await pipeline.run('filter', 'train', {
    inputs: { corpus: omit(cleaned, 'dropped.tsv') },
    options: { languages, maxLength, ratio },
  });
  const dropped = { ...corpus.dropped, 'dropped-filter.tsv': train['dropped.tsv'] };
  if (!pipeline.reaches('stats')) return { ...corpus, train, dropped };
  const call = { inputs: { train, tests }, options: { languages, names: Object.keys(raw.tests) } };
  return { ...corpus, train, dropped, stats: (await pipeline.run('stats', 'train', call)).result.stats };
}
