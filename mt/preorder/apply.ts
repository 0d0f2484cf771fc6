import { Readable } from 'node:stream';
import { readColumns } from '../analyser/columns.js';
import { readInStep } from '../corpus/aligned.js';
import { mapLines } from '../io/parallel.js';
import type { Progress } from '../progress.js';
import { splitTokens } from '../text/split.js';
import { Preorderer } from './preorderer.js';

/** Writes each line's order, as the index of the token at each new position. Progress is in bytes. */
export function preorderFile(
  { source, annotation }: { source: string; annotation?: string },
  preordererPath: string,
  output: string,
  progress?: Progress,
): Promise<void> {
  const input =
    annotation === undefined ? source : { name: annotation, stream: Readable.from(withTags(source, annotation)) };
  return mapLines(input, output, { module: 'mt/preorder/apply', options: preordererPath }, progress);
}

async function* withTags(source: string, annotation: string): AsyncGenerator<Buffer> {
  for await (const [texts, annotations] of readInStep(source, annotation)) {
    yield Buffer.from(texts.map((text, i) => `${text}\t${annotations[i]}\n`).join(''));
  }
}

/** The job that `mapLines` runs on each thread. A line is its tokens and, after a tab, any annotation. */
export async function createMapper(preordererPath: string): Promise<(line: string) => string> {
  const preorderer = await Preorderer.load(preordererPath);
  return (line) => {
    const tab = line.indexOf('\t');
    const tags = tab < 0 ? undefined : readColumns(line.slice(tab + 1)).map(({ pos }) => pos);
    return preorderer.order(splitTokens(tab < 0 ? line : line.slice(0, tab)), tags).join(' ');
  };
}
