import { cpSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { RunResult } from '../../workflows/run-state.js';
import { dubhashi, scratch } from '../support/index.js';
import { computed, files, project, system } from './project.js';

const phrase = { engine: 'phrase', tuningRounds: 1 };
const user = project({
  corpus: {
    train: [files('train')],
    dev: files('dev'),
    test: { main: files('test') },
    monolingual: [{ file: 'more.en' }],
  },
  systems: {
    monotone: { ...phrase, reordering: [], tuningRounds: 0 },
    classic: { ...phrase, tuningRounds: 2 },
    preordered: { ...phrase, reordering: [], tuningRounds: 0, preorder: true },
  },
});
const text = (path: string) => readFileSync(path, 'utf8');
const lines = (name: string) => text(join(user.folder, name)).split('\n').slice(0, -1);
let first: RunResult;
const named = (wanted: string) => first.systems.find(({ name }) => name === wanted)!;
const summary = (wanted: string) => first.stages.find(({ name }) => name === wanted)!.summary;

async function translate(input: string, ...flags: string[]) {
  const { stdout, stderr, code } = await dubhashi(['translate', '--model', named('classic').model, ...flags], {
    input,
  });
  expect(code, stderr).toBe(0);
  return stdout.split('\n').slice(0, -1);
}

beforeAll(async () => {
  user.write('more.en', `The zebra grazes.\n\n${lines('test.en')[0].toUpperCase()}\n`);
  first = await user.run();
});

test('systems share their stages, and reordering of either kind beats none', () => {
  const counts: Record<string, number> = {};
  for (const { name } of first.stages) counts[name] = (counts[name] ?? 0) + 1;
  expect(counts).toMatchObject({ align: 2, preorderer: 1, preorder: 1, extract: 2, lm: 1, tune: 3, translate: 3 });
  const [monotone, classic, preordered] = first.systems.map(({ scores }) => scores.main.bleu);
  expect(Math.min(classic, preordered)).toBeGreaterThan(Math.max(65, monotone + 5));
  const [before, after] = summary('preorderer')
    .match(/\d\.\d+/g)!
    .map(Number);
  expect(after).toBeGreaterThan(before + 0.2);
});

test('the language model has the monolingual text, less what is in the test set', async () => {
  expect(summary('lm')).toContain('left out 1 monolingual line found in dev or test');
  expect((await dubhashi(['lm', 'export', '--model', named('classic').model])).stdout).toContain(
    '\tthe zebra grazes .',
  );
});

test('each round of tuning is an activity that tells of the one before', async () => {
  const { events } = await (await user.client()).workflow.getHandle(`${first.run}.classic.1`).fetchHistory();
  const scheduled = events!.filter((event) => event.activityTaskScheduledEventAttributes);
  expect(scheduled.map(({ userMetadata }) => JSON.parse(String(userMetadata!.summary!.data)))).toEqual([
    'with the initial weights',
    expect.stringMatching(/^after round 0: dev BLEU \d/),
    expect.stringMatching(/^after round 1: dev BLEU \d/),
  ]);
  expect((await user.command(['status', first.run])).stdout).toMatch(/classic\.1 round 2: dev BLEU/);
});

test('a copied model translates as the run did, on threads or not, in finished sentences', async () => {
  const model = join(scratch(), 'model');
  cpSync(named('preordered').model, model, { recursive: true });
  const { stdout } = await dubhashi(['translate', '--model', model, join(user.folder, 'test.hi')]);
  expect(stdout).toBe(text(named('preordered').translations.main));
  const few = await translate(`\uFEFF${lines('test.hi').slice(0, 3).join('\r\n')}`);
  expect(few).toEqual(text(named('classic').translations.main).split('\n').slice(0, 3));
  for (const line of few) expect(line).toMatch(/^[A-Z].*\w[.?]$/);

  truncateSync(join(model, 'lm.safetensors'), 1000);
  expect((await dubhashi(['translate', '--model', model])).stderr).toContain('lm.safetensors is damaged');
  rmSync(join(model, 'phrase.json'));
  expect((await dubhashi(['translate', '--model', model])).stderr).toContain('it has no phrase.json');
});

test('what the model does not know passes through, and blank lines stay', async () => {
  const odd = [
    'https://example.org/a?b=1',
    'NASA',
    '🙂',
    '[x]',
    'New York Times',
    '<s>',
    '<unk>',
    '|||',
    '@@',
    '&amp;',
    '__proto__',
    'ऋषभ',
  ];
  const [sentence] = lines('test.hi');
  const output = await translate(['', ...odd.map((token) => `${token} ${sentence}`), ' '].join('\n'));
  expect(output.map((line) => line.replaceAll(' ', ''))).toEqual([
    '',
    ...odd.map((token) => expect.stringContaining(token.replaceAll(' ', ''))),
    '',
  ]);
});

test('brackets still open before they close', async () => {
  const input = lines('test.hi').map((line) => line.replace(/ (\S+ \S+) /, ' [$1] '));
  const output = await translate(input.join('\n'));
  expect(output.map((line) => line.replace(/[^[\]]/g, ''))).toEqual(input.map((line) => line.replace(/[^[\]]/g, '')));
});

test('a line of 5,000 tokens, or a word of 100,000 letters, gives one line with nothing cut', async () => {
  const word = 'क'.repeat(100_000);
  const [long, copied, ...rest] = await translate(`${'लड़का ऋषभ '.repeat(2500)}\n${word}\n`);
  expect([long.match(/ऋषभ/g)!.length, copied, rest]).toEqual([2500, word, []]);
});

test('n-best lists are numbered by line, different, and best first', async () => {
  const input = lines('test.hi').slice(0, 2).join('\n');
  const rows = (await translate(input, '--n-best', '4')).map((row) => row.split('\t'));
  expect(rows.map(([number]) => number).join('')).toBe('11112222');
  expect([rows[0][2], rows[4][2]]).toEqual(await translate(input));
  expect(new Set(rows.map(([, , translation]) => translation)).size).toBe(8);
  const scores = rows.slice(0, 4).map(([, score]) => Number(score));
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test('`preorder` shows the order that the model reads, and needs a model that has one', async () => {
  const input = 'लड़का आम खाता है।\n\n';
  const show = (name: string, ...flags: string[]) =>
    dubhashi(['preorder', '--model', named(name).model, ...flags], { input });
  expect((await show('preordered')).stdout).toMatch(/^लड़का (खाता है|है खाता) आम ।\n\n$/);
  expect((await show('preordered', '--indices')).stdout).toMatch(/^0 . . 1 4\n\n$/);
  expect(await show('classic')).toMatchObject({ code: 2, stderr: expect.stringContaining('preorder: true') });
});

test('a second run computes nothing, and an exported ARPA file serves in place of the language model', async () => {
  user.write('en.arpa', (await dubhashi(['lm', 'export', '--model', named('classic').model])).stdout);
  const imported = { ...phrase, reordering: [], tuningRounds: 0, languageModel: { arpa: 'en.arpa' } };
  const again = await user.run('--set', `systems.imported=${JSON.stringify(imported)}`);
  expect(computed(again)).toEqual(['download en.arpa', 'lm en', 'translate main with imported', 'tune imported']);
  expect(again.systems[3].scores.main.bleu).toBe(named('monotone').scores.main.bleu);
});

test('a neural system trains and translates in the new order, with its factors', async () => {
  const neural = { ...system, preorder: true, factors: ['pos'], steps: 750, learningRate: 0.01, validateEvery: 750 };
  const settings = [`systems=${JSON.stringify({ neural })}`, 'analyser.treebank.train=treebank.conllu'];
  const [{ scores, model }] = (await user.run(...settings.flatMap((setting) => ['--set', setting]))).systems;
  expect(scores.main.bleu).toBeGreaterThan(35);
  const { stdout } = await dubhashi(['preorder', '--model', model], { input: 'लड़का आम खाता है।' });
  expect(stdout).toMatch(/आम ।\n$/);
});

test('three pairs are enough to train English to Hindi, without punctuation', async () => {
  const small = project({
    source: 'en',
    target: 'hi',
    prepare: { lowercase: true, removePunctuation: true },
    systems: { classic: { ...phrase, preorder: true } },
  });
  const sets = {
    train: ['Red house.|लाल घर।', 'Red book.|लाल किताब।', 'Blue house.|नीला घर।'],
    dev: ['Blue book.|नीला किताब।'],
    test: ['Book, house!|किताब, घर!'],
  };
  for (const [part, pairs] of Object.entries(sets)) {
    ['en', 'hi'].forEach((lang, side) =>
      small.write(`${part}.${lang}`, pairs.map((pair) => `${pair.split('|')[side]}\n`).join('')),
    );
  }
  const { systems, stages } = await small.run();
  expect(text(systems[0].translations.main)).toBe('किताब घर\n');
  expect(stages.find(({ name }) => name === 'lm')!.summary).toContain('used the discounts 0.5, 1, 1.5');
});
