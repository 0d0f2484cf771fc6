import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { RunResult } from '../../workflows/run-state.js';
import { dubhashi, scratch } from '../support/index.js';
import { computed, project, system } from './project.js';

const user = project({
  analyser: { treebank: { train: 'treebank.conllu' } },
  systems: {
    factored: {
      ...system,
      factors: ['subwordTag', 'pos', 'morph', 'lemma'],
      steps: 600,
      validateEvery: 250,
      learningRate: 0.01,
    },
    words: { ...system, units: 'word', merges: undefined, factors: ['pos'], steps: 5, seeds: [1, 2] },
  },
});
const text = (path: string) => readFileSync(path, 'utf8');
let first: RunResult;

beforeAll(async () => {
  first = await user.run();
});

test('a recipe goes from raw files to scored models, sharing the stages that it can', () => {
  const counts: Record<string, number> = {};
  for (const { name } of first.stages) counts[name] = (counts[name] ?? 0) + 1;
  const shared = { download: 7, import: 3, clean: 1, filter: 1, stats: 1, analyser: 1, annotate: 1, bpe: 2 };
  expect(counts).toMatchObject({ ...shared, encode: 2, train: 3, translate: 3 });
  expect(first.stages.filter(({ cached }) => cached)).toEqual([]);
  expect(first.systems.map(({ name, seed }) => `${name} ${seed}`)).toEqual(['factored 1', 'words 1', 'words 2']);
  const [trained, untrained] = first.systems.map(({ scores }) => scores.main);
  expect(trained.bleu).toBeGreaterThan(30);
  expect(trained.chrf).toBeGreaterThan(45);
  expect(untrained.bleu).toBeLessThan(5);
  expect(text(first.report)).toContain(`>${trained.bleu.toFixed(2)}<small>`);
  expect(['scratch', 'checkpoints'].flatMap((name) => readdirSync(join(user.home, name)))).toEqual([]);
});

