import type { Writable } from 'node:stream';
import type { Input } from '../io/lines.js';
import type { BlockMapper } from '../io/parallel-job.js';
import { mapLines } from '../io/parallel.js';
import type { Progress } from '../progress.js';
import { language } from './languages.js';
import type { LanguageCode } from './languages.js';
import { SpanMapper } from './span-mapper.js';

export interface TokenizeOptions {
  lang: LanguageCode;
  /** Gives the bytes of the language's customary tool. */
  compat?: boolean;
}

/** Writes one line for each line read, its tokens joined by one space. */
export function tokenizeFile(
  input: Input,
  output: string | Writable,
  options: TokenizeOptions,
  progress?: Progress,
): Promise<void> {
  return mapLines(input, output, { module: 'mt/text/tokenize-file', options }, progress);
}

export function createBlockMapper({ lang, compat }: TokenizeOptions): BlockMapper {
  const { tokenize, tokenizeCompat, wordMarks } = language(lang);
  const mapper = new SpanMapper(compat ? tokenizeCompat : (text) => tokenize(text).join(' '), wordMarks);
  return (block) => mapper.map(block);
}
