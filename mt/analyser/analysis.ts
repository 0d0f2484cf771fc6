/** What is predicted for a token, in the treebank's own labels. No field is empty or holds white space. */
export interface Analysis {
  lemma: string;
  pos: string;
  /** The morphological features, joined by `|`. */
  morph: string;
}

/** A token with its analysis, as a treebank gives it. */
export interface Word extends Analysis {
  form: string;
}

export type Sentence = Word[];

/** CoNLL's mark for a field with no value: the `morph` of a word that has no features. */
export const NONE = '_';

/** Treebanks leave the odd lemma out. */
export function hasLemma({ form, lemma }: Word): boolean {
  return lemma !== NONE || form.includes(NONE);
}
