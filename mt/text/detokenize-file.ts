import type { Writable } from 'node:stream';
import type { Input } from '../io/lines.js';
import { mapLines } from '../io/parallel.js';
import { language } from './languages.js';
import type { LanguageCode } from './languages.js';
import { splitAtSpaces } from './split.js';

/** Writes each line of tokens as running text. */
export function detokenizeFile(input: Input, output: string | Writable, lang: LanguageCode): Promise<void> {
  return mapLines(input, output, { module: 'mt/text/detokenize-file', options: lang });
}

export function createMapper(lang: LanguageCode): (line: string) => string {
  const { detokenize } = language(lang);
  return (line) => detokenize(splitAtSpaces(line));
}
