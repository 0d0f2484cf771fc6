import { ownCopy } from '../io/own-copy.js';

/** These ids belong to no text, so `<s>` and `<unk>` in a corpus are words like any other. */
export const [UNKNOWN, BEGIN, END] = [0, 1, 2];
export const MARKS = ['<unk>', '<s>', '</s>'];
export const FIRST_WORD = MARKS.length;

/** Numbers words in the order in which they come. */
export class Vocabulary {
  readonly words = [...MARKS];
  private readonly ids = new Map<string, number>();

  static fromBytes(bytes: Uint8Array): Vocabulary {
    const vocabulary = new Vocabulary();
    const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
    for (const word of text.split('\n').slice(0, -1)) vocabulary.ids.set(word, vocabulary.words.push(word) - 1);
    return vocabulary;
  }

  toBytes(): Uint8Array {
    return Buffer.from([...this.words.slice(FIRST_WORD), ''].join('\n'));
  }

  get size(): number {
    return this.words.length;
  }

  id(word: string): number {
    return this.ids.get(word) ?? UNKNOWN;
  }

  add(word: string): number {
    const known = this.ids.get(word);
    if (known !== undefined) return known;
    const copy = ownCopy(word);
    this.ids.set(copy, this.words.length);
    return this.words.push(copy) - 1;
  }
}
