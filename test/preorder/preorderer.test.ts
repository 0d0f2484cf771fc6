import * as fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { readLines } from '../../mt/io/lines.js';
import { readSafetensors, writeSafetensors } from '../../mt/io/safetensors.js';
import { preorderFile } from '../../mt/preorder/apply.js';
import { Preorderer } from '../../mt/preorder/preorderer.js';
import { trainPreorderer } from '../../mt/preorder/train.js';
import { Random } from '../../mt/random.js';
import { scratch } from '../support/index.js';

function file(lines: string[], end = '\n') {
  const path = join(scratch(), 'text');
  writeFileSync(path, lines.map((line) => line + end).join(''));
  return path;
}

async function saved(preorderer: Preorderer) {
  const path = join(scratch(), 'preorderer');
  await preorderer.save(path);
  return path;
}

/** Subject, verb, object and perhaps a place, linked to a target with postpositions, a final verb and no articles. */
function sentence(random: Random) {
  const pick = (words: string) => random.pick(words.split(' '));
  const phrase = (rank: number) =>
    [
      pick('the a'),
      ...Array.from({ length: random.below(3) }, () => pick('old red tall')),
      pick('king cat boat tree __proto__'),
    ].map((token) => ({ token, rank }));
  const place = random.below(2) ? [{ token: pick('in near'), rank: 2 }, ...phrase(1)] : [];
  const verb = { token: pick('saw painted pushed lifted'), rank: 4 };
  const words = [...phrase(0), verb, ...phrase(3), ...place, { token: '.', rank: 5 }];
  const target = words.filter(({ token }) => token !== 'the' && token !== 'a').sort((a, b) => a.rank - b.rank);
  return {
    text: words.map(({ token }) => token).join(' '),
    links: target.map((word, j) => `${words.indexOf(word)}-${j}`).join(' '),
  };
}

const random = new Random(1);
const corpus = Array.from({ length: 600 }, () => sentence(random));
const files = { source: file(corpus.map(({ text }) => text)), alignment: file(corpus.map(({ links }) => links)) };
const annotate = (tags: string) => [tags.replace(/\S+/g, '_'), tags, tags.replace(/\S+/g, '_')].join('\t');

/** Only the tags tell these apart. */
const tagged = {
  source: file(new Array(40).fill('x x x')),
  alignment: file(Array.from({ length: 40 }, (_, i) => (i % 2 ? '0-0 1-2 2-1' : '0-0 1-1 2-2'))),
  annotation: file(Array.from({ length: 40 }, (_, i) => annotate(i % 2 ? 'N V N' : 'N N V'))),
};

let plain: Awaited<ReturnType<typeof trainPreorderer>>;
let withTags: Preorderer;
beforeAll(async () => {
  plain = await trainPreorderer(files);
  withTags = (await trainPreorderer(tagged)).preorderer;
});

function reorder(text: string, preorderer = plain.preorderer) {
  const tokens = text.split(' ');
  return preorderer
    .order(tokens)
    .map((i) => tokens[i])
    .join(' ');
}

test('learns a grammar, and measures it on sentences that it held out', () => {
  expect(plain.tau).toMatchObject({ after: 1, sentences: 30 });
  expect(plain.tau.before).toBeLessThan(0.7);
  expect(plain.preorderer.usesTags).toBe(false);
});

test('an unlinked article stays with its noun, and case and unknown words do no harm', () => {
  expect(reorder('The old king pushed a red boat near the tree .')).toBe(
    'The old king the tree near a red boat pushed .',
  );
  expect(reorder('the constructor saw a tall <unk> .')).toBe('the constructor a tall <unk> saw .');
});

test('tau is not measured on what it learned from', async () => {
  // Each sentence has a word of its own and is kept or reversed by chance, so it can only be learned by heart.
  const reversed = Array.from({ length: 200 }, () => random.below(2) === 1);
  const texts = reversed.map((_, i) => new Array(5).fill(`w${i}`));
  const { preorderer, tau } = await trainPreorderer({
    source: file(texts.map((tokens) => tokens.join(' '))),
    alignment: file(reversed.map((yes) => (yes ? '0-4 1-3 2-2 3-1 4-0' : '0-0 1-1 2-2 3-3 4-4'))),
  });
  expect(texts.filter((tokens, i) => preorderer.order(tokens)[0] === (reversed[i] ? 4 : 0)).length).toBeGreaterThan(
    180,
  );
  expect(tau.sentences).toBe(10);
  expect(tau.after).toBeLessThan(0.7);
});

test('any tokens give a permutation', async () => {
  const token = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('the', 'saw', 'near', '.', ',', 'है'));
  await fc.assert(
    fc.property(fc.array(token, { maxLength: 250, size: 'max' }), (tokens) => {
      expect(plain.preorderer.order(tokens).sort((a, b) => a - b)).toEqual([...tokens.keys()]);
    }),
    { seed: 1, numRuns: 40, examples: [[[]], [['x'.repeat(100_000), 'cat']], [new Array(5000).fill('saw')]] },
  );
});

test('a long line is cut after its sentences', async () => {
  const [text, reordered] = ['the old king saw a cat .', 'the old king a cat saw .'];
  const tokens = `${'cat '.repeat(98)}. ${text}`;
  expect(reorder(tokens).split(' ').slice(99).join(' ')).toBe(reordered);
});

