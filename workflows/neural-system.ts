import { FILES } from '../mt/model/files.js';
import { needsAnalyser } from '../mt/neural/factors.js';
import { architectureOf, trainingOf, unitsOf } from '../mt/neural/options.js';
import type { NeuralOptions } from '../mt/neural/options.js';
import type { Artifact } from '../store/artifact.js';
import { omit, pick } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import { annotate, preorder } from './source-side.js';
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

/** Takes a system as far as its examples, or as far as the run goes. */
export async function prepareNeural(
  context: Context,
  corpus: Corpus,
  name: string,
  options: NeuralOptions,
): Promise<PreparedSystem | undefined> {
  const { pipeline, recipe } = context;
  const units = unitsOf(options);
  const [analysed, codes, preordered] = await Promise.all([
    needsAnalyser(units.factors) ? annotate(context, corpus) : undefined,
    units.merges !== undefined && pipeline.reaches('bpe') ? learnCodes(context, corpus, units.merges) : undefined,
    options.preorder ? preorder(context, corpus) : undefined,
  ]);
  if (!pipeline.reaches('encode')) return undefined;
  const order = preordered && pick(preordered.files, 'order.txt');
  const { files: examples } = await pipeline.run('encode', name, {
    inputs: { corpus: bothSides(corpus), codes, annotation: analysed?.annotation, order },
    options: { text: textSettings(recipe), units },
  });
  if (!pipeline.reaches('train')) return undefined;
  const untrained = { ...pick(examples, FILES.codec), ...codes, ...analysed?.analyser, ...preordered?.model };

  async function train(seed: number, subject: string, id: string): Promise<Model> {
    const { files, result } = await pipeline.train(subject, id, {
      inputs: { model: untrained, examples, dev: omit(corpus.dev, 'origin.txt') },
      options: {
        architecture: architectureOf(options),
        training: trainingOf(options, seed),
        scoring: recipe.scoring,
        patience: options.patience,
      },
    });
    const speed = { trainSeconds: result.seconds, tokensPerSecond: result.tokensPerSecond };
    return { model: { ...untrained, ...pick(files, FILES.weights) }, ...speed, validations: files['validations.json'] };
  }
  return { name, seeds: options.seeds, beam: options.beam, translator: 'translate', train };
}
