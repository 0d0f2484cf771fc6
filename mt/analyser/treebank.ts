import { InputError } from '../errors.js';
import { inputName, lineBatches } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import { language } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';
import { NONE } from './analysis.js';
import type { Sentence, Word } from './analysis.js';
import type { Format } from './formats/format.js';
import { FORMATS } from './formats/index.js';

/** A file must show its format within this many lines, which leaves room for SSF's header. */
const MAX_HEADER_LINES = 1000;
const MAX_SENTENCE_LINES = 100_000;

/** The lines of one sentence. They are parsed on demand, so that sampling from a large file is quick. */
interface RawSentence {
  file: string;
  /** The number of the first line. */
  line: number;
  lines: string[];
  format: Format;
}

/** Cuts a file of annotated text into sentences, telling its format by its content. */
export async function* rawSentences(input: Input): AsyncGenerator<RawSentence[]> {
  const file = inputName(input);
  let format: Format | undefined;
  let [line, lines] = [1, [] as string[]];
  for await (const batch of lineBatches(input)) {
    const complete: RawSentence[] = [];
    for (const text of batch) {
      if (!format) {
        format = Object.values(FORMATS).find((candidate) => candidate.recognises(text));
        if (format?.hasHeader) [line, lines] = [line + lines.length, []];
      }
      if (format?.startsSentence(text)) {
        complete.push({ file, line, lines, format });
        [line, lines] = [line + lines.length, []];
      }
      lines.push(text);
      if (!format && lines.length > MAX_HEADER_LINES) throw unknownFormat(file);
      if (lines.length > MAX_SENTENCE_LINES) {
        throw InputError.at(file, line, `this sentence does not end within ${MAX_SENTENCE_LINES} lines`);
      }
    }
    yield complete;
  }
  if (!format) throw unknownFormat(file);
  yield [{ file, line, lines, format }];
}

function unknownFormat(file: string): InputError {
  return new InputError(`${file}: found no annotated sentence; expected CoNLL-U, CoNLL, SSF or word|lemma|pos|morph`);
}

/** The words of a sentence, normalised; there may be none. A treebank may lack lemmas; outside annotation may not. */
export function parse(raw: RawSentence, lang: LanguageCode, lemmas: 'required' | 'optional' = 'optional'): Sentence {
  const { normalize } = language(lang);
  const value = (text: string): string => text.trim().replace(/\s+/g, NONE);
  const words: Word[] = [];
  const add = ({ form, lemma, pos, morph }: Word): void => {
    const missing = Object.entries({
      word: form,
      lemma: lemmas === 'required' ? lemma : NONE,
      'part of speech': pos,
      morphology: morph,
    }).find(([, text]) => text.trim() === '');
    if (missing) throw new InputError(`token "${form}" has no ${missing[0]}`);
    const normal = normalize(form).replace(/\s/g, '');
    if (normal === '') return;
    words.push({ form: normal, lemma: value(normalize(lemma)) || NONE, pos: value(pos), morph: value(morph) });
  };
  raw.lines.forEach((text, i) => {
    try {
      raw.format.read(text, add);
    } catch (error) {
      throw error instanceof InputError ? InputError.at(raw.file, raw.line + i, error.message) : error;
    }
  });
  return words;
}

/** The sentences of a treebank or of other annotated text, a batch at a time. */
export async function* sentenceBatches(
  input: Input,
  lang: LanguageCode,
  lemmas?: 'required' | 'optional',
): AsyncGenerator<Sentence[]> {
  for await (const batch of rawSentences(input)) {
    yield batch.map((raw) => parse(raw, lang, lemmas)).filter((words) => words.length > 0);
  }
}
