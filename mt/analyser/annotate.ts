import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { lineBatches } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import { mapLines } from '../io/parallel.js';
import type { Progress } from '../progress.js';
import { Analyser } from './analyser.js';
import type { Analysis } from './analysis.js';
import { lineAnnotator } from './annotate-line.js';
import type { LineOptions } from './annotate-line.js';

interface AnnotateOptions extends LineOptions {
  /** Text annotated elsewhere, which is preferred to the analyser for each sentence that it holds. */
  annotated?: Input[];
}

/** How many lines took their factors from each source. Blank lines are in neither count. */
interface Coverage {
  outside: number;
  analyser: number;
}

/** The pipeline's stage: from tokenised lines to three columns of factors. */
export function annotateFile(
  tokensPath: string,
  outputPath: string,
  options: Pick<AnnotateOptions, 'analyser' | 'annotated'>,
  progress?: Progress,
): Promise<Coverage | undefined> {
  return annotateText(tokensPath, outputPath, { ...options, format: 'columns', text: 'normalised' }, progress);
}

/** Annotates each line. Returns the coverage if there is outside annotation. Progress is in bytes. */
export async function annotateText(
  input: Input,
  output: string | Writable,
  { annotated = [], ...options }: AnnotateOptions,
  progress?: Progress,
): Promise<Coverage | undefined> {
  if (annotated.length === 0 && options.format !== 'ssf') {
    await mapLines(input, output, { module: 'mt/analyser/annotate-line', options }, progress);
    return undefined;
  }
  // One thread does the rest: outside annotation is too large to copy, and SSF numbers its sentences.
  const analyser = await Analyser.load(options.analyser);
  const { OutsideAnnotation } = await import('./outside.js');
  const outside = await OutsideAnnotation.read(annotated, analyser.lang);
  const coverage = { outside: 0, analyser: 0 };
  const analyse = (tokens: string[]): Analysis[] => {
    const found = outside.find(tokens);
    if (tokens.length > 0) coverage[found ? 'outside' : 'analyser']++;
    return found ?? analyser.analyse(tokens);
  };
  const annotate = lineAnnotator({ lang: analyser.lang, analyse }, options);
  async function* blocks(): AsyncGenerator<string> {
    let number = 0;
    for await (const lines of lineBatches(input, progress))
      yield lines.map((line) => annotate(line, ++number) + '\n').join('');
  }
  const toFile = typeof output === 'string';
  await pipeline(blocks, toFile ? createWriteStream(output) : output, { end: toFile });
  return annotated.length > 0 ? coverage : undefined;
}
