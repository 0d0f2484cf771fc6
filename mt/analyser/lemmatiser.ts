import { rank } from '../aggregate.js';
import { Choices } from './classifier.js';
import type { Classifier } from './classifier.js';
import { Features } from './features.js';
import type { Tagset } from './tagset.js';
import type { WordType } from './word-type.js';

/** Turns a form into its lemma: lower-case it or not, then replace its ending. */
export type EditScript = [lowercase: boolean, remove: string, append: string];

/** The script that keeps most of the form. */
export function editScript(form: string, lemma: string): EditScript {
  const lowercase = form !== form.toLowerCase() && lemma === lemma.toLowerCase();
  const start = lowercase ? form.toLowerCase() : form;
  let shared = 0;
  while (shared < start.length && start[shared] === lemma[shared]) shared++;
  return [lowercase, start.slice(shared), lemma.slice(shared)];
}

export function applyScript([lowercase, remove, append]: EditScript, form: string): string {
  const start = lowercase ? form.toLowerCase() : form;
  return start.slice(0, start.length - remove.length) + append;
}

/** The scripts that fit a form and leave some of it. The first script, which changes nothing, always does. */
export function scriptChoices(scripts: EditScript[], form: string): Choices {
  const lower = form.toLowerCase();
  const labels: number[] = [];
  for (let label = 0; label < scripts.length; label++) {
    const script = scripts[label];
    const remove = script[1];
    if (remove.length >= form.length || (script[0] && lower === form)) continue;
    const start = script[0] ? lower : form;
    // Comparing the last letter first rules out most scripts at less cost.
    if (
      remove === '' ||
      (remove.charCodeAt(remove.length - 1) === start.charCodeAt(start.length - 1) && start.endsWith(remove))
    )
      labels.push(label);
  }
  return new Choices(labels);
}

const features = new Features();

export function lemmaFeatures(word: WordType, tag: number, tagset: Tagset): Features {
  const f = features.clear();
  const pos = tagset.posOf[tag];
  f.add(tag);
  f.add(word.shape, pos);
  f.add(word.size, pos);
  f.add(word.prefixes[3], pos);
  for (const suffix of word.suffixes) {
    f.add(suffix);
    f.add(suffix, pos);
    f.add(suffix, tag);
  }
  return f;
}

/** The lemma that the treebank gives the word with this tag or this part of speech; or else a predicted one. */
export function lemmatise(
  word: WordType,
  tag: number,
  tagset: Tagset,
  scripts: EditScript[],
  classifier: Classifier,
): string {
  const seen = word.readings.filter(([other, lemma]) => lemma !== '' && tagset.posOf[other] === tagset.posOf[tag]);
  // The part of speech breaks ties, and outvotes a slip in a rare tag.
  const [best] = rank(seen.map(([other, lemma, count]) => [lemma, other === tag ? count * 100 : count]));
  if (best) return best[0];
  const script = classifier.choose(lemmaFeatures(word, tag, tagset), scriptChoices(scripts, word.form));
  return applyScript(scripts[script], word.form);
}
