import { z } from 'zod';
import { TOKENIZER_NAMES } from './tokenizers/index.js';

export const scoringSchema = z.strictObject({
  tokenize: z
    .enum(TOKENIZER_NAMES)
    .optional()
    .describe("BLEU's tokeniser. The default is 13a, or intl where the references are in Devanagari."),
  lowercase: z.boolean().optional().describe('Ignore letter case in BLEU and chrF. The default is false.'),
});

export type ScoringOptions = z.infer<typeof scoringSchema>;
