import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { Sentence } from '../../mt/analyser/analysis.js';
import { sentenceBatches } from '../../mt/analyser/treebank.js';
import type { Input } from '../../mt/io/lines.js';
import { scratch } from '../support/index.js';

export const text = (content: string | Buffer): Input => ({ name: 'sample', stream: Readable.from([content]) });

/** A file with no extension, as in the store. */
export function file(content: string | Buffer) {
  const path = join(scratch(), 'file');
  writeFileSync(path, content);
  return path;
}

export async function read(input: Input, lang: 'hi' | 'en' = 'hi') {
  const sentences: Sentence[] = [];
  for await (const batch of sentenceBatches(input, lang)) sentences.push(...batch);
  return sentences;
}

/** Lines whose spaces stand for tabs. */
export const rows = (...lines: string[]) =>
  lines.map((line) => (/^[#<]/.test(line) ? line : line.replace(/(?<!<fs.*) /g, '\t')) + '\n').join('');
