import { z } from 'zod';
import { fileSchema } from '../corpus/options.js';
import { seedsSchema } from '../model/seeds.js';
import { REORDERING_MODELS } from './features.js';
import type { Reordering } from './features.js';
import { DEFAULT_BEAM, DEFAULT_ORDER, MAX_BEAM, MAX_DISTORTION, MAX_ORDER, MAX_PHRASE } from './limits.js';

const count = z.int().positive();

export const phraseSchema = z
  .strictObject({
    engine: z.literal('phrase'),
    reordering: z
      .array(z.enum(REORDERING_MODELS))
      .default(['bidirectional', 'distance'])
      .describe('What scores a change of order; with none, phrases are translated in order'),
    distortionLimit: count.max(MAX_DISTORTION).default(12).describe('The most source words that one jump may pass'),
    preorder: z.boolean().default(false).describe("Put the source into the target language's word order first"),
    maxPhraseLength: count.max(MAX_PHRASE).default(7).describe('In words, on either side'),
    languageModel: z
      .strictObject({
        order: count.max(MAX_ORDER).optional().describe(`The longest n-gram; ${DEFAULT_ORDER} unless given`),
        arpa: fileSchema.optional().describe('An ARPA file to use in place of one that is learned'),
      })
      .default({}),
    tuningRounds: z.int().min(0).max(50).default(6).describe('Updates of the weights, on the dev set'),
    beam: count.max(MAX_BEAM).default(DEFAULT_BEAM).describe('Hypotheses extended from each stack'),
    seeds: seedsSchema.describe('The weights are tuned once for each'),
  })
  .superRefine(
    ({ reordering, languageModel }, context) => {
      const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
      if (reordering.includes('unidirectional') && reordering.includes('bidirectional')) {
        refuse('reordering', 'bidirectional includes unidirectional; give one of them');
      }
      if (languageModel.arpa && languageModel.order) refuse('languageModel', 'an ARPA file has its own order');
    },
    { when: ({ issues }) => issues.length === 0 },
  );

export type PhraseOptions = z.infer<typeof phraseSchema>;

export function reorderingOf({ reordering, distortionLimit, preorder }: PhraseOptions): Reordering {
  return { models: [...new Set(reordering)].sort(), limit: distortionLimit, preordered: preorder };
}
