import { ownCopy } from '../../io/own-copy.js';
import { tally } from '../../model/words.js';
import type { Segmenter } from '../../subword/segmenter.js';
import { UNKNOWN, Vocabulary } from './vocabulary.js';

/** Marks a word's last piece. No token holds white space, so unlike `@@` this cannot be mistaken for text. */
const WORD_END = ' ';

/** The frequent words come early, so the cache keeps the first that it meets. */
const CACHED_WORDS = 200_000;

function marked(pieces: readonly string[]): string[] {
  return pieces.map((piece, i) => (i === pieces.length - 1 ? piece + WORD_END : piece));
}

/** One language's words as token ids: whole, or in the pieces that a segmenter gives. */
export class Lexicon {
  private readonly cache = new Map<string, readonly number[]>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly segmenter?: Segmenter,
  ) {}

  static learn(forms: Map<string, number>, wordLimit: number, segmenter?: Segmenter): Lexicon {
    const counts = new Map<string, number>();
    for (const [form, count] of forms) {
      for (const piece of marked(segmenter?.segment(form) ?? [form])) tally(counts, piece, count);
    }
    // Words seen once are left out, so that the model learns what to do with an unknown word.
    if (!segmenter) return new Lexicon(Vocabulary.fromCounts(counts, { limit: wordLimit, minCount: 2 }));
    const characters = new Set<string>();
    for (const piece of counts.keys()) for (const character of piece.trimEnd()) characters.add(character);
    for (const character of characters) for (const piece of [character, character + WORD_END]) tally(counts, piece, 0);
    return new Lexicon(Vocabulary.fromCounts(counts), segmenter);
  }

  /** `skip` drops merges, for BPE dropout. */
  encode(form: string, skip?: () => boolean): readonly number[] {
    if (skip) return this.lookUp(form, skip);
    let ids = this.cache.get(form);
    if (!ids) {
      ids = this.lookUp(form);
      if (this.cache.size < CACHED_WORDS) this.cache.set(ownCopy(form), ids.slice());
    }
    return ids;
  }

  /** A piece that training never saw is spelt out, so only an unseen character is unknown to a subword system. */
  private lookUp(form: string, skip?: () => boolean): number[] {
    if (!this.segmenter) return [this.vocabulary.id(form + WORD_END)];
    const ids: number[] = [];
    for (const piece of marked(this.segmenter.segment(form, skip))) {
      const id = this.vocabulary.id(piece);
      if (id !== UNKNOWN) ids.push(id);
      else for (const character of piece.match(/\S ?/gu) ?? []) ids.push(this.vocabulary.id(character));
    }
    return ids;
  }

  /** The words that `ids` spell, each with the index of its first id. An unknown word has no form. */
  decode(ids: number[]): { form?: string; start: number }[] {
    const words: { form?: string; start: number }[] = [];
    let form = '';
    let start = 0;
    ids.forEach((id, i) => {
      form += id === UNKNOWN ? WORD_END : this.vocabulary.entry(id);
      if (!form.endsWith(WORD_END) && i < ids.length - 1) return;
      words.push({ form: form.trimEnd() || undefined, start });
      [form, start] = ['', i + 1];
    });
    return words;
  }
}
