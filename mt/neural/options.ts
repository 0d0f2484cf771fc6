import { z } from 'zod';
import { seedsSchema } from '../model/seeds.js';
import { DEFAULT_BEAM, MAX_BEAM } from './decoding/limits.js';
import { FACTORS, traitsOf } from './factors.js';
import type { Factor } from './factors.js';

const PRESETS = {
  tiny: { layers: 2, width: 128, heads: 4, feedForward: 256, merges: 500, batchTokens: 1024, validateEvery: 100 },
  small: { layers: 3, width: 256, heads: 4, feedForward: 1024, merges: 4000, batchTokens: 2048, validateEvery: 500 },
  base: { layers: 6, width: 512, heads: 8, feedForward: 2048, merges: 32000, batchTokens: 4096, validateEvery: 5000 },
};
/**
 * A long run validates only about this often. At the preset's interval, `patience` would run out on one of the long
 * plateaus that come before the learning rate falls.
 */
const VALIDATIONS = 40;
const LEARNING_RATES = { muon: 0.003, adam: 0.001 };

const count = z.int().positive();
const share = z.number().min(0).lt(1);

const fields = z.strictObject({
  engine: z.literal('neural'),
  preset: z.enum(['tiny', 'small', 'base']).default('small').describe("The model's size, with settings that suit it"),
  units: z.enum(['subword', 'word']).default('subword'),
  merges: z.int().nonnegative().optional().describe('BPE merges on each side'),
  vocabulary: count.default(50_000).describe('The most words on each side of a word system, and the most lemmas'),
  factors: z.array(z.enum(FACTORS)).default([]).describe('What the model reads beside each source token'),
  factorWidths: z.partialRecord(z.enum(FACTORS), count).default({}).describe('Replaces the published widths'),
  factorMerge: z.enum(['concat', 'sum']).optional().describe("How a token's embedding and its factors' are joined"),
  warmStart: z.string().min(1).optional().describe('An earlier model, whose weights and vocabularies are the start'),
  preorder: z.boolean().optional().describe("Put the source into the target language's word order first"),
  layers: count.optional().describe('In the encoder, and again in the decoder'),
  width: count.optional(),
  heads: count.optional(),
  feedForward: count.optional(),
  steps: count.optional().describe('Updates to train for; without it, `epochs` decides'),
  epochs: z.number().positive().default(10).describe('Passes over the corpus, when `steps` is not given'),
  batchTokens: count.optional().describe('Target positions in a batch, padding included'),
  accumulate: count.optional().describe('Batches whose gradients are added up for one update'),
  clipNorm: z.number().positive().optional().describe('A gradient that is longer is scaled down to this length'),
  average: count.optional().describe('The model is a moving average of the weights, over about this many updates'),
  bpeDropout: share.optional().describe('The chance that a merge is skipped when a training sentence is segmented'),
  optimiser: z.enum(['muon', 'adam']).default('muon'),
  learningRate: z.number().positive().optional().describe('At its peak'),
  weightDecay: share.default(0.05),
  dropout: share.default(0.1),
  labelSmoothing: share.default(0.1),
  precision: z.enum(['auto', 'float32', 'bfloat16']).default('auto').describe('Of the matrix products in training'),
  device: z.literal('gpu').optional().describe('Refuses to train without a GPU'),
  validateEvery: count.optional().describe('Steps between validations'),
  patience: count.default(8).describe('Validations in a row with no progress on dev, after which training stops'),
  beam: count.max(MAX_BEAM).default(DEFAULT_BEAM),
  seeds: seedsSchema.describe('One model is trained for each'),
});

export type NeuralOptions = z.infer<typeof fields>;

export interface Architecture {
  layers: number;
  width: number;
  heads: number;
  feedForward: number;
  /** The width of each source embedding: the token's, then its factors'. They add up to `width`, or each is that wide and they are summed. */
  embeddingWidths: number[];
}

/** How words become the model's tokens. */
export interface Units {
  /** Absent in a word system. */
  merges?: number;
  vocabulary: number;
  factors: Factor[];
}

export type Training = Required<Pick<NeuralOptions, 'batchTokens' | 'learningRate' | 'validateEvery'>> &
  Pick<NeuralOptions, (typeof TRAINING_KEYS)[number]> & { seed: number };

const TRAINING_KEYS = [
  ...(['steps', 'epochs', 'accumulate', 'optimiser', 'clipNorm', 'average'] as const),
  ...(['weightDecay', 'dropout', 'labelSmoothing', 'bpeDropout', 'precision', 'device'] as const),
];

export function unitsOf(options: NeuralOptions): Units {
  const merges = options.units === 'word' ? undefined : (options.merges ?? PRESETS[options.preset].merges);
  return { merges, vocabulary: options.vocabulary, factors: FACTORS.filter((f) => options.factors.includes(f)) };
}

export function architectureOf(options: NeuralOptions): Architecture {
  const { layers, width, heads, feedForward } = { ...PRESETS[options.preset], ...options };
  const { factors } = unitsOf(options);
  const layout = { layers, width, heads, feedForward };
  if (options.factorMerge === 'sum') return { ...layout, embeddingWidths: [width, ...factors.map(() => width)] };
  const published = (factor: Factor): number => traitsOf(factor).widths[factors.length === 1 ? 1 : 0];
  const widths = factors.map((f) => options.factorWidths[f] ?? Math.max(1, Math.round((published(f) * width) / 512)));
  const tokenWidth = widths.reduce((left, taken) => left - taken, width);
  return { ...layout, embeddingWidths: [tokenWidth, ...widths] };
}

/** `targetWords` is the size of the training data. */
export function trainingOf(options: NeuralOptions, seed: number, targetWords = 0): Training {
  const preset = PRESETS[options.preset];
  const { batchTokens = preset.batchTokens, learningRate = LEARNING_RATES[options.optimiser] } = options;
  const roughSteps = options.steps ?? (options.epochs * targetWords) / (batchTokens * (options.accumulate ?? 1));
  const {
    validateEvery = preset.validateEvery * Math.max(1, Math.ceil(roughSteps / preset.validateEvery / VALIDATIONS)),
  } = options;
  const given = Object.fromEntries(TRAINING_KEYS.map((key) => [key, options[key]]));
  return { ...given, batchTokens, learningRate, validateEvery, seed } as Training;
}

export const neuralSchema = fields.superRefine(
  (options, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    const { width, heads, embeddingWidths } = architectureOf(options);
    if (embeddingWidths[0] < 1) {
      refuse('factorWidths', `the factors take ${width - embeddingWidths[0]} of ${width} and leave the token no width`);
    }
    if (width % (2 * heads) !== 0) refuse('heads', `the width ${width} must be a multiple of twice the ${heads} heads`);
    if (options.units === 'word' && options.factors.includes('subwordTag')) {
      refuse('factors', 'subwordTag needs `units: subword`');
    }
    if (options.units === 'word' && options.merges !== undefined) refuse('merges', 'a word system has no merges');
    if (options.units === 'word' && options.bpeDropout) refuse('bpeDropout', 'a word system has no merges to drop');
    if (options.factorMerge === 'sum' && Object.keys(options.factorWidths).length > 0) {
      refuse('factorWidths', 'factors that are summed are as wide as the model');
    }
  },
  { when: ({ issues }) => issues.length === 0 },
);
