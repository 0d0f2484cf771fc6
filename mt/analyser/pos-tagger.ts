// Parts of speech are found by a pruned Viterbi search from right to left. Greedy tagging goes wrong on compounds,
// whose words' tags depend on one another.
import type { Classifier } from './classifier.js';
import { Features } from './features.js';
import { BOUNDARY, PADDING } from './padding.js';
import { MARGIN } from './perceptron.js';
import type { Perceptron } from './perceptron.js';
import type { WordType } from './word-type.js';

/** How many of a word's parts of speech, the best by its own features, enter the search. */
const BEAM = 4;

/** The best way to tag the rest of the sentence, given that it starts with `pos`. */
interface Path {
  pos: number;
  score: number;
  next: Path | undefined;
}

const wordFeatureList = new Features(1);
const sequenceFeatureList = new Features(2);

/** The part of speech of each word of a padded sentence. Given the right answers, it favours wrong ones by the margin. */
export function tagPos(words: WordType[], classifier: Classifier, gold?: number[]): number[] {
  let paths: Path[] = [{ pos: BOUNDARY, score: 0, next: undefined }];
  for (let i = words.length - PADDING - 1; i >= PADDING; i--) {
    const extended = candidates(words, i, classifier, gold?.[i]);
    if (extended.length === 1 && paths.length === 1) extended[0].next = paths[0];
    else link(extended, paths, words, i, classifier);
    paths = extended;
  }
  const poses = words.map(() => BOUNDARY);
  let path: Path | undefined = paths.reduce((best, other) => (other.score > best.score ? other : best));
  for (let i = PADDING; path; path = path.next) poses[i++] = path.pos;
  return poses;
}

/** One step of the structured perceptron. */
export function learnPos(words: WordType[], gold: number[], perceptron: Perceptron): void {
  perceptron.nextExample();
  const found = tagPos(words, perceptron, gold);
  for (let i = PADDING; i < words.length - PADDING; i++) {
    if (found[i] !== gold[i] && words[i].posChoices.labels.includes(gold[i])) {
      const features = wordFeatures(words, i);
      perceptron.update(features, gold[i], 1);
      perceptron.update(features, found[i], -1);
    }
    if (found[i] !== gold[i] || found[i + 1] !== gold[i + 1] || found[i + 2] !== gold[i + 2]) {
      perceptron.update(sequenceFeatures(words, i, gold[i + 1], gold[i + 2]), gold[i], 1);
      perceptron.update(sequenceFeatures(words, i, found[i + 1], found[i + 2]), found[i], -1);
    }
  }
}

/** A word's best few parts of speech, best first. */
function candidates(words: WordType[], i: number, classifier: Classifier, gold: number | undefined): Path[] {
  const { posChoices } = words[i];
  const poses = posChoices.labels;
  if (poses.length === 1) return [{ pos: poses[0], score: 0, next: undefined }];
  const scores = classifier.score(wordFeatures(words, i), posChoices);
  const best: Path[] = [];
  for (const pos of poses) {
    const score = scores[pos] + (gold === undefined || pos === gold ? 0 : MARGIN);
    if (best.length === BEAM && score <= best[BEAM - 1].score) continue;
    let place = Math.min(best.length, BEAM - 1);
    for (; place > 0 && best[place - 1].score < score; place--) best[place] = best[place - 1];
    best[place] = { pos, score, next: undefined };
  }
  return best;
}

const bestScores = new Float64Array(BEAM);

/** Joins each candidate to the path that suits it best. */
function link(candidates: Path[], paths: Path[], words: WordType[], i: number, classifier: Classifier): void {
  for (const path of paths) {
    const features = sequenceFeatures(words, i, path.pos, path.next?.pos ?? BOUNDARY);
    const scores = classifier.score(features, words[i].posChoices);
    for (let c = 0; c < candidates.length; c++) {
      const score = path.score + scores[candidates[c].pos];
      if (candidates[c].next && score <= bestScores[c]) continue;
      bestScores[c] = score;
      candidates[c].next = path;
    }
  }
  for (let c = 0; c < candidates.length; c++) candidates[c].score += bestScores[c];
}

function sequenceFeatures(words: WordType[], i: number, next: number, next2: number): Features {
  const f = sequenceFeatureList.clear();
  const word = words[i];
  const right = words[i + 1];
  f.add(next);
  f.add(next, next2);
  f.add(next, word.word);
  f.add(next, word.topPos, right.topPos);
  f.add(next, right.word);
  return f;
}

function wordFeatures(words: WordType[], i: number): Features {
  const f = wordFeatureList.clear();
  const word = words[i];
  const left = words[i - 1];
  const left2 = words[i - 2];
  const right = words[i + 1];
  const right2 = words[i + 2];

  f.add(word.word);
  f.add(word.word, word.shape);
  f.add(word.size, word.frequency);
  for (const suffix of word.suffixes) f.add(suffix);
  for (const prefix of word.prefixes) f.add(prefix);
  f.add(word.posClass);
  f.add(word.topPos, word.frequency);
  f.add(word.topPos, word.secondPos);
  f.add(word.topTag);
  f.add(word.shape, left.shape, right.shape);
  f.add(word.shape, word.frequency, i === PADDING ? 1 : 0);

  f.add(right.word);
  f.add(right.word, word.word);
  f.add(right.word, word.topPos);
  f.add(right.word, right2.word);
  f.add(right.suffixes[1]);
  f.add(right.posClass);
  f.add(right.topPos, word.word);
  f.add(right.topPos, word.suffixes[1]);
  f.add(right.topPos, word.topPos, left.topPos);
  f.add(right2.word);
  f.add(right2.topPos, right.topPos, word.topPos);

  f.add(left.word);
  f.add(left.word, word.word);
  f.add(left.word, word.topPos);
  f.add(left.suffixes[1]);
  f.add(left.posClass);
  f.add(left.topTag);
  f.add(left.topPos, word.word);
  f.add(left2.word);
  f.add(left2.word, left.word);
  f.add(left2.topPos, left.topPos, word.topPos);
  // Reduplication: करते करते, समय - समय.
  f.add(Number(word.word === left.word), Number(word.word === left2.word));
  f.addBag(word.trigrams);
  return f;
}
