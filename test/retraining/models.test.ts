// One user's registry, step by step: each test starts where the one before it ended.
import { NativeConnection, Worker } from '@temporalio/worker';
import { chmodSync, cpSync, existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cpuActivities } from '../../activities/index.js';
import { runFindings } from '../../api/runs/findings.js';
import { compiledPath } from '../../mt/io/compiled.js';
import { Registry } from '../../store/registry.js';
import { Store } from '../../store/store.js';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import type { EmbeddedServer } from '../../workers/embedded.js';
import { chosenCandidate } from '../../workflows/candidate.js';
import type { RunResult } from '../../workflows/run-state.js';
import { files, project, system } from '../pipeline/project.js';
import { dubhashi, scratch } from '../support/index.js';
import { json, phrase, table } from './support.js';

const user = project({
  corpus: { train: [{ file: 'large.tsv' }], dev: files('dev'), test: { main: files('test') } },
  systems: { classic: phrase, monotone: { ...phrase, reordering: [] } },
});
const store = new Store(user.home);
const source = readFileSync(join(user.folder, 'test.hi'), 'utf8');
const translate = (model: string) => user.command(['translate', '--model', model, 'test.hi']);
const translated = (run: RunResult) => readFileSync(run.systems[0].translations.main, 'utf8');
const promote = (status: number, ...args: string[]) => json(user, ['models', 'promote', ...args], status);
const set = (...settings: string[]) => settings.flatMap((setting) => ['--set', setting]);
let [small, large]: RunResult[] = [];
let server: EmbeddedServer;

beforeAll(async () => {
  server = await joinEmbeddedServer(user.home);
  user.write('large.tsv', table(0, 1200));
  // The small corpus holds five sentences of the large run's test set, and has a test set of its own.
  user.write('small.tsv', table(0, 40) + table(0, 5, 'test'));
  user.write('other.tsv', table(100, 130));
  large = await user.run();
  small = await user.run(
    ...set('corpus.train.0.file=small.tsv', 'corpus.test={other: {file: other.tsv}}', 'systems.monotone=null'),
  );
});
afterAll(() => server.release());

test("a run's model becomes the first version, and a better one replaces it on what neither has seen", async () => {
  expect((await promote(0, 'news', small.run)).decision).toMatchObject({ version: 1, outcome: 'promoted' });
  expect((await user.command(['models', 'promote', 'news', large.run])).stderr).toContain(
    '--system: classic, monotone',
  );
  const { decision } = await promote(0, 'news', large.run, '--system', 'classic');
  expect(decision).toMatchObject({ version: 2, against: 1, gate: { set: 'main', sentences: 25, leftOut: 5 } });
  expect(decision.gate.difference.low).toBeGreaterThan(0);

  const { production, versions } = await json(user, ['models', 'list', 'news']);
  expect(production).toBe(2);
  expect(versions[1].origin).toMatchObject({ run: large.run, scores: large.systems[0].scores });
  expect(await store.holds(Object.values(versions[1].origin.data.train))).toBe(true);
  expect((await translate('news')).stdout).toBe(translated(large));
  expect((await translate('news@1')).stdout).not.toBe(translated(large));
});

test('a gate set on which production was trained is refused, a worse model is too, and both are recorded', async () => {
  expect((await promote(1, 'news', small.systems[0].model)).decision.reason).toMatch(
    /30 sentences in the gate set other, it was trained or tuned on 0 and version 2 on 30/,
  );
  await promote(1, 'news', 'news@1', '--gate', 'main', '--metric', 'ter');
  const { stdout } = await user.command(['models', 'list', 'news']);
  expect(stdout).toMatch(/^2 +production/m);
  expect(stdout).toMatch(/news@1 refused: of the 30 [^]*news@1 refused: worse than version 2: TER/);
});

