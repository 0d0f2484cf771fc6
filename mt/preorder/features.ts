import { rank } from '../aggregate.js';
import type { FeatureIds } from './network/network.js';
import { learnClasses } from './word-classes.js';

/** A sentence's tokens and, if the model uses them, their parts of speech. */
export interface Tagged {
  tokens: string[];
  tags?: string[];
}

const CLASSES = 64;
/** A word must be this common to get a class, and a feature to get an embedding. */
const MIN_CLASS_COUNT = 2;
const MIN_FEATURE_COUNT = 5;
const MAX_WORDS = 50_000;
const MAX_FEATURES = 40_000;
/** A longer token is known by its ending. */
const MAX_CHARACTERS = 40;

const formOf = (token: string): string => token.slice(-MAX_CHARACTERS).toLowerCase();

function shapeOf(token: string): string {
  if (/^\p{Lu}/u.test(token)) return 'capital';
  return /^\p{L}/u.test(token) ? 'letter' : /^\p{N}/u.test(token) ? 'number' : 'mark';
}

/** The commonest keys, commonest first. */
function commonest(counts: Map<string, number>, minCount: number, limit: number): string[] {
  return rank([...counts].filter(([, count]) => count >= minCount))
    .slice(0, limit)
    .map(([key]) => key);
}

function add(counts: Map<string, number>, key: string, count = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** What the network is told of each token: its form, endings, shape, learned class and part of speech. */
export class Features {
  private readonly ids: Map<string, number>;
  private readonly classOf: Map<string, number>;

  /** `classes` lists the words of each class. */
  constructor(
    readonly names: string[],
    readonly classes: string[][],
  ) {
    this.ids = new Map(names.map((name, id) => [name, id]));
    this.classOf = new Map(classes.flatMap((words, id) => words.map((word) => [word, id] as const)));
  }

  static learn(sentences: Tagged[]): Features {
    const tokenCounts = new Map<string, number>();
    const formCounts = new Map<string, number>();
    const featureCounts = new Map<string, number>();
    for (const { tokens, tags = [] } of sentences) {
      for (const token of tokens) add(tokenCounts, token);
      for (const tag of tags) add(featureCounts, `tag ${tag}`);
    }
    for (const [token, count] of tokenCounts) add(formCounts, formOf(token), count);
    const words = commonest(formCounts, MIN_CLASS_COUNT, MAX_WORDS);
    const wordIds = new Map(words.map((word, id) => [word, id]));
    // All the rarer words are one more word.
    const text = sentences.map(({ tokens }) => tokens.map((token) => wordIds.get(formOf(token)) ?? words.length));
    const classOf = learnClasses(text, words.length + 1, CLASSES);
    const classes = Array.from({ length: CLASSES }, (_, id) => words.filter((_, word) => classOf[word] === id));
    const describer = new Features([], classes);
    for (const [token, count] of tokenCounts)
      for (const name of describer.describe(token)) add(featureCounts, name, count);
    return new Features(commonest(featureCounts, MIN_FEATURE_COUNT, MAX_FEATURES), classes);
  }

  encode({ tokens, tags }: Tagged): FeatureIds {
    const ids: number[] = [];
    for (const [i, token] of tokens.entries()) {
      for (const name of this.describe(token)) ids.push(this.ids.get(name) ?? -1);
      if (tags) ids.push(this.ids.get(`tag ${tags[i]}`) ?? -1);
    }
    return Int32Array.from(ids);
  }

  private describe(token: string): string[] {
    const form = formOf(token);
    return [
      `word ${form}`,
      `class ${this.classOf.get(form) ?? 'none'}`,
      `shape ${shapeOf(token)}`,
      `end1 ${form.slice(-1)}`,
      `end2 ${form.slice(-2)}`,
      `end3 ${form.slice(-3)}`,
    ];
  }
}
