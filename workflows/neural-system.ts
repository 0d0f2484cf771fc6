import { ApplicationFailure } from '@temporalio/workflow';
import { FILES } from '../mt/model/files.js';
import { needsAnalyser } from '../mt/neural/factors.js';
import { architectureOf, trainingOf, unitsOf } from '../mt/neural/options.js';
import type { NeuralOptions } from '../mt/neural/options.js';
import type { Artifact } from '../store/artifact.js';
import { omit, pick } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import { annotate, preorder } from './source-side.js';
import type { Analysed, Preordered } from './source-side.js';
import { bothSides, textSettings } from './system.js';
import type { Model, PreparedSystem } from './system.js';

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

type Reading = [
  analysed?: Promise<Analysed>,
  codes?: Promise<Artifact>,
  preordered?: Promise<Pick<Preordered, 'model' | 'files'> | undefined>,
];

function learnReading(context: Context, corpus: Corpus, options: NeuralOptions): Reading {
  const { factors, merges } = unitsOf(options);
  return [
    needsAnalyser(factors) ? annotate(context, corpus) : undefined,
    merges !== undefined && context.pipeline.reaches('bpe') ? learnCodes(context, corpus, merges) : undefined,
    options.preorder ? preorder(context, corpus) : undefined,
  ];
}

/** Weights mean something only with the codes, analyser and preorderer that they were trained with. */
function inheritReading(context: Context, corpus: Corpus, earlier: Artifact): Reading {
  const { pipeline } = context;
  const analysed = earlier[FILES.analyser] ? annotate(context, corpus, pick(earlier, FILES.analyser)) : undefined;
  async function reorder(preorderer: Artifact): Promise<Pick<Preordered, 'model' | 'files'>> {
    const inputs = { corpus: pick(corpus.train, 'source.txt'), annotation: (await analysed)?.annotation, preorderer };
    return { model: preorderer, files: (await pipeline.run('preorder', 'train', { inputs, options: {} })).files };
  }
  const preorders = earlier[FILES.preorderer] && pipeline.reaches('preorder');
  return [analysed, undefined, preorders ? reorder(pick(earlier, FILES.preorderer)) : undefined];
}

function startingModel({ models = {} }: Context, { warmStart }: NeuralOptions): Artifact | undefined {
  if (warmStart === undefined) return undefined;
  if (models[warmStart]?.[FILES.weights]) return models[warmStart];
  throw ApplicationFailure.nonRetryable(`warmStart: ${warmStart} is not a neural model`, 'InputError');
}

/** Takes a system as far as its examples, or as far as the run goes. */
export async function prepareNeural(
  context: Context,
  corpus: Corpus,
  name: string,
  options: NeuralOptions,
): Promise<PreparedSystem | undefined> {
  const { pipeline, recipe } = context;
  const start = startingModel(context, options);
  const [analysed, codes, preordered] = await Promise.all(
    start ? inheritReading(context, corpus, start) : learnReading(context, corpus, options),
  );
  if (!pipeline.reaches('encode')) return undefined;
  const order = preordered && pick(preordered.files, 'order.txt');
  const earlier = start && omit(start, FILES.weights);
  const { files: examples } = await pipeline.run('encode', name, {
    inputs: { corpus: bothSides(corpus), codes, annotation: analysed?.annotation, order, earlier },
    options: { text: textSettings(recipe), units: unitsOf(options), ...(start && { preorder: options.preorder }) },
  });
  if (!pipeline.reaches('train')) return undefined;
  const untrained = {
    ...earlier,
    ...pick(examples, FILES.codec),
    ...codes,
    ...analysed?.analyser,
    ...preordered?.model,
  };

  async function train(seed: number, subject: string, id: string): Promise<Model> {
    const { files, result } = await pipeline.train(subject, id, {
      inputs: {
        model: untrained,
        examples,
        dev: omit(corpus.dev, 'origin.txt'),
        ...(start && { start: pick(start, FILES.weights) }),
      },
      options: {
        architecture: architectureOf(options),
        training: trainingOf(options, seed, corpus.stats?.train.target.tokens),
        scoring: recipe.scoring,
        patience: options.patience,
      },
    });
    const speed = { trainSeconds: result.seconds, tokensPerSecond: result.tokensPerSecond };
    return { model: { ...untrained, ...pick(files, FILES.weights) }, ...speed, validations: files['validations.json'] };
  }
  return { name, seeds: options.seeds, beam: options.beam, translator: 'translate', train };
}