test('status and runs tell of it, with each validation, also one at the end of a short run', async () => {
  const { stdout } = await user.command(['status', first.run]);
  const validations = [...stdout.matchAll(/^ {2}(\S+) step (\d+): loss [\d.]+, dev perplexity [\d.]+, dev BLEU/gm)];
  const expected = ['factored.1 250', 'factored.1 500', 'factored.1 600', 'words.1 5', 'words.2 5'];
  expect(validations.map(([, model, step]) => `${model} ${step}`)).toEqual(expected);
  expect((await user.command(['runs'])).stdout).toMatch(new RegExp(`${first.run} +completed`));
  expect(await user.command(['status', 'nothing'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no run nothing'),
  });
});

test('in Temporal, every activity has a summary', async () => {
  const { events } = await (await user.client()).workflow.getHandle(first.run).fetchHistory();
  const scheduled = events!.filter((event) => event.activityTaskScheduledEventAttributes);
  const summaries = scheduled.map(({ userMetadata }) => JSON.parse(String(userMetadata!.summary!.data)));
  expect(summaries).toEqual(expect.arrayContaining(['hi: learn the merges', 'main with factored: beam search']));
});

test('the embedded server keeps finished runs for years', async () => {
  const { config } = await (await user.client()).workflowService.describeNamespace({ namespace: 'default' });
  expect(Number(config!.workflowExecutionRetentionTtl!.seconds) / 86_400).toBe(3650);
});

test('translate needs nothing but the model, and gives the lines that were scored', async () => {
  const [{ model, translations, scores }] = first.systems;
  const elsewhere = scratch();
  cpSync(model, join(elsewhere, 'model'), { recursive: true });
  const options = { cwd: elsewhere, env: { DUBHASHI_HOME: undefined } };
  const translated = await dubhashi(['translate', '--model', 'model', join(user.folder, 'test.hi')], options);
  expect(translated).toEqual({ code: 0, stdout: text(translations.main), stderr: '' });
  expect(translated.stdout).toMatch(/^([A-Z][\w ']+[.?]\n){30}$/);
  expect(existsSync(join(elsewhere, '.dubhashi'))).toBe(false);
  const scored = await user.command(['score', translations.main, '--ref', 'test.en', '--json']);
  expect(JSON.parse(scored.stdout)[0].bleu).toBeCloseTo(scores.main.bleu, 2);
});

test('translate keeps every line, and passes on what it cannot read', async () => {
  const [sentence] = text(join(user.folder, 'test.hi')).split('\n');
  const [alone] = text(first.systems[0].translations.main).split('\n');
  const foreign = ['Zürich', 'https://example.org/a?b=1', '🙂', 'ॐ'];
  const word = 'क'.repeat(100_000);
  const lines = [
    `\uFEFF${sentence}\r`,
    '',
    '  ',
    sentence.replace(' ', ` ${foreign.join(' ')} `),
    word,
    `${sentence} `.repeat(800),
    'a\u2028b',
  ];
  const { stdout } = await dubhashi(['translate', '--model', first.systems[0].model], { input: lines.join('\n') });
  const output = stdout.split('\n');
  expect(output).toHaveLength(lines.length + 1);
  expect(output.slice(0, 3)).toEqual([alone, '', '']);
  expect(output[3].split(' ')).toEqual(expect.arrayContaining(foreign));
  expect(output[4]).toBe(word);
  expect(output[5].split(' ').length).toBeGreaterThan(2000);
  expect(stdout).not.toContain('<unk>');
});

test('translate gives the same lines from one process as from several', async () => {
  const [source, expected] = [join(user.folder, 'test.hi'), first.systems[0].translations.main].map(text);
  const { stdout } = await dubhashi(['translate', '--model', first.systems[0].model], { input: source.repeat(5) });
  expect(stdout).toBe(expected.repeat(5));
});

test('n-best lists are numbered by line, different, and best first', async () => {
  const [sentence, best] = [join(user.folder, 'test.hi'), first.systems[0].translations.main].map(
    (file) => text(file).split('\n')[0],
  );
  const translate = (...flags: string[]) =>
    dubhashi(['translate', '--model', first.systems[0].model, ...flags], { input: `\n${sentence}\n` });
  const [blank, ...rows] = (await translate('--n-best', '3')).stdout
    .split('\n')
    .slice(0, -1)
    .map((row) => row.split('\t'));
  expect(blank).toEqual(['1', '0.0000', '']);
  expect(rows.map(([line]) => line)).toEqual(['2', '2', '2']);
  expect(rows[0][2]).toBe(best);
  expect(new Set(rows.map((row) => row[2])).size).toBe(3);
  const scores = rows.map((row) => Number(row[1]));
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(await translate('--n-best', '3', '--beam', '2')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('at most its beam'),
  });
});

test("each model's curve is written for TensorBoard, and its stage says what it was trained on", () => {
  const events = readFileSync(join(user.home, 'runs', first.run, 'factored.1', 'events.out.tfevents'), 'latin1');
  expect(events.match(/dev\/bleu/g)).toHaveLength(3);
  expect(first.stages.find(({ name }) => name === 'train')?.summary).toMatch(
    /^600 steps on the .+ in (bfloat16|float32); best/,
  );
});

test('a warm start is good after a few steps, needs no treebank, and must have the settings of its model', async () => {
  const [{ model, scores }] = first.systems;
  const warm = { ...system, warmStart: model, factors: ['subwordTag', 'pos', 'morph', 'lemma'], steps: 5 };
  const settings = ['--set', 'analyser=null', '--set', `systems=${JSON.stringify({ warm })}`];
  const result = await user.run(...settings);
  expect(result.systems[0].scores.main.bleu).toBeGreaterThan(0.8 * scores.main.bleu);
  expect(readdirSync(result.systems[0].model)).toEqual(readdirSync(model));
  const refusal = async (setting: string) =>
    (await user.command(['run', 'recipe.yaml', ...settings, '--set', setting])).stderr;
  expect(await refusal('prepare.lowercase=true')).toContain('lowercase is false in the model and true in the recipe');
  expect(await refusal('systems.warm.warmStart=./nowhere')).toMatch(/systems.warm.warmStart: .*nowhere/);
});

test('translate refuses what is not a model', async () => {
  const refusal = await dubhashi(['translate', '--model', user.folder], { input: 'घर' });
  expect(refusal).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining("is not a model's folder") });
});

test('a second run computes nothing', async () => {
  const second = await user.run();
  expect(computed(second)).toEqual([]);
  expect(second.systems).toEqual(first.systems);
});

test('a changed option recomputes what depends on it', async () => {
  const narrower = await user.run('--set', 'systems.factored.beam=1');
  expect(computed(narrower).filter((stage) => !stage.startsWith('evaluate'))).toEqual(['translate main with factored']);
  const coarser = await user.run('--set', 'systems.factored.merges=50', '--until', 'encode');
  expect(computed(coarser)).toEqual(['bpe en', 'bpe hi', 'encode factored']);
});

test('a changed file recomputes what depends on it, and no further once the content is the same again', async () => {
  appendFileSync(join(user.folder, 'train.hi'), 'घर\n');
  appendFileSync(join(user.folder, 'train.en'), '\n');
  const changed = await user.run();
  const expected = ['clean train', 'download train.en', 'download train.hi', 'import train'];
  expect(computed(changed)).toEqual(expected);
  expect(text(join(changed.report, '..', 'dropped-clean.tsv'))).toContain('empty\ttrain.hi\t3001\tघर');
});
