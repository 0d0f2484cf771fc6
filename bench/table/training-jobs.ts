// The parts of a model: the analyser, the alignment, the preorderer and the language model.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { whole } from '../../mt/format.js';
import { readLines } from '../../mt/io/lines.js';
import { dataPath, dubhashi, timeCommand } from '../support.js';
import type { Job, Size } from './job.js';
import type { Stages } from './pipeline.js';
import { SAMPLES, TREEBANK_TEXT } from './samples.js';
import type { Sample } from './samples.js';
import { eflomal, kenlmLearning, kenlmPerplexity, udpipeTagging, udpipeTraining } from './training-peers.js';
import type { Workbench } from './workbench.js';

/** Tuning has no row, and hardly changes how fast a model translates. */
export const PHRASE = { engine: 'phrase', tuningRounds: 0 };

/** PUD; or, since no large treebank is left that the analyser was not tuned on, text annotated by what PUD taught. */
function treebank(bench: Workbench, size: Size): Promise<{ file: string; description: string }> {
  return bench.once(['treebank', size], async (folder) => {
    if (size === 'large') {
      const { hi, description } = await bench.pairs(TREEBANK_TEXT);
      return { file: await bench.output('annotate', '--analyser', await analyser(bench), hi), description };
    }
    const all = (await readLines(dataPath('treebanks/hindi-pud.conllu.gz'))).join('\n').trim().split('\n\n');
    const [file, sentences] = [join(folder, 'pud.conllu'), all.slice(0, bench.scaled(all.length))];
    await writeFile(file, `${sentences.join('\n\n')}\n\n`);
    return { file, description: `${whole(sentences.length)} sentences, PUD` };
  });
}

const trainingCommand = (file: string, out: string): string[] => [
  'analyser',
  'train',
  file,
  '--lang',
  'hi',
  '--out',
  out,
];

function analyser(bench: Workbench): Promise<string> {
  return bench.once('analyser', async (folder) => {
    const out = join(folder, 'analyser');
    await timeCommand(dubhashi(...trainingCommand((await treebank(bench, 'small')).file, out)));
    return out;
  });
}

async function preorderedRecipe(bench: Workbench, text: Size, trees: Size = 'small'): Promise<object> {
  return bench.recipe(SAMPLES.analysis[text], {
    analyser: { treebank: { train: (await treebank(bench, trees)).file } },
    systems: { system: { ...PHRASE, preorder: true } },
  });
}

async function tableStage(bench: Workbench, sample: Sample, stage: 'align' | 'lm', subject: string): Promise<Stages> {
  const recipe = await bench.recipe(sample, { systems: { system: PHRASE } });
  return { recipe, until: stage, labels: [`${stage} ${subject}`] };
}

export const TRAINING_JOBS: Record<string, Job> = {
  async 'analyser train'(bench, size) {
    const { file, description } = await treebank(bench, size);
    return {
      input: description,
      command: trainingCommand(file, 'analyser'),
      stages: { recipe: await preorderedRecipe(bench, 'small', size), until: 'analyser', labels: ['analyser hi'] },
      // On the large one, even one of UDPipe's passes would take a minute.
      peers: size === 'small' ? udpipeTraining(file) : [],
    };
  },
  async annotate(bench, size) {
    const { hi, description } = await bench.tokens(SAMPLES.analysis[size]);
    return {
      input: description,
      command: ['annotate', '--analyser', await analyser(bench), '--tokenized', hi],
      stages: { recipe: await preorderedRecipe(bench, size), until: 'annotate', labels: ['annotate train'] },
      peers: await udpipeTagging((await treebank(bench, 'small')).file, hi),
    };
  },
  async align(bench, size) {
    const tokens = await bench.tokens(SAMPLES.alignment[size]);
    return {
      input: tokens.description,
      command: ['align', '--tokenized', tokens.hi, tokens.en],
      stages: await tableStage(bench, SAMPLES.alignment[size], 'align', 'train'),
      peers: eflomal(tokens),
    };
  },
  async preorder(bench, size) {
    const { hi, description } = await bench.tokens(SAMPLES.analysis[size]);
    const { result } = await bench.pipeline.run(await preorderedRecipe(bench, 'small'), 'tune');
    return {
      input: description,
      command: ['preorder', '--model', result.systems[0].model, hi],
      stages: {
        recipe: await preorderedRecipe(bench, size),
        until: 'preorder',
        labels: ['annotate train', 'preorder train'],
      },
    };
  },
  async 'lm learn'(bench, size) {
    const { en, description } = await bench.tokens(SAMPLES.tables[size]);
    const stages = await tableStage(bench, SAMPLES.tables[size], 'lm', 'en');
    return { input: description, command: ['lm', 'learn', en], stages, peers: kenlmLearning(en) };
  },
  async 'lm perplexity'(bench, size) {
    const model = await bench.output('lm', 'learn', (await bench.tokens(SAMPLES.tables[size])).hi);
    const { hi, description } = await bench.pairs(SAMPLES.test[size]);
    const text = await bench.output('tokenize', '--lang', 'hi', hi);
    return {
      input: description,
      command: ['lm', 'perplexity', '--model', model, text],
      peers: kenlmPerplexity(model, text),
    };
  },
};
