import type { Analysis, Word } from '../analysis.js';

/** Takes a word as its file spells it, with '' for a factor that is missing. */
type WordSink = (word: Word) => void;

/** A way of writing annotated text. It is read line by line; a bad line throws an `InputError` with its cause. */
export interface Format {
  /** Whether this line shows that a file is in this format. */
  recognises(line: string): boolean;
  /** Whether the lines before that one are a title or the like, and not sentences. */
  hasHeader: boolean;
  startsSentence(line: string): boolean;
  /** Reads the words on a line, if any. */
  read(line: string, sink: WordSink): void;
  /** One sentence, without its last line break. Only SSF needs its number. */
  write(tokens: string[], analyses: Analysis[], number?: number): string;
}
