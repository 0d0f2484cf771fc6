const PASSES = 4;

/** The words on one side of a word, with how often each stands there. */
type Neighbours = Map<number, number>;

/**
 * Groups words by the exchange algorithm: each in turn moves to the class that most raises the likelihood of the text
 * under a bigram model of classes. Words are numbered from the commonest; the result has a class for each.
 */
export function learnClasses(sentences: number[][], words: number, classes: number): Uint8Array {
  // The edge of a sentence is one more word, in a class of its own.
  const side = classes + 1;
  const classOf = Uint8Array.from({ length: words + 1 }, (_, word) => (word < words ? word % classes : classes));
  const before = Array.from(classOf, (): Neighbours => new Map());
  const after = Array.from(classOf, (): Neighbours => new Map());
  const counts = new Int32Array(words + 1);
  const sizes = new Int32Array(side);
  const bigrams = new Int32Array(side * side);
  for (const sentence of sentences) {
    for (let i = 0; i <= sentence.length; i++) {
      const left = i > 0 ? sentence[i - 1] : words;
      const right = i < sentence.length ? sentence[i] : words;
      after[left].set(right, (after[left].get(right) ?? 0) + 1);
      before[right].set(left, (before[right].get(left) ?? 0) + 1);
      counts[left]++;
      sizes[classOf[left]]++;
      bigrams[classOf[left] * side + classOf[right]]++;
    }
  }
  const entropies = new Float64Array(counts.reduce((sum, count) => sum + count, 1));
  for (let n = 1; n < entropies.length; n++) entropies[n] = n * Math.log(n);
  const growth = (count: number, more: number): number => entropies[count + more] - entropies[count];

  function byClass(neighbours: Neighbours, word: number): Int32Array {
    const sums = new Int32Array(side);
    neighbours.forEach((count, other) => (sums[classOf[other]] += other === word ? 0 : count));
    return sums;
  }

  function exchange(word: number): void {
    const [lefts, rights] = [byClass(before[word], word), byClass(after[word], word)];
    const repeats = after[word].get(word) ?? 0;
    function add(sign: number): void {
      const own = classOf[word];
      sizes[own] += sign * counts[word];
      bigrams[own * side + own] += sign * repeats;
      for (let other = 0; other < side; other++) {
        bigrams[other * side + own] += sign * lefts[other];
        bigrams[own * side + other] += sign * rights[other];
      }
    }
    add(-1);
    const gains = new Float64Array(classes);
    for (let other = 0; other < side; other++) {
      const [left, right] = [lefts[other], rights[other]];
      if (left > 0)
        for (let c = 0; c < classes; c++) if (c !== other) gains[c] += growth(bigrams[other * side + c], left);
      if (right > 0)
        for (let c = 0; c < classes; c++) if (c !== other) gains[c] += growth(bigrams[c * side + other], right);
    }
    for (let c = 0; c < classes; c++) {
      gains[c] += growth(bigrams[c * side + c], lefts[c] + rights[c] + repeats) - 2 * growth(sizes[c], counts[word]);
    }
    for (let c = 0; c < classes; c++) if (gains[c] > gains[classOf[word]]) classOf[word] = c;
    add(1);
  }

  for (let pass = 0; pass < PASSES; pass++) for (let word = 0; word < words; word++) exchange(word);
  return classOf.subarray(0, words);
}