test('the same corpus gives the same file, with CRLF too, and the file gives the same orders', async () => {
  const again = await trainPreorderer({
    source: file(
      corpus.map(({ text }) => text),
      '\r\n',
    ),
    alignment: file(
      corpus.map(({ links }) => links),
      '\r\n',
    ),
  });
  const path = await saved(plain.preorderer);
  expect(readFileSync(await saved(again.preorderer)).equals(readFileSync(path))).toBe(true);
  const loaded = await Preorderer.load(path);
  for (const { text } of corpus.slice(0, 50)) expect(reorder(text, loaded)).toBe(reorder(text));
});

test('uses tags where it was trained with them, and then insists on them', async () => {
  const loaded = await Preorderer.load(await saved(withTags));
  expect(loaded.usesTags).toBe(true);
  expect(loaded.order(['x', 'x', 'x'], ['N', 'V', 'N'])).toEqual([0, 2, 1]);
  expect(loaded.order(['x', 'x', 'x'], ['N', 'N', 'V'])).toEqual([0, 1, 2]);
  expect(() => loaded.order(['x', 'x'])).toThrow('needs a part of speech for each of 2 tokens, and has 0');
});

test('a few pairs are enough to train on, and with no links the order is left alone', async () => {
  const few = await trainPreorderer({
    source: file(new Array(6).fill('Ram ate mangoes')),
    alignment: file(new Array(6).fill('0-0 1-2 2-1')),
  });
  expect(few.tau).toEqual({ before: 0, after: 0, sentences: 0 });
  expect(reorder('Ram ate mangoes', few.preorderer)).toBe('Ram mangoes ate');
  const none = await trainPreorderer({ source: file(['Ram ate', '']), alignment: file(['', '']) });
  expect(reorder('Ram ate ripe mangoes', await Preorderer.load(await saved(none.preorderer)))).toBe(
    'Ram ate ripe mangoes',
  );
});

test('files that do not match are refused, by name and line', async () => {
  const source = file(['a b', 'a b']);
  const refusal = (alignment: string[], annotation?: string[]) =>
    expect(trainPreorderer({ source, alignment: file(alignment), annotation: annotation && file(annotation) })).rejects;
  await refusal(['0-0']).toThrow(/has 2 and .* has 1/);
  await refusal(['0-0', '2-0']).toThrow(/text:2: these are not links from a sentence of 2 tokens/);
  await refusal(['0-x', '0-0']).toThrow(/text:1: these are not links/);
  await refusal(['0-0', '0-0'], ['N V', 'N'].map(annotate)).toThrow(/text:2: 1 parts of speech for 2 tokens/);
});

test('a file of another kind or version is refused', async () => {
  const path = await saved(plain.preorderer);
  const { tensors, metadata } = await readSafetensors(path);
  await writeSafetensors(path, { tensors, metadata: { ...metadata, version: '99' } });
  await expect(Preorderer.load(path)).rejects.toThrow('has format version 99');
  await writeSafetensors(path, { tensors, metadata: { version: '1' } });
  await expect(Preorderer.load(path)).rejects.toThrow('is not a preorderer');
});

test("writes a file's orders line for line, blank lines too, on several threads", async () => {
  const lines = Array.from({ length: 20_000 }, (_, i) => (i % 7 ? corpus[i % 50].text : ''));
  const expected = new Map(
    [...new Set(lines)].map((line) => [line, plain.preorderer.order(line.match(/\S+/g) ?? []).join(' ')]),
  );
  const output = join(scratch(), 'orders');
  await preorderFile({ source: file(lines) }, await saved(plain.preorderer), output);
  expect(await readLines(output)).toEqual(lines.map((line) => expected.get(line)));
});

test("writes a tagged file's orders, and names a line whose tags do not match", async () => {
  const [source, model, output] = [file(['x x x', '', 'x x x']), await saved(withTags), join(scratch(), 'orders')];
  await preorderFile({ source, annotation: file(['N V N', '', 'N N V'].map(annotate)) }, model, output);
  expect(await readLines(output)).toEqual(['0 2 1', '', '0 1 2']);
  const annotation = file(['N V N', '', 'N N'].map(annotate));
  await expect(preorderFile({ source, annotation }, model, output)).rejects.toThrow(`${annotation}:3: `);
});

test('leaving a doubtful order costs a decoder little, and leaving a sure one much', async () => {
  const { preorderer } = await trainPreorderer({
    source: file(new Array(15).fill('a b c')),
    alignment: file(Array.from({ length: 15 }, (_, i) => (i < 8 ? '0-2 1-0 2-1' : '0-2 1-1 2-0'))),
  });
  const preferences = preorderer.preferences(['a', 'b', 'c']);
  expect(preferences.order[2]).toBe(0);
  expect(preferences.precedence(1, 0)).toBeGreaterThan(-1);
  expect(preferences.precedence(2, 1)).toBeLessThan(-3);
  expect(preferences.adjacency(-1, 0)).toBe(0);
  expect(preferences.adjacency(1, 2)).toBe(0);
  expect(preferences.adjacency(0, 2)).toBeGreaterThan(-1);
  expect(preferences.adjacency(2, 1)).toBeLessThan(-3);
});

test("a long line's preferences keep its passages in order", () => {
  const tokens = `${'cat '.repeat(98)}. the old king saw a cat .`.split(' ');
  const preferences = plain.preorderer.preferences(tokens);
  expect(preferences.order).toEqual(plain.preorderer.order(tokens));
  expect(preferences.precedence(99, 98)).toBeLessThan(-3);
  expect(preferences.adjacency(97, 99)).toBeLessThan(-3);
  expect(preferences.precedence(104, 103)).toBeLessThan(-3);
});
