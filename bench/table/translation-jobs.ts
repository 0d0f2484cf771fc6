import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { FILES } from '../../mt/model/files.js';
import type { Job, Size, Work } from './job.js';
import { SAMPLES } from './samples.js';
import type { Sample } from './samples.js';
import { PHRASE } from './training-jobs.js';
import { openNmt, sacreBleu } from './translation-peers.js';
import type { Workbench } from './workbench.js';

/** Enough training for it to end its sentences. */
export const BRIEF_NEURAL = { engine: 'neural', preset: 'tiny', steps: 150, validateEvery: 150 };

/** The recipe of a system that has learned from the news, and translates `test`. */
function newsRecipe(bench: Workbench, system: object, test: Sample, more = {}): Promise<object> {
  return bench.recipe(SAMPLES.tables.small, { systems: { system }, ...more }, test);
}

/** A run translates only with a model that it has trained, so it starts from the given one and all but keeps it. */
async function warmRecipe(bench: Workbench, model: string, test: Sample): Promise<object> {
  const { text, factors } = JSON.parse(await readFile(join(model, FILES.codec), 'utf8'));
  const system = { engine: 'neural', warmStart: model, steps: 1, learningRate: 1e-9 };
  const prepare = { lowercase: text.lowercase, removePunctuation: text.removePunctuation };
  return newsRecipe(bench, { ...system, factors: factors.map(([name]: string[]) => name) }, test, { prepare });
}

async function translation(bench: Workbench, recipe: object, test: Sample, given?: string): Promise<Work> {
  const { hi, description } = await bench.pairs(test);
  const model = given ?? (await bench.pipeline.run(recipe)).result.systems[0].model;
  return {
    input: description,
    command: ['translate', '--model', model, hi],
    stages: { recipe, until: 'evaluate', labels: ['translate main with system'] },
    api: ['translate', model, hi],
  };
}

/** What a phrase-based system makes of the test set. */
async function hypotheses(bench: Workbench, size: Size, changes = {}): Promise<{ recipe: object; file: string }> {
  const recipe = await newsRecipe(bench, { ...PHRASE, ...changes }, SAMPLES.test[size]);
  return { recipe, file: (await bench.pipeline.run(recipe)).result.systems[0].translations.main };
}

export const TRANSLATION_JOBS: Record<string, Job> = {
  async 'translate (phrase)'(bench, size) {
    return translation(bench, await newsRecipe(bench, PHRASE, SAMPLES.test[size]), SAMPLES.test[size]);
  },
  async 'translate (neural)'(bench, size) {
    const [test, { neural, keep }] = [SAMPLES.neuralTest[size], bench.options];
    if (!neural) {
      console.error('There is no --neural: timing a tiny model, and skipping OpenNMT-py.');
      return translation(bench, await newsRecipe(bench, BRIEF_NEURAL, test), test);
    }
    const model = resolve(neural);
    const work = await translation(bench, await warmRecipe(bench, model, test), test, model);
    return { ...work, peers: await openNmt(bench, keep, (await bench.pairs(test)).hi) };
  },
  async score(bench, size) {
    const [{ recipe, file }, { en, description }] = [
      await hypotheses(bench, size),
      await bench.pairs(SAMPLES.test[size]),
    ];
    return {
      input: description,
      command: ['score', file, '--ref', en],
      stages: { recipe, until: 'evaluate', labels: ['evaluate system on main'] },
      api: ['score', file, en],
      // It gives chrF or chrF++ in one run, but not both.
      peers: sacreBleu(en, [file], '--metrics', 'bleu', 'chrf', 'ter'),
    };
  },
  async 'score (paired BLEU)'(bench, size) {
    const { en, description } = await bench.pairs(SAMPLES.test[size]);
    const files = [(await hypotheses(bench, size, { reordering: [] })).file, (await hypotheses(bench, size)).file];
    return {
      input: description,
      command: ['score', ...files, '--ref', en, '--metrics', 'bleu', '--baseline', files[0]],
      peers: sacreBleu(en, files, '--metrics', 'bleu', '--paired-bs'),
    };
  },
};
