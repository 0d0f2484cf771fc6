// The peer for the training step: OpenNMT-py 3.5 on PyTorch, on the CPU, in float32.
//
//   OPENNMT_PYTHON   a Python that has PyTorch (with MKL), NumPy, PyYAML, ConfigArgParse and sacreBLEU
//   OPENNMT_SOURCE   the folder that holds the `onmt` package, and any of its imports which that Python lacks
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { peerPath, timeCommand, withTemporaryFolder } from './support.js';
import type { Timing } from './support.js';

export interface OpenNmtJob {
  /** The paths of the training text, already split into subwords. */
  source: string;
  target: string;
  preset: keyof typeof SHAPES;
  /** At least 2. The first fifth is not timed. */
  steps: number;
}

export interface TrainingSpeed {
  /**
   * Counts each sentence's end-of-sentence token, but neither its start token nor padding: OpenNMT-py wraps a
   * target in both (`numericalize`), shifts off the first and counts what is not padding (`LossCompute._stats`).
   */
  targetTokensPerSecond: number;
  peakBytes: number;
}

const SHAPES = {
  small: { layers: 3, hidden_size: 256, word_vec_size: 256, heads: 4, transformer_ff: 1024 },
  base: { layers: 6, hidden_size: 512, word_vec_size: 512, heads: 8, transformer_ff: 2048 },
};

const REPORTS = 5;

/** Trains for a few steps on two threads. Undefined when the peer's variables are not set. */
export async function timeOpenNmt(job: OpenNmtJob): Promise<TrainingSpeed | undefined> {
  const python = peerPath('OPENNMT_PYTHON');
  const code = python && peerPath('OPENNMT_SOURCE');
  if (!python || !code) return undefined;
  const env = {
    PYTHONPATH: code,
    OMP_NUM_THREADS: '2',
    MKL_NUM_THREADS: '2',
    // Where these are set, they hold a BLAS to the kernels of an older processor.
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
  return withTemporaryFolder(async (cwd) => {
    await writeFile(join(cwd, 'config.yaml'), stringify(configuration(job)));
    const run = (tool: string, ...args: string[]): Promise<Timing> =>
      timeCommand([python, '-m', `onmt.bin.${tool}`, '-config', 'config.yaml', ...args], { cwd, env });
    await run('build_vocab', '-n_sample', '-1');
    const { stderr, peakBytes } = await run('train');
    return { targetTokensPerSecond: steadySpeed(stderr), peakBytes };
  });
}

function configuration({ source, target, preset, steps }: OpenNmtJob): object {
  return {
    data: { corpus: { path_src: resolve(source), path_tgt: resolve(target) } },
    save_data: 'data',
    src_vocab: 'vocabulary.source',
    tgt_vocab: 'vocabulary.target',
    save_model: 'model',
    seed: 1,

    ...SHAPES[preset],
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
    batch_size: 2048,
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
function steadySpeed(log: string): number {
  const reports = [...log.matchAll(/bsz: +\d+\/ *(\d+)\/ *\d+; +\d+\/ *(\d+) tok\/s/g)].slice(1);
  if (reports.length === 0) throw new Error(`OpenNMT-py reported its speed fewer than twice:\n${log.slice(-2000)}`);
  let tokens = 0;
  let seconds = 0;
  for (const [, perStep, perSecond] of reports) {
    tokens += Number(perStep);
    seconds += Number(perStep) / Number(perSecond);
  }
  return tokens / seconds;
}
