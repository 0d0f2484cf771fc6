import { expect, test } from 'vitest';
import { Rewriter } from '../../mt/text/rewriter.js';

/** Upper-cases 5,000 different words, twice over, and says how many of them it had to work out. */
function rewriteTwice(cacheBytes?: number) {
  let misses = 0;
  const rewriter = new Rewriter((input, start, end, output, at) => {
    misses++;
    return at + output.bytes.write(input.bytes.toString('utf8', start, end).toUpperCase(), at);
  }, cacheBytes);
  const words = Array.from({ length: 10_000 }, (_, i) => 'w'.repeat(i % 10) + (i % 5000));
  rewriter.load(Buffer.from(words.join('')));
  let at = 0;
  for (const word of words) at = rewriter.write(at, at + word.length, at);
  expect(Buffer.from(rewriter.output.copy(at)).toString()).toBe(words.join('').toUpperCase());
  return misses;
}

test('a stretch that was seen before comes from the cache', () => expect(rewriteTwice()).toBe(5000));

test('a full cache forgets, and the results stay right', () => expect(rewriteTwice(1000)).toBe(10_000));
