import { ownCopy } from '../io/own-copy.js';
import type { LanguageCode } from '../text/languages.js';
import type { Analysis } from './analysis.js';
import { Classifier } from './classifier.js';
import { lemmatise } from './lemmatiser.js';
import { Lexicon, unpackEntries } from './lexicon.js';
import { readModel, writeModel } from './model-file.js';
import type { Model } from './model-file.js';
import { tagMorphology } from './morph-tagger.js';
import type { Decide } from './morph-tagger.js';
import { pad, PADDING } from './padding.js';
import { tagPos } from './pos-tagger.js';
import { Tagset } from './tagset.js';
import { WordType } from './word-type.js';

/** The cache of unseen words starts again at this size: most occur once, and memory should not grow with the text. */
const MAX_UNSEEN_TYPES = 2000;

/** Predicts lemma, part of speech and morphology in the labels of the treebank that it was trained on. */
export class Analyser {
  readonly lang: LanguageCode;
  private readonly lexicon: Lexicon;
  private readonly knownTypes = new Map<string, WordType>();
  private unseenTypes = new Map<string, WordType>();
  private readonly boundary: WordType;
  private readonly posClassifier: Classifier;
  private readonly decideTag: Decide;
  private readonly lemmaClassifier: Classifier;

  constructor(private readonly model: Model) {
    this.lang = model.lang;
    this.lexicon = new Lexicon(new Tagset(model.tags), unpackEntries(model.forms, model.readings), model.guesses);
    this.boundary = new WordType('', this.lexicon);
    const [pos, morphology, lemma] = model.weights.map((weights) => new Classifier(weights));
    this.posClassifier = pos;
    this.decideTag = (features, choices) => morphology.choose(features, choices);
    this.lemmaClassifier = lemma;
  }

  static async load(path: string): Promise<Analyser> {
    return new Analyser(await readModel(path));
  }

  save(path: string): Promise<void> {
    return writeModel(path, this.model);
  }

  /** Whether the treebank had this form. */
  knows(form: string): boolean {
    return this.lexicon.entries.has(form);
  }

  /** Analyses one sentence of normalised tokens. The results are shared between calls: do not change them. */
  analyse(tokens: string[]): Analysis[] {
    const words = pad(
      tokens.map((token) => this.typeOf(token)),
      this.boundary,
    );
    const tags = tagMorphology(words, tagPos(words, this.posClassifier), this.decideTag);
    return tokens.map((_, i) => this.analysis(words[i + PADDING], tags[i + PADDING]));
  }

  private typeOf(token: string): WordType {
    let type = this.knownTypes.get(token) ?? this.unseenTypes.get(token);
    if (!type) {
      if (this.unseenTypes.size >= MAX_UNSEEN_TYPES) this.unseenTypes = new Map();
      type = new WordType(ownCopy(token), this.lexicon);
      (this.knows(token) ? this.knownTypes : this.unseenTypes).set(type.form, type);
    }
    return type;
  }

  private analysis(word: WordType, tag: number): Analysis {
    for (const cached of word.analyses) if (cached.tag === tag) return cached.analysis;
    const [pos, morph] = this.model.tags[tag];
    const lemma = lemmatise(word, tag, this.lexicon.tagset, this.model.scripts, this.lemmaClassifier);
    const analysis = { lemma, pos, morph };
    word.analyses.push({ tag, analysis });
    return analysis;
  }
}
