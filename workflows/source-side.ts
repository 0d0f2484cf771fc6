// What is done to the source side of the corpus for systems of either engine: analysis and preordering.
import type { Artifact } from '../store/artifact.js';
import { downloadFiles, pick } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import { treebankFiles } from './sources.js';
import { bothSides } from './system.js';

export interface Analysed {
  analyser: Artifact;
  annotation?: Artifact;
}

/**
 * The analyser learns from text annotated elsewhere too, since the model must annotate what it translates. A warm start
 * brings its own.
 */
export async function annotate(context: Context, corpus: Corpus, given?: Artifact): Promise<Analysed> {
  const { pipeline, recipe } = context;
  const { train, dev, annotated } = treebankFiles(recipe);
  const taught = [...train, ...annotated];
  const analyser =
    given ??
    (
      await pipeline.run('analyser', recipe.source, {
        inputs: { train: await downloadFiles(context, taught), dev: await downloadFiles(context, dev) },
        options: { lang: recipe.source, train: taught, dev },
      })
    ).files;
  if (!pipeline.reaches('annotate')) return { analyser };
  const inputs = {
    corpus: pick(corpus.train, 'source.txt'),
    analyser,
    annotated: await downloadFiles(context, annotated),
  };
  return { analyser, annotation: (await pipeline.run('annotate', 'train', { inputs, options: { annotated } })).files };
}

export interface Preordered {
  /** What a model needs to preorder new text. */
  model: Artifact;
  /** The source side in its new order, and that order. */
  files: Artifact;
  seconds: number;
}

/** Learns the target's word order from the aligned corpus, with parts of speech if the recipe has an analyser. */
export async function preorder(context: Context, corpus: Corpus): Promise<Preordered | undefined> {
  const { pipeline, recipe } = context;
  const [analysed, aligned] = await Promise.all([
    recipe.analyser && annotate(context, corpus),
    pipeline.reaches('align') && pipeline.run('align', 'train', { inputs: { corpus: bothSides(corpus) }, options: {} }),
  ]);
  if (!aligned || !pipeline.reaches('preorderer')) return undefined;
  const source = { corpus: pick(corpus.train, 'source.txt'), annotation: analysed?.annotation };
  const learned = await pipeline.run('preorderer', recipe.source, {
    inputs: { ...source, alignment: aligned.files },
    options: {},
  });
  if (!pipeline.reaches('preorder')) return undefined;
  const applied = await pipeline.run('preorder', 'train', {
    inputs: { ...source, preorderer: learned.files },
    options: {},
  });
  const seconds = aligned.result.seconds + learned.result.seconds + applied.result.seconds;
  return { model: { ...learned.files, ...analysed?.analyser }, files: applied.files, seconds };
}
