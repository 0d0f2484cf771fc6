// Tagging is two greedy passes from right to left: parts of speech, then morphology. Hindi is head-final, so what a
// word agrees with, and the postposition that sets its case, have been decided by the time that it is reached.
import type { Choices } from './classifier.js';
import { Features } from './features.js';
import type { Tagset } from './tagset.js';
import type { WordType } from './word-type.js';

/** Picks a label for the word at `position`: a classifier when annotating, a learner when training. */
export type Decide = (features: Features, choices: Choices, position: number) => number;

/** How far features look to each side. A sentence comes with this many boundary words at each end. */
export const PADDING = 3;
const BOUNDARY = -1;

const features = new Features();

/** The part of speech of each word of a padded sentence. */
export function tagPos(words: WordType[], decide: Decide): number[] {
  const poses = words.map(() => BOUNDARY);
  for (let i = words.length - PADDING - 1; i >= PADDING; i--) {
    const choices = words[i].posChoices;
    poses[i] = choices.labels.length === 1 ? choices.labels[0] : decide(posFeatures(words, poses, i), choices, i);
  }
  return poses;
}

/** The tag of each word of a padded sentence, given the parts of speech. */
export function tagMorphology(words: WordType[], poses: number[], tagset: Tagset, decide: Decide): number[] {
  const tags = words.map(() => BOUNDARY);
  for (let i = words.length - PADDING - 1; i >= PADDING; i--) {
    const choices = words[i].tagChoices(poses[i]);
    tags[i] =
      choices.labels.length === 1 ? choices.labels[0] : decide(morphFeatures(words, poses, tags, i), choices, i);
  }
  return tags;
}

function posFeatures(words: WordType[], poses: number[], i: number): Features {
  const f = features.clear();
  const word = words[i];
  const left = words[i - 1];
  const left2 = words[i - 2];
  const right = words[i + 1];
  const right2 = words[i + 2];
  const next = poses[i + 1];
  const next2 = poses[i + 2];

  f.add(word.word);
  f.add(word.word, word.shape);
  f.add(word.size, word.frequency);
  for (const suffix of word.suffixes) f.add(suffix);
  for (const prefix of word.prefixes) f.add(prefix);
  f.add(word.posClass);
  f.add(word.topPos, word.frequency);
  f.add(word.topPos, word.secondPos);
  f.add(word.shape, left.shape, right.shape);
  f.add(word.shape, word.frequency, i === PADDING ? 1 : 0);

  f.add(next);
  f.add(next, next2);
  f.add(next, word.word);
  f.add(next, word.posClass);
  f.add(next, word.suffixes[1]);
  f.add(next, word.topPos, left.topPos);
  f.add(next, right.word);
  f.add(next, next2, word.topPos);
  f.add(right.word, word.word);
  f.add(right.word, word.topPos);
  f.add(right.word, right2.word);
  f.add(right.suffixes[1]);
  f.add(right.posClass, next);
  f.add(right2.word);

  f.add(left.word);
  f.add(left.word, word.word);
  f.add(left.word, word.topPos);
  f.add(left.suffixes[1]);
  f.add(left.posClass);
  f.add(left.posClass, word.posClass);
  f.add(left.topTag);
  f.add(left.topPos, left2.topPos);
  f.add(left.topPos, word.word);
  f.add(left2.word);
  f.add(left2.word, left.word);
  f.add(left2.topPos, left.topPos, word.topPos);
  return f;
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

export function pad<T>(items: T[], boundary: T): T[] {
  return [boundary, boundary, boundary, ...items, boundary, boundary, boundary];
}
