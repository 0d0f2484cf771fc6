import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { estimateKneserNey } from '../../mt/phrase/lm/kneser-ney.js';
import { readBitext } from '../../mt/phrase/table/bitext.js';
import { extractPhrases } from '../../mt/phrase/table/extract.js';
import { TextBuilder } from '../../mt/phrase/text.js';
import { scratch } from '../support/index.js';

fc.configureGlobal({ seed: 1 });

export function fileOf(lines: string[]) {
  const file = join(scratch(), 'text');
  writeFileSync(file, lines.map((line) => `${line}\n`).join(''));
  return file;
}

export function modelOf(sentences: string[][], order: number) {
  const builder = new TextBuilder();
  for (const sentence of sentences) builder.add(sentence);
  return { ...estimateKneserNey(builder.finish(), builder.vocabulary, order), vocabulary: builder.vocabulary };
}

export const sentenceOf = (letters: string, maxLength = 6) =>
  fc.array(fc.constantFrom(...letters), { minLength: 1, maxLength });

export interface Pair {
  source: string[];
  target: string[];
  links: number[][];
}

export const alignedPair: fc.Arbitrary<Pair> = fc
  .tuple(sentenceOf('abc'), sentenceOf('wxyz'))
  .chain(([source, target]) =>
    fc
      .subarray(
        source.flatMap((_, i) => target.map((_, j) => [i, j])),
        { maxLength: Math.max(source.length, target.length) },
      )
      .map((links) => ({ source, target, links })),
  );

const asGiven = (tokens: string[]) => tokens;

export async function tableOf(pairs: Pair[], longest: number, forms = asGiven) {
  const files = {
    source: fileOf(pairs.map(({ source }) => source.join(' '))),
    target: fileOf(pairs.map(({ target }) => target.join(' '))),
    alignment: fileOf(pairs.map(({ links }) => links.map((link) => link.join('-')).join(' '))),
  };
  return extractPhrases(await readBitext(files, [forms, forms]), longest);
}

/** `a b | y x | 0-1 1-0` */
export function pairOf(text: string): Pair {
  const [source, target, links] = text.split(' | ').map((side) => side.split(' '));
  return { source, target, links: links.map((link) => link.split('-').map(Number)) };
}
