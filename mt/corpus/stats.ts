import { lineBatches } from '../io/lines.js';
import type { Progress } from '../progress.js';
import { language } from '../text/languages.js';
import { corpusSize, sourceFile, targetFile } from './folder.js';
import type { Languages } from './pair.js';

export interface SideStats {
  tokens: number;
  vocabulary: number;
  meanLength: number;
  /** The standard deviation of the segments' lengths. */
  lengthDeviation: number;
  /** For a test set, the share of its tokens, from 0 to 1, that training never saw. */
  unknownRate?: number;
}

export interface SetStats {
  pairs: number;
  source: SideStats;
  target: SideStats;
}

export interface CorpusStats {
  train: SetStats;
  test: Record<string, SetStats>;
}

type Counts = Map<string, number>;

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
    const train = await measure(file(trainFolder), (line) => (line === '' ? [] : line.split(' ')), report);
    const stats = [train.stats];
    for (const [, folder] of sets) {
      const test = await measure(file(folder), (line) => language(languages[side]).tokenize(line));
      let unknown = 0;
      for (const [word, count] of test.counts) if (!train.counts.has(word)) unknown += count;
      stats.push({ ...test.stats, unknownRate: unknown / (test.stats.tokens || 1) });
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

async function measure(
  path: string,
  tokenize: (line: string) => string[],
  progress?: Progress,
): Promise<{ stats: SideStats; counts: Counts }> {
  const counts: Counts = new Map();
  let [segments, tokens, squares] = [0, 0, 0];
  for await (const lines of lineBatches(path)) {
    for (const line of lines) {
      const words = tokenize(line);
      for (const word of words) {
        const count = counts.get(word);
        // A new key is copied, or it would keep the whole batch that it was cut from in memory.
        counts.set(count ? word : Buffer.from(word).toString(), (count ?? 0) + 1);
      }
      tokens += words.length;
      squares += words.length ** 2;
    }
    segments += lines.length;
    progress?.(segments);
  }
  const meanLength = tokens / (segments || 1);
  const lengthDeviation = Math.sqrt(Math.max(squares / (segments || 1) - meanLength ** 2, 0));
  return { stats: { tokens, vocabulary: counts.size, meanLength, lengthDeviation }, counts };
}
