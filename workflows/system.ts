// What systems of either engine have in common.
import { slug } from '../mt/slug.js';
import type { TextSettings } from '../mt/text/settings.js';
import type { Artifact } from '../store/artifact.js';
import { omit, pick } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import type { Recipe } from './recipe.js';
import type { SystemFindings } from './run-state.js';

export type Model = Pick<SystemFindings, 'model' | 'trainSeconds' | 'tokensPerSecond' | 'validations'>;

/** A system with all that its seeds share. */
export interface PreparedSystem {
  name: string;
  seeds: number[];
  beam: number;
  /** The activity that translates with its models. */
  translator: 'translate' | 'decode';
  /** `subject` is how the model is shown, and `id` names its workflow. */
  train(seed: number, subject: string, id: string): Promise<Model>;
}

export function textSettings({ source, target, prepare: { lowercase, removePunctuation } }: Recipe): TextSettings {
  return { source, target, lowercase, removePunctuation };
}

export function bothSides(corpus: Corpus): Artifact {
  return pick(corpus.train, 'source.txt', 'target.txt');
}

/** Trains one model of a system, and scores it on every test set. */
export async function scoreModel(
  { pipeline, recipe }: Context,
  corpus: Corpus,
  { name, seeds, beam, translator, train }: PreparedSystem,
  seed: number,
): Promise<SystemFindings> {
  const subject = seeds.length > 1 ? `${name}, seed ${seed}` : name;
  const trained = await train(seed, subject, `${slug(name)}.${seed}`);
  const findings: SystemFindings = { name, seed, ...trained, scores: {}, translations: {} };
  for (const [set, test] of pipeline.reaches('translate') ? Object.entries(corpus.tests) : []) {
    const { files: translations } = await pipeline.run(translator, `${set} with ${subject}`, {
      inputs: { model: trained.model, set: pick(test, 'source.txt') },
      options: { beam },
    });
    findings.translations[set] = translations.file;
    if (!pipeline.reaches('evaluate')) continue;
    const call = {
      inputs: { translations, set: omit(test, 'origin.txt') },
      options: { text: textSettings(recipe), scoring: recipe.scoring },
    };
    findings.scores[set] = (await pipeline.run('evaluate', `${subject} on ${set}`, call)).result.scores;
  }
  return findings;
}
