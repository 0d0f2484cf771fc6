import type { Analysis } from './analysis.js';
import type { Choices } from './classifier.js';
import { hashText, mix } from './features.js';
import { rank } from './lexicon.js';
import type { Lexicon, Reading } from './lexicon.js';

/** A word seen this often is taken to have shown all its parts of speech; likewise its tags within one of them. */
const CLOSED_POS = Number(process.env.CP ?? 100);
const CLOSED_TAGS = Number(process.env.CT ?? 30);

/** `Delhi` is `Xx`, `10:30` is `9:9` and `भारत` is `o`. */
function shapeOf(form: string): string {
  const kinds = form.replace(/(\p{Lu})|(\p{Ll})|([\p{L}\p{M}])|\p{N}/gu, (_, upper, lower, other) =>
    upper ? 'X' : lower ? 'x' : other ? 'o' : '9',
  );
  return kinds.replace(/(.)\1+/g, '$1');
}

/** Everything about a form that does not depend on its context, worked out once. The numbers are hashes. */
export class WordType {
  /** The form in lower case, or 0 if it was never seen. */
  readonly word: number;
  readonly shape: number;
  readonly size: number;
  /** By length, from 1. */
  readonly suffixes: number[];
  readonly prefixes: number[];
  /** Its usual parts of speech, and its usual tags. */
  readonly posClass: number;
  readonly tagClass: number;
  readonly topPos: number;
  readonly secondPos: number;
  readonly topTag: number;
  /** The order of magnitude of its count. */
  readonly frequency: number;
  readonly posChoices: Choices;
  /** Its own readings, then those of its lower-case form. */
  readonly readings: Reading[];
  /** The analyser's cache, by tag. */
  readonly analyses: Analysis[] = [];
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

    this.word = this.readings.length > 0 ? hashText(lower) : 0;
    this.shape = hashText(shapeOf(form));
    this.size = Math.min(form.length, 10);
    this.suffixes = [1, 2, 3, 4, 5].map((length) => hashText(lower.slice(-length)));
    this.prefixes = [1, 2, 3, 4].map((length) => hashText(lower.slice(0, length)));
    this.posClass = usual(poses, own.length > 0 ? 1 : 2);
    this.tagClass = usual(this.tags, 1);
    this.topPos = poses[0]?.[0] ?? -1;
    this.secondPos = poses[1]?.[0] ?? -1;
    this.topTag = this.tags[0]?.[0] ?? -1;
    this.frequency = (33 - Math.clz32(count)) >> 1;
    const seenPoses = (): number[] => [...new Set(this.tags.map(([tag]) => tagset.posOf[tag]))];
    this.posChoices = count >= CLOSED_POS ? tagset.posChoices(seenPoses()) : tagset.everyPos;
  }

  /** The tags that it may have, given its part of speech. */
  tagChoices(pos: number): Choices {
    return (this.choices[pos] ??= this.findTagChoices(pos));
  }

  private findTagChoices(pos: number): Choices {
    const { tagset } = this.lexicon;
    const seen = this.tags.filter(([tag]) => tagset.posOf[tag] === pos);
    const tags = seen.map(([tag]) => tag);
    if (seen.reduce((sum, [, count]) => sum + count, 0) >= CLOSED_TAGS) return tagset.tagChoices(tags);
    const guessed = this.lexicon.guess(this.form, pos);
    const further = tags.filter((tag) => !guessed.labels.includes(tag));
    return further.length > 0 ? tagset.tagChoices([...guessed.labels, ...further]) : guessed;
  }
}

/** Hashes the set of labels that have at least a tenth of the first one's count. */
function usual(ranked: [label: number, count: number][], seed: number): number {
  const labels = ranked.filter(([, count]) => count * 10 >= ranked[0][1]).map(([label]) => label);
  return labels.sort((a, b) => a - b).reduce((hash, label) => mix(hash, label + 7), seed);
}
