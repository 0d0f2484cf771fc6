import { z } from 'zod';
import { LANGUAGE_CODES } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';
import { CATALOGUE_NAMES, TREEBANK_NAMES } from './catalogue.js';
import { LENGTH_LIMITS, OPTIONAL_RULES } from './defaults.js';
import { FORMATS } from './formats/names.js';

// Another kind of URL would pass for a file's name, and be shown with its password.
const path = z
  .string()
  .min(1)
  .refine(
    (text) => !/^(?!https?:|s3:)\w+:\/\//i.test(text),
    'expected a path, or an address that starts with https://, http:// or s3://',
  );
const url = z.string().regex(/^(https?|s3):\/\/./i, 'expected an address that starts with https://, http:// or s3://');
const sha256 = z.string().regex(/^[0-9a-f]{64}$/i, 'expected 64 hexadecimal digits');
const byLanguage = <T extends z.ZodType>(
  value: T,
): z.ZodRecord<z.ZodEnum<{ [L in LanguageCode]: L }> & z.core.$partial, T> =>
  z.partialRecord(z.enum(LANGUAGE_CODES), value);

const download = z.strictObject({ url, sha256: sha256.optional() });
const address = z.union([path, download]);
const column = z.union([z.string().min(1), z.int().positive()]);

export const fileSchema = z
  .union([path, download, z.strictObject({ catalogue: z.enum(TREEBANK_NAMES) })])
  .describe('One file: a path, an address, { url, sha256 } or { catalogue }.');

const ORIGINS = ['files', 'file', 'url', 'catalogue', 'synthetic'] as const;

export const sourceSchema = z
  .strictObject({
    files: byLanguage(z.union([address, z.array(address).min(1)]))
      .optional()
      .describe('Line-aligned or SGM files, by language. A list gives several references.'),
    file: path.optional().describe('One file or archive that holds both languages.'),
    url: url.optional().describe('The same, to be downloaded.'),
    sha256: sha256.optional().describe('The checksum that the file or download must have.'),
    catalogue: z.enum(CATALOGUE_NAMES).optional().describe('A public corpus, by name.'),
    synthetic: z.enum(['train', 'dev', 'test']).optional().describe('A part of the built-in synthetic corpus.'),
    format: z.enum(FORMATS).optional().describe('The format, where it should not be told from the content.'),
    member: path.optional().describe('The members of an archive to read, as a glob such as "dev.*".'),
    columns: byLanguage(z.union([column, z.array(column).min(1)]))
      .optional()
      .describe('The column of each language, by name or by number from 1. A list gives several references.'),
  })
  .refine((source) => ORIGINS.filter((key) => source[key] !== undefined).length === 1, {
    error: `expected exactly one of ${ORIGINS.join(', ')}`,
  })
  .refine((source) => !source.sha256 || source.url || source.file, {
    path: ['sha256'],
    error: 'a checksum goes with url or file',
  });

const share = z.number().positive().max(0.25).default(0.02);

export const holdOutSchema = z.strictObject({
  dev: share.describe('The share of the training pairs that becomes the dev set, where none is named.'),
  test: share.describe('The share of the training pairs that becomes the test set, where none is named.'),
});

export const corpusSchema = z.strictObject({
  train: z.array(sourceSchema).min(1).describe('The training corpora.'),
  dev: sourceSchema.optional().describe('The validation set. Held out from train if absent.'),
  test: z.record(z.string(), sourceSchema).optional().describe('Test sets, by name. One is held out if absent.'),
  monolingual: z.array(sourceSchema).optional().describe('More text in the target language.'),
  holdOut: holdOutSchema.prefault({}),
});

const switches = Object.entries(OPTIONAL_RULES).map(
  ([rule, description]) => [rule, z.boolean().default(true).describe(description)] as const,
);

export const prepareSchema = z.strictObject({
  lowercase: z.boolean().default(false).describe('Lower-case both sides.'),
  removePunctuation: z.boolean().default(false).describe('Remove punctuation from both sides.'),
  maxLength: z
    .int()
    .positive()
    .default(LENGTH_LIMITS.maxLength)
    .describe('Drop training pairs with more tokens than this on a side.'),
  ratio: z
    .number()
    .min(1)
    .default(LENGTH_LIMITS.ratio)
    .describe('Drop training pairs with one side this many times the other.'),
  rules: z
    .strictObject(Object.fromEntries(switches))
    .prefault({})
    .describe('Cleaning rules, each of which can be switched off.'),
});

export type FileSource = z.infer<typeof fileSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type HoldOutOptions = z.infer<typeof holdOutSchema>;
type PrepareOptions = z.infer<typeof prepareSchema>;
export type CleanOptions = Pick<PrepareOptions, 'rules'>;
export type LengthOptions = Pick<PrepareOptions, 'maxLength' | 'ratio'>;
