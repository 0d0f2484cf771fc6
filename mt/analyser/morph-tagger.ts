// Morphology is chosen greedily from right to left. Hindi is head-final, so what a word agrees with, and the
// postposition that sets its case, have been decided by the time that it is reached.
import type { Choices } from './classifier.js';
import { Features } from './features.js';
import { BOUNDARY, PADDING } from './padding.js';
import type { WordType } from './word-type.js';

/** Picks a tag for the word at `position`: a classifier when annotating, a learner when training. */
export type Decide = (features: Features, choices: Choices, position: number) => number;

const features = new Features();

/** The tag of each word of a padded sentence, given the parts of speech. */
export function tagMorphology(words: WordType[], poses: number[], decide: Decide): number[] {
  const tags = words.map(() => BOUNDARY);
  for (let i = words.length - PADDING - 1; i >= PADDING; i--) {
    const choices = words[i].tagChoices(poses[i]);
    tags[i] =
      choices.labels.length === 1 ? choices.labels[0] : decide(morphFeatures(words, poses, tags, i), choices, i);
  }
  return tags;
}

function morphFeatures(words: WordType[], poses: number[], tags: number[], i: number): Features {
  const f = features.clear();
  const word = words[i];
  const left = words[i - 1];
  const right = words[i + 1];
  const pos = poses[i];

  f.add(pos);
  f.add(word.word);
  f.add(word.word, pos);
  f.add(word.suffixes[0], pos);
  f.add(word.suffixes[1], pos);
  f.add(word.suffixes[2]);
  f.add(word.suffixes[3]);
  f.add(word.prefixes[3]);
  f.add(word.shape, pos);
  f.add(word.topTag);
  f.add(word.tagClass);

  f.add(tags[i + 1], pos);
  f.add(tags[i + 2], pos);
  f.add(tags[i + 2], poses[i + 1], pos);
  f.add(tags[i + 3], poses[i + 2], poses[i + 1]);
  f.add(tags[i + 1], word.word);
  f.add(right.word, pos);
  f.add(right.word, word.word);
  f.add(poses[i + 1], poses[i + 2], pos);
  f.add(words[i + 2].word, poses[i + 1], pos);
  f.add(words[i + 3].word, pos);

  f.add(left.word, pos);
  f.add(left.word, word.word);
  f.add(left.topTag, pos);
  f.add(left.suffixes[0], poses[i - 1], pos);
  f.add(words[i - 2].word, pos);
  f.add(words[i - 2].topTag, poses[i - 1], pos);
  f.add(words[i - 3].word, pos);
  f.add(poses[i - 1], poses[i - 2], pos);
  return f;
}