test('a candidate is compared again if production changes before the decision', async () => {
  await promote(0, 'race', 'news@1');
  const [client, activities] = [await user.client(), cpuActivities(store)];
  const verdicts: string[] = [];
  const decide: typeof activities.decide = async (name, decision) => {
    if (verdicts.push(`${decision.outcome} against ${decision.against}`) === 1) await promote(0, 'race', 'news@2');
    return activities.decide(name, decision);
  };
  const connection = await NativeConnection.connect({ address: server.address });
  const options = { connection, taskQueue: 'cpu-race', workflowBundle: { codePath: compiledPath('workflow-bundle') } };
  const worker = await Worker.create({ ...options, activities: { ...activities, decide } });
  const findings = await runFindings({ client, connection: { address: server.address } }, store, large.run);
  const offer = { name: 'race', metric: 'bleu', candidate: chosenCandidate(findings, { system: 'monotone', seed: 1 }) };
  await worker
    .runUntil(client.workflow.execute('promotion', { workflowId: 'race', taskQueue: 'cpu-race', args: [offer] }))
    .finally(() => connection.close());
  expect(verdicts).toEqual(['promoted against 1', 'refused against 3']);
  const { production, decisions } = await new Registry(store).get('race');
  expect([production, decisions.map(({ version }) => version)]).toEqual([3, [1, 3, 2]]);
});

test('a warm start from an exported file has seen what that model was trained on', async () => {
  const neural = `systems={plain: ${JSON.stringify({ ...system, steps: 2, beam: 1 })}}`;
  const first = await user.run(
    ...set('corpus.train.0.file=small.tsv', 'corpus.test={other: {file: other.tsv}}', neural),
    ...['--until', 'train'],
  );
  await user.command(['models', 'export', first.systems[0].model, '--out', 'first.tar']);
  user.write('fresh.tsv', table(2000, 2040));
  user.write('inherited.tsv', table(0, 5, 'test'));
  const warm = await user.run(
    ...set('corpus.train.0.file=fresh.tsv', 'corpus.test={old: {file: inherited.tsv}}', neural),
    ...[...set('systems.plain.warmStart=first.tar'), '--until', 'train'],
  );
  expect((await promote(1, 'news', warm.run)).decision.reason).toContain('trained or tuned on 5 and version 2 on 0');
});

test('an export translates with no store, where a model from elsewhere is compared only on trust', async () => {
  expect((await user.command(['models', 'export', 'news'])).stdout).toBe('news-2.tar\n');
  const elsewhere = scratch();
  cpSync(join(user.folder, 'news-2.tar'), join(elsewhere, 'news.tar'));
  const options = { cwd: elsewhere, input: source, env: { DUBHASHI_HOME: undefined, TEMPORAL_ADDRESS: '127.0.0.1:1' } };
  expect((await dubhashi(['translate', '--model', 'news.tar'], options)).stdout).toBe(translated(large));
  expect(existsSync(join(elsewhere, '.dubhashi'))).toBe(false);

  const changed = join(elsewhere, 'changed');
  cpSync(large.systems[0].model, changed, { recursive: true });
  writeFileSync(join(changed, 'phrase.json'), '\n', { flag: 'a' });
  expect((await promote(1, 'news', changed)).decision.reason).toContain('nothing here records what it was trained on');
  expect((await promote(1, 'news', changed, '--assume-unseen')).decision.reason).toContain('not significantly');
  truncateSync(join(changed, 'lm.safetensors'), 999);
  expect((await user.command(['models', 'promote', 'new', changed])).stderr).toMatch(/changed cannot be read.*lm\./);
});

test('a damaged model is refused by name, and a rollback puts back the one before', async () => {
  const [, { files: stored }] = (await new Registry(store).get('news')).versions;
  const path = store.local.path(stored['phrases.safetensors']);
  chmodSync(path, 0o644);
  writeFileSync(path, 'damage', { flag: 'r+' });
  for (const args of [
    ['translate', '--model'],
    ['models', 'export'],
  ]) {
    const { code, stderr } = await user.command([...args, 'news']);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/news@2 is damaged: phrases\.safetensors/)]);
  }
  expect((await user.command(['models', 'rollback', 'news', '--to', '3'])).stderr).toContain('replaced: 1');
  expect(await json(user, ['models', 'rollback', 'news'])).toMatchObject({ version: 1, against: 2 });
  expect((await translate('news')).stdout).toBe((await translate(small.systems[0].model)).stdout);
  expect((await user.command(['models', 'rollback', 'news'])).stderr).toContain('no earlier version');
});
