import { readColumns } from '../analyser/columns.js';
import { readInStep } from '../corpus/aligned.js';
import { InputError } from '../errors.js';
import { ownCopy } from '../io/own-copy.js';
import { Random } from '../random.js';
import { parseLinks } from '../text/pharaoh.js';
import { splitTokens } from '../text/split.js';
import type { Tagged } from './features.js';
import { targetPositions } from './reference.js';
import type { Positions } from './reference.js';

/** Line for line: tokenised text, its links in Pharaoh format, and the annotate stage's columns. */
export interface TrainingFiles {
  source: string;
  alignment: string;
  annotation?: string;
}

export interface AlignedSentence extends Tagged {
  positions: Positions;
}

/** The sentences that have links or, if there are more than `size`, an even sample of them; shuffled. */
export async function sampleAligned(files: TrainingFiles, size: number): Promise<AlignedSentence[]> {
  const random = new Random(1);
  const reservoir: { number: number; lines: string[] }[] = [];
  let [number, seen] = [0, 0];
  for await (const batches of readInStep(files.source, files.alignment, files.annotation)) {
    for (const [i, links] of batches[1].entries()) {
      number++;
      if (links.trim() === '') continue;
      const slot = ++seen <= size ? seen - 1 : random.below(seen);
      if (slot < size) reservoir[slot] = { number, lines: batches.map((lines) => ownCopy(lines[i])) };
    }
  }
  return random.shuffle(reservoir.map(({ number, lines }) => parse(files, number, lines)));
}

function parse(files: TrainingFiles, number: number, [text, alignment, annotation]: string[]): AlignedSentence {
  const tokens = splitTokens(text);
  const links = parseLinks(alignment);
  if (!links.every(([source, target]) => source >= 0 && source < tokens.length && target >= 0)) {
    throw InputError.at(files.alignment, number, `these are not links from a sentence of ${tokens.length} tokens`);
  }
  const positions = targetPositions(tokens.length, links);
  if (files.annotation === undefined) return { tokens, positions };
  const tags = readColumns(annotation).map(({ pos }) => pos);
  if (tags.length !== tokens.length) {
    throw InputError.at(files.annotation, number, `${tags.length} parts of speech for ${tokens.length} tokens`);
  }
  return { tokens, tags, positions };
}
