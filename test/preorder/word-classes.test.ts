import { expect, test } from 'vitest';
import { learnClasses } from '../../mt/preorder/word-classes.js';
import { Random } from '../../mt/random.js';

test('words that stand in the same places get the same class', () => {
  const [determiners, adjectives, nouns, verbs] = [
    [0, 4],
    [1, 2, 11],
    [3, 5, 6, 7],
    [8, 9, 10],
  ];
  const random = new Random(1);
  const phrase = () => [determiners, ...new Array(random.below(3)).fill(adjectives), nouns];
  const sentences = Array.from({ length: 300 }, () =>
    [...phrase(), verbs, ...phrase()].map((words) => random.pick<number>(words)),
  );
  const classOf = learnClasses(sentences, 12, 4);
  const groups = [0, 1, 2, 3].map((id) => [...classOf.keys()].filter((word) => classOf[word] === id));
  expect(groups.sort((a, b) => a[0] - b[0])).toEqual([determiners, adjectives, nouns, verbs]);
});
