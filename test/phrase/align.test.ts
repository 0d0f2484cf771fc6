import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignFiles } from '../../mt/phrase/align/align.js';
import { symmetrise } from '../../mt/phrase/align/symmetrise.js';
import { Random } from '../../mt/random.js';
import { parseLinks, pharaohText } from '../../mt/text/pharaoh.js';
import { dubhashi } from '../support/index.js';
import { fileOf } from './support.js';

test('links come back from Pharaoh format', async () => {
  await fc.assert(
    fc.property(fc.array(fc.array(fc.tuple(fc.nat(2000), fc.nat(2000)))), (pairs) => {
      expect([...pharaohText(pairs)].join('').split('\n').slice(0, -1).map(parseLinks)).toEqual(pairs);
    }),
  );
});

test('grow-diag-final-and grows from agreed links, and adds a lone one only between two free words', () => {
  // 0-0 is agreed; 1-0 is beside it and 2-1 across a corner; 4-3 has both words free; 0-5 has not.
  const links = symmetrise([0, 0, -1, -1, 3], [0, 2, -1, -1, -1, 0]);
  expect([...pharaohText([links])].join('')).toBe('0-0 1-0 2-1 4-3\n');
});

test('it finds the links of a made-up language with another order, repeated words and a particle, the same each time', async () => {
  const random = new Random(1);
  const sentences = Array.from({ length: 600 }, () =>
    Array.from({ length: 4 + random.below(6) }, () => random.below(40)),
  );
  // The second word moves to the end, after a particle that translates nothing.
  const sides = [
    fileOf(sentences.map((words) => words.map((word) => `s${word}`).join(' '))),
    fileOf(sentences.map(([first, verb, ...rest]) => [first, ...rest, 'ne', verb].map((word) => `t${word}`).join(' '))),
  ] as [string, string];
  const found = [...(await alignFiles(sides))];
  const right = found.flatMap((links, s) =>
    links.filter(([i, j]) => j === (i === 1 ? sentences[s].length : Math.max(0, i - 1))),
  );
  expect(right.length / sentences.flat().length).toBeGreaterThan(0.98);
  expect([...(await alignFiles(sides))]).toEqual(found);
});

test('`align` prints one line for each pair, blank ones too', async () => {
  const pairs = [
    'लाल घर।\tRed house.',
    'लाल किताब।\tRed book.',
    'नीला घर।\tBlue house.',
    'नीला\t',
    'नीला किताब।\tBlue book.',
  ];
  const sides = [0, 1].map((side) => fileOf(pairs.map((pair) => pair.split('\t')[side])));
  const { stdout } = await dubhashi(['align', ...sides, '--source', 'hi']);
  const straight = '0-0 1-1 2-2';
  expect(stdout.split('\n')).toEqual([straight, straight, straight, '', straight, '']);
  expect((await dubhashi(['align', ...sides, '--tokenized'])).stdout).not.toContain('2');
});

test('a pair too long to align is refused at once, with its line', async () => {
  const sides = [fileOf(['घर', 'घर '.repeat(2001)]), fileOf(['house', 'house'])];
  const { code, stderr } = await dubhashi(['align', ...sides]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`${sides[0]}:2: 2001 tokens is more than`)]);
});
