import { createHash } from 'node:crypto';
import { syntheticPairs } from '../../mt/corpus/synthetic/index.js';

export const STEPS = 200;
/** A model as small as this is saved at each validation, unless the machine is very slow. */
export const VALIDATE_EVERY = 50;

/** The activities of a run of the recipe: every stage of both engines, and the writing of the report. */
export const ACTIVITIES = [
  ...['download', 'import', 'split', 'clean', 'filter', 'stats', 'analyser', 'annotate', 'align', 'preorderer'],
  ...['preorder', 'bpe', 'encode', 'extract', 'lm', 'tune', 'train', 'translate', 'decode', 'evaluate', 'publish'],
];

/** The corpus, by the path that it is served at. */
export function corpusFiles(): Record<string, Buffer> {
  const pairs = syntheticPairs('train').slice(0, 500);
  const side = (lang: 'hi' | 'en'): Buffer => Buffer.from(pairs.map((pair) => `${pair[lang]}\n`).join(''));
  return { '/hi': side('hi'), '/en': side('en') };
}

export function faultRecipe(name: string, origin: string): object {
  const files = Object.entries(corpusFiles()).map(([path, content]) => [
    path.slice(1),
    { url: origin + path, sha256: createHash('sha256').update(content).digest('hex') },
  ]);
  const size = { preset: 'tiny', layers: 1, width: 32, heads: 2, feedForward: 64, merges: 200, batchTokens: 256 };
  const training = { steps: STEPS, validateEvery: VALIDATE_EVERY, learningRate: 0.01 };
  return {
    name,
    source: 'hi',
    target: 'en',
    corpus: { train: [{ files: Object.fromEntries(files) }], holdOut: { dev: 0.04, test: 0.04 } },
    analyser: { treebank: { train: 'treebank.conllu' } },
    systems: {
      factored: { engine: 'neural', ...size, ...training, factors: ['pos'] },
      preordered: { engine: 'phrase', preorder: true, tuningRounds: 1, beam: 5 },
    },
  };
}
