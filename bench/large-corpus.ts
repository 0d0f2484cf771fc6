// A corpus of any size for timing: real sentences, each with two words replaced by coined ones.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fingerprint, FingerprintSet } from '../mt/corpus/fingerprint.js';
import { BATCH_SIZE } from '../mt/corpus/pair.js';
import { LineWriter, readLines } from '../mt/io/lines.js';
import { Random } from '../mt/random.js';
import { dataPath } from './support.js';

const SIDES = ['hi', 'en'];
const PLAIN_WORD = [/^[\u0900-\u0963]{4,}$/, /^[a-z]{4,}$/];

/** The IIT Bombay corpus has about this many words a side in a pair. */
const MEAN_WORDS = 12.5;
const COINED_PER_PAIR = 2;

export interface LargeCorpus {
  pairs: number;
  /** The folders of real data that it is made from, and their part. */
  corpora?: string[];
  part?: string;
  meanWords?: number;
  seed?: number;
}

/** Writes train.hi and train.en, the same for the same size and seed; a smaller corpus is the start of a larger one. */
export async function writeLargeCorpus(
  folder: string,
  { pairs, corpora = ['news', 'verses'], part = 'train', meanWords = MEAN_WORDS, seed = 1 }: LargeCorpus,
): Promise<void> {
  const templates = await realPairs(corpora, part);
  const length = ([hi, en]: string[][]): number => (hi.length + en.length) / 2;
  const short = templates.filter((pair) => length(pair) <= meanWords);
  const long = templates.filter((pair) => length(pair) > meanWords);
  const lexicons = PLAIN_WORD.map((plain, side) =>
    [...new Set(templates.flatMap((pair) => pair[side]))].filter((word) => plain.test(word)),
  );
  const random = new Random(seed);
  const seen = new FingerprintSet();
  let surplus = 0;

  function nextPair(): string[] {
    for (;;) {
      const pair = random.pick(surplus > 0 ? short : long).map((words) => [...words]);
      for (let i = 0; i < COINED_PER_PAIR; i++) {
        const [rank, place] = [zipfRank(random), random.next()];
        pair.forEach((words, side) => (words[Math.floor(place * words.length)] = coin(lexicons[side], rank)));
      }
      const texts = pair.map((words) => words.join(' '));
      if (!seen.add(fingerprint(texts))) continue;
      surplus += length(pair) - meanWords;
      return texts;
    }
  }

  await mkdir(folder, { recursive: true });
  const writers = await Promise.all(SIDES.map((side) => LineWriter.open(join(folder, `train.${side}`))));
  for (let done = 0; done < pairs; done += BATCH_SIZE) {
    const batch = Array.from({ length: Math.min(BATCH_SIZE, pairs - done) }, nextPair);
    await Promise.all(writers.map((writer, side) => writer.write(batch.map((texts) => texts[side]))));
  }
  await Promise.all(writers.map((writer) => writer.close()));
}

/** The words of each side of the real pairs, but for the very short and the very long. */
async function realPairs(corpora: string[], part: string): Promise<string[][][]> {
  const [hi, en] = await Promise.all(
    SIDES.map(async (side) =>
      (await Promise.all(corpora.map((name) => readLines(dataPath(`${name}/${part}.${side}`))))).flat(),
    ),
  );
  return hi
    .map((line, i) => [line, en[i]].map((text) => text.trim().split(/\s+/)))
    .filter((pair) => pair.every((words) => words.length >= 4 && words.length <= 60));
}

/** A rank with an endless power-law tail, so that n draws hold about n^(2/3) different ones (Heaps' law). */
function zipfRank(random: Random): number {
  return Math.floor(1000 * ((1 - random.next()) ** -2 - 1));
}

/** The head of one real word on the tail of another, so that subwords are shared as they are in real text. */
function coin(lexicon: string[], rank: number): string {
  const random = new Random(rank % 2 ** 31);
  const [head, tail] = [random.pick(lexicon), random.pick(lexicon)];
  return head.slice(0, Math.ceil(head.length * 0.6)) + tail.slice(tail.length >> 1);
}
