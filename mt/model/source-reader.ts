import { join } from 'node:path';
import { Analyser } from '../analyser/analyser.js';
import type { Preferences } from '../preorder/preferences.js';
import { Preorderer } from '../preorder/preorderer.js';
import { language } from '../text/languages.js';
import type { TextSettings } from '../text/settings.js';
import { toWords } from './words.js';
import { FILES } from './files.js';
import type { Word } from './words.js';

export interface Reading {
  text: TextSettings;
  /** Whether the model itself reads the analysis. A preorderer may need it either way. */
  analysed?: boolean;
  preorder?: boolean;
}

export interface SourceLine {
  words: Word[];
  /** How sure the preorderer is of their order. */
  preferences?: Preferences;
}

/** What either engine does to a raw line before it translates: tokenise, analyse, preorder, simplify. */
export class SourceReader {
  private constructor(
    private readonly text: TextSettings,
    private readonly analyser?: Analyser,
    private readonly preorderer?: Preorderer,
  ) {}

  static async load(folder: string, { text, analysed, preorder }: Reading): Promise<SourceReader> {
    const preorderer = preorder ? await Preorderer.load(join(folder, FILES.preorderer)) : undefined;
    const analyser = analysed || preorderer?.usesTags ? await Analyser.load(join(folder, FILES.analyser)) : undefined;
    return new SourceReader(text, analyser, preorderer);
  }

  read(line: string): SourceLine {
    const tokens = language(this.text.source).tokenize(line);
    const analyses = this.analyser?.analyse(tokens);
    const tags = analyses?.map(({ pos }) => pos);
    const preferences = this.preorderer?.preferences(tokens, tags);
    return { words: toWords(tokens, this.text, analyses, preferences?.order), preferences };
  }
}
