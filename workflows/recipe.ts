import { z } from 'zod';
import { corpusSchema, fileSchema, prepareSchema } from '../mt/corpus/options.js';
import { scoringSchema } from '../mt/metrics/options.js';
import { needsAnalyser } from '../mt/neural/factors.js';
import { neuralSchema } from '../mt/neural/options.js';
import { phraseSchema } from '../mt/phrase/options.js';
import { LANGUAGE_CODES } from '../mt/text/languages.js';

const name = z.string().min(1);

const treebankFile = z.union([fileSchema, z.strictObject({ synthetic: z.enum(['train', 'dev']) })]);
const treebankFiles = z.union([treebankFile, z.array(treebankFile).min(1)]);

const analyserSchema = z
  .strictObject({
    treebank: z.strictObject({ train: treebankFiles, dev: treebankFile.optional() }).optional(),
    annotated: treebankFiles.optional().describe('Training text that another tool has annotated'),
  })
  .refine(({ treebank, annotated }) => treebank ?? annotated, 'expected treebank or annotated');

export const recipeSchema = z
  .strictObject({
    name,
    source: z.enum(LANGUAGE_CODES),
    target: z.enum(LANGUAGE_CODES),
    corpus: corpusSchema,
    prepare: prepareSchema.prefault({}),
    analyser: analyserSchema.optional().describe('Where lemmas, parts of speech and morphology come from'),
    systems: z.record(name, z.discriminatedUnion('engine', [neuralSchema, phraseSchema])).default({}),
    baseline: name.optional().describe('The system that the others are compared with; the first, unless given'),
    scoring: scoringSchema.prefault({}),
    parallel: z
      .int()
      .positive()
      .default(1)
      .describe('Models trained at once; at most one for each gpu worker is of use'),
  })
  .superRefine(
    ({ source, target, analyser, systems, baseline }, context) => {
      const refuse = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message });
      if (source === target)
        refuse(['target'], 'the target language must differ from the source; to turn the direction round, change both');
      if (baseline !== undefined && !Object.hasOwn(systems, baseline)) {
        refuse(['baseline'], `expected one of the systems: ${Object.keys(systems).join(', ')}`);
      }
      for (const [system, options] of Object.entries(systems)) {
        if (analyser || options.engine !== 'neural' || options.warmStart || !needsAnalyser(options.factors)) continue;
        refuse(['systems', system, 'factors'], 'pos, morph and lemma need the recipe to have an `analyser`');
      }
    },
    { when: ({ issues }) => issues.length === 0 },
  );

export type Recipe = z.infer<typeof recipeSchema>;
export type TreebankFile = z.infer<typeof treebankFile>;
