import { rank } from '../aggregate.js';
import { hashText, mix } from '../hash.js';
import type { Analysis } from './analysis.js';
import { Choices } from './classifier.js';
import type { Lexicon, Reading } from './lexicon.js';

/** A word seen this often is taken to have shown all its parts of speech; likewise its tags within one of them. */
const CLOSED_POS = 100;
const CLOSED_TAGS = 30;
/** In such a word, a label with less than this share of the likeliest one's count is taken for a slip. */
const NOISE = 0.002;
const MAX_TRIGRAMS = 8;

/** `Delhi` is `Xx`, `10:30` is `9:9` and `भारत` is `o`. */
function shapeOf(form: string): string {
  if (/^[\p{Lo}\p{M}]+$/u.test(form)) return 'o';
  return form.replace(/(\p{Lu}+)|(\p{Ll}+)|([\p{Lo}\p{M}]+)|\p{N}+/gu, (_, upper, lower, caseless) =>
    upper ? 'X' : lower ? 'x' : caseless ? 'o' : '9',
  );
}

/** Everything about a form that does not depend on its context, worked out once. The numbers are hashes. */
export class WordType {
  /** The form in lower case. */
  readonly word: number;
  readonly shape: number;
  readonly size: number;
  /** By length, from 1. */
  readonly suffixes: number[];
  readonly prefixes: number[];
  readonly trigrams: number[];
  /** Its usual parts of speech, and its usual tags. */
  readonly posClass: number;
  readonly tagClass: number;
  readonly topPos: number;
  readonly secondPos: number;
  readonly topTag: number;
  /** The order of magnitude of its count. */
  readonly frequency: number;
  /** The parts of speech that it may have. */
  readonly posChoices: Choices;
  /** Its own readings, then those of its lower-case form. */
  readonly readings: Reading[];
  /** The analyser's cache: a short list, since a word has few of the tags. */
  readonly analyses: { tag: number; analysis: Analysis }[] = [];
  private readonly tags: [tag: number, count: number][];
  private readonly choices: (Choices | undefined)[] = [];

  constructor(
    readonly form: string,
    private readonly lexicon: Lexicon,
  ) {
    const { tagset, entries } = lexicon;
    const lower = form.toLowerCase();
    const own = entries.get(form)?.filter(([, , count]) => count > 0) ?? [];
    const borrowed = lower === form ? [] : (entries.get(lower)?.filter(([, , count]) => count > 0) ?? []);
    this.readings = [...own, ...borrowed];
    this.tags = rank(this.readings.map(([tag, , count]) => [tag, count]));
    const poses = rank((own.length > 0 ? own : borrowed).map(([tag, , count]) => [tagset.posOf[tag], count]));
    const count = own.reduce((sum, reading) => sum + reading[2], 0);

    this.word = hashText(lower);
    this.shape = hashText(shapeOf(form));
    this.size = Math.min(form.length, 10);
    this.suffixes = [1, 2, 3, 4, 5].map((length) => hashText(lower, Math.max(0, lower.length - length)));
    this.prefixes = [1, 2, 3, 4].map((length) => hashText(lower, 0, Math.min(length, lower.length)));
    this.trigrams = [];
    for (let i = 1; i + 3 <= lower.length && i <= MAX_TRIGRAMS; i++) this.trigrams.push(hashText(lower, i, i + 3));
    this.posClass = usual(poses, own.length > 0 ? 1 : 2);
    this.tagClass = usual(this.tags, 1);
    this.topPos = poses[0]?.[0] ?? -1;
    this.secondPos = poses[1]?.[0] ?? -1;
    this.topTag = this.tags[0]?.[0] ?? -1;
    this.frequency = (33 - Math.clz32(count)) >> 1;
    this.posChoices = count >= CLOSED_POS ? new Choices(plausible(poses, NOISE)) : tagset.everyPos;
  }

  /** The tags that it may have, given its part of speech. */
  tagChoices(pos: number): Choices {
    return (this.choices[pos] ??= this.findTagChoices(pos));
  }

  private findTagChoices(pos: number): Choices {
    const { tagset } = this.lexicon;
    const seen = this.tags.filter(([tag]) => tagset.posOf[tag] === pos);
    if (seen.reduce((sum, [, count]) => sum + count, 0) >= CLOSED_TAGS)
      return tagset.tagChoices(plausible(seen, NOISE));
    const guessed = this.lexicon.guess(this.form, pos);
    const further = seen.map(([tag]) => tag).filter((tag) => !guessed.labels.includes(tag));
    return further.length > 0 ? tagset.tagChoices([...guessed.labels, ...further]) : guessed;
  }
}

/** The labels that have at least this share of the first one's count. */
function plausible(ranked: [label: number, count: number][], share: number): number[] {
  return ranked.filter(([, count]) => count >= share * ranked[0][1]).map(([label]) => label);
}

/** Hashes the set of a word's usual labels. */
function usual(ranked: [label: number, count: number][], seed: number): number {
  return plausible(ranked, 0.1)
    .sort((a, b) => a - b)
    .reduce((hash, label) => mix(hash, label + 7), seed);
}
