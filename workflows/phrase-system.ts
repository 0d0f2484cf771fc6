import type { StageOutput } from '../activities/stage.js';
import { displayAddress, locationOf } from '../mt/corpus/locations.js';
import { FILES } from '../mt/model/files.js';
import { DEFAULT_ORDER } from '../mt/phrase/limits.js';
import { reorderingOf } from '../mt/phrase/options.js';
import type { PhraseOptions } from '../mt/phrase/options.js';
import { downloadFiles, omit, pick } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import { preorder } from './source-side.js';
import { bothSides, textSettings } from './system.js';
import type { Model, PreparedSystem } from './system.js';

/** Some of a model's files, and the time that they took to make. */
type Part = Pick<StageOutput<{ seconds: number }>, 'files' | 'result'>;

/** A preordered corpus is aligned again, since words that keep their order are easier to link. */
async function phraseTable(context: Context, corpus: Corpus, options: PhraseOptions): Promise<Part | undefined> {
  const { pipeline, recipe } = context;
  const preordered = options.preorder ? await preorder(context, corpus) : undefined;
  if (options.preorder ? !preordered : !pipeline.reaches('align')) return undefined;
  const sides = { ...bothSides(corpus), ...(preordered && pick(preordered.files, 'source.txt')) };
  const subject = preordered ? 'train, preordered' : 'train';
  const aligned = await pipeline.run('align', subject, { inputs: { corpus: sides }, options: {} });
  if (!pipeline.reaches('extract')) return undefined;
  const { files, result } = await pipeline.run('extract', subject, {
    inputs: { corpus: sides, alignment: aligned.files },
    options: { text: textSettings(recipe), preorder: options.preorder, maxPhraseLength: options.maxPhraseLength },
  });
  const seconds = (preordered?.seconds ?? 0) + aligned.result.seconds + result.seconds;
  return { files: { ...files, ...preordered?.model }, result: { seconds } };
}

async function languageModel(context: Context, corpus: Corpus, options: PhraseOptions): Promise<Part> {
  const { pipeline, recipe } = context;
  const { arpa, order = DEFAULT_ORDER } = options.languageModel;
  if (arpa) {
    const [file] = await downloadFiles(context, [arpa]);
    const name = displayAddress(locationOf(arpa).address);
    return pipeline.run('lm', recipe.target, { inputs: { arpa: file }, options: { name } });
  }
  const heldOut = corpus.monolingual.length > 0 ? [corpus.dev, ...Object.values(corpus.tests)] : [];
  return pipeline.run('lm', recipe.target, {
    inputs: { corpus: pick(corpus.train, 'target.txt'), monolingual: corpus.monolingual, heldOut },
    options: { text: textSettings(recipe), order },
  });
}

/** Takes a system as far as its tables, or as far as the run goes. */
export async function preparePhrase(
  context: Context,
  corpus: Corpus,
  name: string,
  options: PhraseOptions,
): Promise<PreparedSystem | undefined> {
  const { pipeline } = context;
  const [table, lm] = await Promise.all([
    phraseTable(context, corpus, options),
    pipeline.reaches('lm') ? languageModel(context, corpus, options) : undefined,
  ]);
  if (!table || !lm || !pipeline.reaches('tune')) return undefined;
  const [untuned, seconds] = [{ ...table.files, ...lm.files }, table.result.seconds + lm.result.seconds];
  const { seeds, beam, tuningRounds: updates } = options;
  const reordering = reorderingOf(options);

  async function train(seed: number, subject: string, id: string): Promise<Model> {
    const { files, result } = await pipeline.tune(subject, id, {
      inputs: { model: untuned, dev: omit(corpus.dev, 'origin.txt') },
      options: { reordering, beam, updates, seed },
    });
    const model = { ...untuned, ...pick(files, FILES.phraseSettings) };
    return { model, trainSeconds: seconds + result.seconds, validations: files['validations.json'] };
  }
  return { name, seeds, beam, translator: 'decode', train };
}
