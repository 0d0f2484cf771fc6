import { END_OF_WORD } from './codes.js';

/** Numbers the symbols of BPE: single characters, and what merges make of them. */
export class Symbols {
  readonly texts: string[] = [];
  private readonly ids = new Map<string, number>();
  /** One more than the id, by twice the code point, plus one at the end of a word. */
  private readonly characters = new Int32Array(2 * 0x110000);

  /** A new symbol, which `idOf` does not know. */
  add(text: string): number {
    return this.texts.push(text) - 1;
  }

  idOf(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) this.ids.set(text, (id = this.add(text)));
    return id;
  }

  ofCharacter(code: number, endsWord: boolean): number {
    const key = 2 * code + (endsWord ? 1 : 0);
    this.characters[key] ||= 1 + this.idOf(String.fromCodePoint(code) + (endsWord ? END_OF_WORD : ''));
    return this.characters[key] - 1;
  }
}
