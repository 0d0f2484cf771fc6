import { rank } from '../aggregate.js';
import type { Choices } from './classifier.js';
import type { Tagset } from './tagset.js';

/** One way in which a form was analysed, and how often. */
export type Reading = [tag: number, lemma: string, count: number];

/** For a part of speech and a word's last letters, the likeliest tags. */
export type Guesses = [key: string, tags: number[]][];

const GUESSES = 24;

/** From the most particular to the most general. */
function guessKeys(form: string, pos: number): string[] {
  return [`${pos} ${form.slice(-2)}`, `${pos} ${form.slice(-1)}`, `${pos}`];
}

/** Counts word types, not tokens, since an unseen word behaves like the rare ones. */
export function learnGuesses(entries: Map<string, Reading[]>, tagset: Tagset): Guesses {
  const seen = new Map<string, [number, number][]>();
  for (const [form, readings] of entries) {
    for (const [tag] of readings) {
      for (const key of new Set(guessKeys(form, tagset.posOf[tag]))) {
        if (!seen.has(key)) seen.set(key, []);
        seen.get(key)?.push([tag, 1]);
      }
    }
  }
  return [...seen].map(([key, tags]) => [
    key,
    rank(tags)
      .slice(0, GUESSES)
      .map(([tag]) => tag),
  ]);
}

/** The readings of each form. */
type Entries = Pick<Map<string, Reading[]>, 'get' | 'has'>;

/** Entries for a file. Each form's readings are one line, parsed only if the form is met, so that loading is quick. */
export function packEntries(entries: Map<string, Reading[]>): { forms: string; readings: string } {
  const readings = [...entries.values()].map((entry) => entry.flat().join(' '));
  return { forms: [...entries.keys()].join('\n'), readings: readings.join('\n') };
}

export function unpackEntries(forms: string, readings: string): Entries {
  const lines = readings.split('\n');
  const packed = new Map<string, string>();
  forms.split('\n').forEach((form, i) => packed.set(form, lines[i]));
  const parse = (line: string): Reading[] =>
    Array.from(line.matchAll(/(\d+) (\S*) (\d+)/g), ([, tag, lemma, count]) => [Number(tag), lemma, Number(count)]);
  return {
    has: (form) => packed.has(form),
    get: (form) => (packed.has(form) ? parse(packed.get(form) as string) : undefined),
  };
}

/** What the treebank says of each form, and of forms that it does not have. */
export class Lexicon<E extends Entries = Entries> {
  private readonly guessed: Map<string, number[]>;
  private readonly guessedChoices = new Map<string, Choices>();

  constructor(
    readonly tagset: Tagset,
    readonly entries: E,
    readonly guesses: Guesses,
  ) {
    this.guessed = new Map(guesses);
  }

  /** The tags of a part of speech that a word with this ending may have. */
  guess(form: string, pos: number): Choices {
    const keys = guessKeys(form, pos).filter((key) => this.guessed.has(key));
    let choices = this.guessedChoices.get(keys[0]);
    if (!choices) {
      const lists = keys.map((key) => this.guessed.get(key) ?? []);
      // The best few of each list come first, so that a rare ending does not crowd out the usual tags.
      const tags = new Set([...lists.flatMap((list) => list.slice(0, GUESSES / 3)), ...lists.flat()]);
      this.guessedChoices.set(keys[0], (choices = this.tagset.tagChoices([...tags].slice(0, GUESSES))));
    }
    return choices;
  }
}
