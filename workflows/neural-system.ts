import type { TextSettings } from '../mt/text/settings.js';
import { needsAnalyser } from '../mt/neural/factors.js';
import { FILES } from '../mt/neural/files.js';
import { architectureOf, trainingOf, unitsOf } from '../mt/neural/options.js';
import type { NeuralOptions } from '../mt/neural/options.js';
import type { Artifact } from '../store/artifact.js';
import { downloadTreebanks, omit, pick } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import type { Recipe } from './recipe.js';
import type { SystemFindings } from './run-state.js';
import { slug } from './slug.js';
import { treebankFiles } from './sources.js';

export interface PreparedSystem {
  name: string;
  options: NeuralOptions;
  /** All of the model but its weights. */
  model: Artifact;
  examples: Artifact;
}

function textSettings({ source, target, prepare: { lowercase, removePunctuation } }: Recipe): TextSettings {
  return { source, target, lowercase, removePunctuation };
}

/** The analyser learns from text annotated elsewhere too, since the model must annotate what it translates. */
async function annotate(context: Context, corpus: Corpus): Promise<{ analyser: Artifact; annotation?: Artifact }> {
  const { pipeline, recipe } = context;
  const { train, dev, annotated } = treebankFiles(recipe);
  const taught = [...train, ...annotated];
  const { files: analyser } = await pipeline.run('analyser', recipe.source, {
    inputs: { train: await downloadTreebanks(context, taught), dev: await downloadTreebanks(context, dev) },
    options: { lang: recipe.source, train: taught, dev },
  });
  if (!pipeline.reaches('annotate')) return { analyser };
  const inputs = {
    corpus: pick(corpus.train, 'source.txt'),
    analyser,
    annotated: await downloadTreebanks(context, annotated),
  };
  return { analyser, annotation: (await pipeline.run('annotate', 'train', { inputs, options: { annotated } })).files };
}

async function learnCodes({ pipeline, recipe }: Context, corpus: Corpus, merges: number): Promise<Artifact> {
  const { lowercase, removePunctuation } = recipe.prepare;
  const [source, target] = await Promise.all(
    (['source', 'target'] as const).map((side) =>
      pipeline.run('bpe', recipe[side], {
        inputs: { text: { file: corpus.train[`${side}.txt`] } },
        options: { merges, lowercase, removePunctuation },
      }),
    ),
  );
  return { [FILES.sourceCodes]: source.files.file, [FILES.targetCodes]: target.files.file };
}

/** Takes a system as far as its examples, or as far as the run goes. */
export async function prepareSystem(
  context: Context,
  corpus: Corpus,
  name: string,
): Promise<PreparedSystem | undefined> {
  const { pipeline, recipe } = context;
  const options = recipe.systems[name];
  const units = unitsOf(options);
  const [analysed, codes] = await Promise.all([
    needsAnalyser(units.factors) ? annotate(context, corpus) : undefined,
    units.merges !== undefined && pipeline.reaches('bpe') ? learnCodes(context, corpus, units.merges) : undefined,
  ]);
  if (!pipeline.reaches('encode')) return undefined;
  const { files } = await pipeline.run('encode', name, {
    inputs: { corpus: pick(corpus.train, 'source.txt', 'target.txt'), codes, annotation: analysed?.annotation },
    options: { text: textSettings(recipe), units },
  });
  return { name, options, model: { ...pick(files, FILES.codec), ...codes, ...analysed?.analyser }, examples: files };
}

/** Trains one model of a system, and scores it on every test set. */
export async function trainSystem(
  { pipeline, recipe }: Context,
  corpus: Corpus,
  { name, options, model: untrained, examples }: PreparedSystem,
  seed: number,
): Promise<SystemFindings> {
  const { scoring } = recipe;
  const subject = options.seeds.length > 1 ? `${name}, seed ${seed}` : name;
  const { files, result } = await pipeline.train(subject, `${slug(name)}.${seed}`, {
    inputs: { model: untrained, examples, dev: omit(corpus.dev, 'origin.txt') },
    options: {
      architecture: architectureOf(options),
      training: trainingOf(options, seed),
      scoring,
      patience: options.patience,
    },
  });
  const model = { ...untrained, ...pick(files, FILES.weights) };
  const speed = { trainSeconds: result.seconds, tokensPerSecond: result.tokensPerSecond };
  const validations = files['validations.json'];
  const findings: SystemFindings = { name, seed, model, ...speed, validations, scores: {}, translations: {} };
  for (const [set, test] of pipeline.reaches('translate') ? Object.entries(corpus.tests) : []) {
    const { files: translations } = await pipeline.run('translate', `${set} with ${subject}`, {
      inputs: { model, set: pick(test, 'source.txt') },
      options: { beam: options.beam },
    });
    findings.translations[set] = translations.file;
    if (!pipeline.reaches('evaluate')) continue;
    const call = {
      inputs: { translations, set: omit(test, 'origin.txt') },
      options: { text: textSettings(recipe), scoring },
    };
    findings.scores[set] = (await pipeline.run('evaluate', `${subject} on ${set}`, call)).result.scores;
  }
  return findings;
}
