// The neural engine's peers, on two threads of the CPU: OpenNMT-py 3.5 in float32, and a plain PyTorch model.
//
//   OPENNMT_PYTHON   a Python that has PyTorch (with MKL), NumPy, PyYAML, ConfigArgParse and sacreBLEU
//   OPENNMT_SOURCE   the folder that holds the `onmt` package, and any of its imports which that Python lacks
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { packagePath } from '../mt/io/compiled.js';
import { readLines, writeLines } from '../mt/io/lines.js';
import { architectureOf, trainingOf, unitsOf } from '../mt/neural/options.js';
import type { NeuralOptions } from '../mt/neural/options.js';
import { language } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { dubhashi, peerPath, timeCommand } from './support.js';
import type { Timing } from './support.js';

export interface TrainingSpeed {
  /**
   * Counts each sentence's end-of-sentence token, but neither its start token nor padding: OpenNMT-py wraps a
   * target in both (`numericalize`), shifts off the first and counts what is not padding (`LossCompute._stats`).
   */
  targetTokensPerSecond: number;
  peakBytes: number;
}

const REPORTS = 5;

function python(cwd: string, args: string[], stdout?: string): Promise<Timing> {
  const [program, code] = ['OPENNMT_PYTHON', 'OPENNMT_SOURCE'].map(peerPath);
  if (!program || !code) throw new Error('This benchmark needs OpenNMT-py.');
  const env = {
    PYTHONPATH: code,
    OMP_NUM_THREADS: '2',
    MKL_NUM_THREADS: '2',
    // Where these are set, they hold a BLAS to the kernels of an older processor.
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
    // OpenNMT-py keeps its options in a checkpoint, which newer PyTorch does not load by default.
    TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD: '1',
  };
  return timeCommand([program, ...args], { cwd, env, stdout });
}

/** Writes the peers' text into `folder`, tokenised, lower-cased and segmented as ours is. They are not charged for it. */
export async function preparePeerText(folder: string, corpus: string, system: NeuralOptions): Promise<void> {
  const { merges } = unitsOf(system);
  for (const lang of ['hi', 'en'] satisfies LanguageCode[]) {
    for (const name of [`train.${lang}`, `test.${lang}`].filter((name) => existsSync(join(corpus, name)))) {
      const [text, tokens, codes] = [name, `tokens.${name}`, `codes.${lang}`].map((file) => join(folder, file));
      const lines = (await readLines(join(corpus, name))).map((line) =>
        language(lang).tokenize(line).join(' ').toLowerCase(),
      );
      await writeLines(merges === undefined ? text : tokens, lines);
      if (merges === undefined) continue;
      if (name.startsWith('train'))
        await timeCommand(dubhashi('bpe', 'learn', '--merges', `${merges}`, tokens), { stdout: codes });
      await timeCommand(dubhashi('bpe', 'apply', '--codes', codes, tokens), { stdout: text });
    }
  }
}

/** Trains on the text in `folder` for at least 2 steps, of which the first fifth is not timed. */
export async function trainOpenNmt(
  folder: string,
  system: NeuralOptions,
  steps: number,
): Promise<TrainingSpeed & { secondsPerStep: number }> {
  await writeFile(join(folder, 'config.yaml'), stringify(configuration(system, steps)));
  await python(folder, ['-m', 'onmt.bin.build_vocab', '-config', 'config.yaml', '-n_sample', '-1']);
  const { stderr, peakBytes } = await python(folder, ['-m', 'onmt.bin.train', '-config', 'config.yaml']);
  return { ...steadySpeed(stderr), peakBytes };
}

export const checkpointOf = (folder: string, steps: number): string => join(folder, `model_step_${steps}.pt`);

/** Translates the test set in `folder`, with a beam of 5 in batches of 32. */
export async function translateWithOpenNmt(folder: string, steps: number): Promise<Timing & { lines: string[] }> {
  const files = ['-model', checkpointOf(folder, steps), '-src', 'test.hi', '-output', 'output'];
  const timing = await python(folder, ['-m', 'onmt.bin.translate', ...files, '-beam_size', '5', '-batch_size', '32']);
  const words = (line: string): string[] => line.replace(/@@( |$)/g, '').split(' ');
  return {
    ...timing,
    lines: (await readLines(join(folder, 'output'))).map((line) => language('en').detokenize(words(line))),
  };
}

export async function trainPlainPyTorch(
  folder: string,
  system: NeuralOptions,
  steps: number,
  precision: string,
): Promise<TrainingSpeed> {
  const script = packagePath('bench/python/plain_pytorch.py');
  const { layers, width, heads, feedForward } = architectureOf(system);
  const sizes = [layers, width, heads, feedForward, trainingOf(system, 1).batchTokens, steps].map(String);
  const { peakBytes } = await python(
    folder,
    [script, 'train.hi', 'train.en', precision, ...sizes],
    join(folder, 'speed'),
  );
  return { targetTokensPerSecond: Number(await readFile(join(folder, 'speed'), 'utf8')), peakBytes };
}

function configuration(system: NeuralOptions, steps: number): object {
  const { layers, width, heads, feedForward } = architectureOf(system);
  return {
    data: { corpus: { path_src: 'train.hi', path_tgt: 'train.en' } },
    save_data: 'data',
    overwrite: true,
    src_vocab: 'vocabulary.source',
    tgt_vocab: 'vocabulary.target',
    src_vocab_size: system.vocabulary,
    tgt_vocab_size: system.vocabulary,
    save_model: 'model',
    seed: 1,

    layers,
    hidden_size: width,
    word_vec_size: width,
    heads,
    transformer_ff: feedForward,
    encoder_type: 'transformer',
    decoder_type: 'transformer',
    position_encoding: true,
    share_decoder_embeddings: true,
    param_init: 0,
    param_init_glorot: true,
    model_dtype: 'fp32',
    dropout: [0.1],
    // Its default is 0.1, but our Transformer drops no attention weights, so the peer is spared that work too.
    attention_dropout: [0],
    label_smoothing: 0.1,

    batch_type: 'tokens',
    batch_size: trainingOf(system, 1).batchTokens,
    normalization: 'tokens',
    // Sentences are sorted by length within a bucket. The default, eight times this, would cost the peer memory.
    bucket_size: 32_768,
    // Loader processes would take the two cores from the step.
    num_workers: 0,

    optim: 'adam',
    adam_beta2: 0.998,
    decay_method: 'noam',
    learning_rate: 1,
    warmup_steps: 600,
    max_grad_norm: 0,
    train_steps: steps,
    report_every: Math.max(1, Math.floor(steps / REPORTS)),
  };
}

/**
 * Tokens over time, from report lines such as `bsz: 1913/1710/52; 2761/2468 tok/s`, which give source and then
 * target. The first is left out, since it includes loading the corpus.
 */
function steadySpeed(log: string): { targetTokensPerSecond: number; secondsPerStep: number } {
  const reports = [...log.matchAll(/bsz: +\d+\/ *(\d+)\/ *\d+; +\d+\/ *(\d+) tok\/s/g)].slice(1);
  if (reports.length === 0) throw new Error(`OpenNMT-py reported its speed fewer than twice:\n${log.slice(-2000)}`);
  let tokens = 0;
  let seconds = 0;
  for (const [, perStep, perSecond] of reports) {
    tokens += Number(perStep);
    seconds += Number(perStep) / Number(perSecond);
  }
  return { targetTokensPerSecond: tokens / seconds, secondsPerStep: seconds / reports.length };
}
