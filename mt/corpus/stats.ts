import { lineBatches } from '../io/lines.js';
import { ownCopy } from '../io/own-copy.js';
import type { Progress } from '../progress.js';
import { language } from '../text/languages.js';
import { splitTokens } from '../text/split.js';
import { corpusSize, sourceFile, targetFile } from './folder.js';
import type { Languages } from './pair.js';

export const HISTOGRAM_END = 200;

interface SideStats {
  tokens: number;
  vocabulary: number;
  meanLength: number;
  /** The standard deviation of the segments' lengths. */
  lengthDeviation: number;
  /** How many segments have each length in tokens, from 0. Those beyond the histogram's end count in its last place. */
  histogram: number[];
  /** For a test set, the share of its tokens, from 0 to 1, that training never saw. */
  unknownRate?: number;
}

interface SetStats {
  pairs: number;
  source: SideStats;
  target: SideStats;
}

export interface CorpusStats {
  train: SetStats;
  test: Record<string, SetStats>;
}

/** Describes a tokenised training corpus, and raw test sets against it. */
export async function corpusStats(
  trainFolder: string,
  testFolders: Record<string, string>,
  languages: Languages,
  progress?: Progress,
): Promise<CorpusStats> {
  const sets = Object.entries(testFolders);
  const { pairs } = corpusSize(trainFolder);

  async function describe(side: 'source' | 'target', report: Progress): Promise<SideStats[]> {
    const file = side === 'source' ? sourceFile : targetFile;
    const vocabulary = new Set<string>();
    const stats = [await measure(file(trainFolder), splitTokens, vocabulary, report)];
    for (const [, folder] of sets) {
      let unknown = 0;
      const tokenize = (line: string): string[] => {
        const words = language(languages[side]).tokenize(line);
        unknown += words.filter((word) => !vocabulary.has(word)).length;
        return words;
      };
      const test = await measure(file(folder), tokenize, new Set());
      stats.push({ ...test, unknownRate: unknown / (test.tokens || 1) });
    }
    return stats;
  }

  const source = await describe('source', (done) => progress?.(done >> 1, pairs));
  const target = await describe('target', (done) => progress?.((pairs + done) >> 1, pairs));
  const set = (folder: string, i: number): SetStats => ({
    pairs: corpusSize(folder).pairs,
    source: source[i],
    target: target[i],
  });
  return {
    train: set(trainFolder, 0),
    test: Object.fromEntries(sets.map(([name, folder], i) => [name, set(folder, i + 1)])),
  };
}

/** Measures one file, and gathers its words in `vocabulary`. */
async function measure(
  path: string,
  tokenize: (line: string) => string[],
  vocabulary: Set<string>,
  progress?: Progress,
): Promise<SideStats> {
  let [segments, tokens, squares] = [0, 0, 0];
  const counts: number[] = [];
  for await (const lines of lineBatches(path)) {
    for (const line of lines) {
      const words = tokenize(line);
      for (const word of words) if (!vocabulary.has(word)) vocabulary.add(ownCopy(word));
      tokens += words.length;
      squares += words.length ** 2;
      const place = Math.min(words.length, HISTOGRAM_END);
      counts[place] = (counts[place] ?? 0) + 1;
    }
    segments += lines.length;
    progress?.(segments);
  }
  const meanLength = tokens / (segments || 1);
  const lengthDeviation = Math.sqrt(Math.max(squares / (segments || 1) - meanLength ** 2, 0));
  const histogram = Array.from(counts, (count = 0) => count);
  return { tokens, vocabulary: vocabulary.size, meanLength, lengthDeviation, histogram };
}
