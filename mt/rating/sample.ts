import { InputError } from '../errors.js';
import { Random } from '../random.js';

/** Line for line with the test set's source. */
interface Candidate {
  name: string;
  /** Whether this is the test set's own translation. A system may be called "reference" too. */
  reference: boolean;
  lines: string[];
}

/** What a rater gives one score: a translation of one sentence, with every system that wrote it. */
interface Item {
  /** Indexes into the sample's lists. */
  sentence: number;
  systems: number[];
  text: string;
}

export interface Sample {
  set: string;
  seed: number;
  systems: Omit<Candidate, 'lines'>[];
  /** `line` is in the test set, from 1. */
  sentences: { line: number; source: string }[];
  items: Item[];
}

export interface SampleOptions {
  set: string;
  sentences: number;
  seed: number;
}

/** Texts that look the same on a page are the same. */
export const asShown = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** Draws distinct sentences, leaving out those with a blank source or reference. A smaller set is taken whole. */
export function drawSample(sources: string[], candidates: Candidate[], options: SampleOptions): Sample {
  const { set, seed } = options;
  const firstLines = new Map<string, number>();
  sources.map(asShown).forEach((source, i) => {
    const blank = source === '' || candidates.some(({ reference, lines }) => reference && asShown(lines[i]) === '');
    if (!blank && !firstLines.has(source)) firstLines.set(source, i);
  });
  if (firstLines.size === 0) throw new InputError(`test set ${set} has no sentence with a reference`);
  const drawn = new Random(seed).shuffle([...firstLines]).slice(0, options.sentences);

  const items = drawn.flatMap(([, i], sentence) => {
    const texts = candidates.map(({ lines }) => asShown(lines[i]));
    // Sorted, so that an item's place says nothing of who wrote it.
    return [...new Set(texts)].sort().map((text) => ({
      sentence,
      systems: texts.flatMap((other, system) => (other === text ? system : [])),
      text,
    }));
  });
  const systems = candidates.map(({ name, reference }) => ({ name, reference }));
  return { set, seed, systems, sentences: drawn.map(([source, i]) => ({ line: i + 1, source })), items };
}
