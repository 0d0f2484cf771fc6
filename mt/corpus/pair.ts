import type { LanguageCode } from '../text/languages.js';

export interface Languages {
  source: LanguageCode;
  target: LanguageCode;
}

/** One segment in each language, and where it came from. */
export interface Pair {
  /** The source, the target, and any further references. Monolingual text has only the first. */
  texts: string[];
  file: string;
  line: number;
}

/** Pairs travel in batches, since an `await` for each one would cost more than the work on it. */
export type PairBatches = AsyncIterable<Pair[]>;

export const BATCH_SIZE = 2000;

export const isBlank = (text: string): boolean => !/[^\s\p{Cf}]/u.test(text);

/** One line of plain TSV, in which a tab inside a cell can only become a space. */
export const tsvRow = (cells: string[]): string => cells.map((cell) => cell.replaceAll('\t', ' ')).join('\t');
