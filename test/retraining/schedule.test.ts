// One schedule on the embedded server, step by step: each test starts where the one before it ended.
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import type { EmbeddedServer } from '../../workers/embedded.js';
import { files, patiently, project } from '../pipeline/project.js';
import { json, phrase, table } from './support.js';

const SECRETS = ['pass-word', 'to-ken'];
const user = project({
  corpus: { train: [{ file: 'data/*.tsv' }], dev: files('dev'), test: { main: files('test') } },
  systems: { classic: phrase },
});
/** It gives no ETag, so only the content can tell of a change. */
const site = { body: table(30, 40), open: Promise.resolve() };
const web = createServer(async ({ url, headers }, reply) => {
  await site.open;
  reply.statusCode = url?.endsWith(SECRETS[1]) && headers.authorization ? 200 : 403;
  reply.end(site.body);
});
const schedule = (...args: string[]) => user.command(['schedule', ...args]);
const fire = () => json(user, ['schedule', 'trigger', 'news', '--wait']);
const listed = async () => (await json(user, ['schedule', 'list']))[0];
let server: EmbeddedServer;

beforeAll(async () => {
  await once(web.listen(0, '127.0.0.1'), 'listening');
  mkdirSync(join(user.folder, 'data'));
  user.write('data/1.tsv', table(0, 30));
});
afterAll(() => {
  web.close();
  server?.release();
});

test('a schedule outlives the server that it was created on, and says that `up` is not running', async () => {
  const url = `http://me:${SECRETS[0]}@127.0.0.1:${(web.address() as AddressInfo).port}/more.tsv?key=${SECRETS[1]}`;
  const timing = ['--cron', '30 3 29 2 *', '--timezone', 'Asia/Kolkata'];
  const { stdout, stderr } = await schedule(
    'create',
    'news',
    'recipe.yaml',
    ...timing,
    '--set',
    `corpus.train.1.url=${url}`,
  );
  expect(stdout, stderr).toContain('Schedule news: 30 3 29 2 * (Asia/Kolkata)');
  expect(stderr).toMatch(/fire only while .*up.* runs, and it is not running/);
  server = await joinEmbeddedServer(user.home);
  expect(await listed()).toMatchObject({ name: 'news', next: expect.stringMatching(/-02-28T22:00:00/), firings: 0 });
});

test.each([
  [['news', 'recipe.yaml', '--every', '1d'], 'there is a schedule news already'],
  [['other', 'recipe.yaml', '--cron', '61 * * * *'], '61 * * * *'],
  [['other', 'recipe.yaml', '--every', '1d', '--warm'], '--warm needs a neural system'],
  [['other', 'recipe.yaml', '--every', '1d', '--gate', 'mian'], '--gate takes main'],
  [['../other', 'recipe.yaml', '--every', '1d'], 'cannot be a name'],
])('create %j is refused', async (args, message) => {
  expect(await schedule('create', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('the first firing trains; the next finds the same content and ends', async () => {
  const first = await fire();
  expect(first).toMatchObject({ outcome: 'promoted', promotion: { name: 'news', version: 1 } });
  user.write('data/1.tsv', table(0, 30));
  expect(await fire()).toEqual({ outcome: 'unchanged', summary: `nothing has changed since run ${first.run}` });
  expect((await schedule('list')).stdout).toMatch(/unchanged\n\nnews: nothing has changed/);
});

test('a firing that fails is not done: the next trains on the new file and the changed URL', async () => {
  user.write('data/2.tsv', table(40, 800));
  site.body = table(800, 810);
  user.write('data/3.tsv', 'no pairs here\n');
  expect((await schedule('trigger', 'news', '--wait')).code).toBe(2);
  expect((await listed()).last).toMatchObject({ outcome: 'failed', summary: expect.stringContaining('data/3.tsv') });
  rmSync(join(user.folder, 'data/3.tsv'));
  const { changes, promotion } = await fire();
  expect(changes).toMatch(/^new: data\/2\.tsv; changed: http:\/\/127\.0\.0\.1:\d+\/more\.tsv$/);
  expect(promotion.decision).toMatchObject({ outcome: 'promoted', version: 2, against: 1 });
});

test('a schedule does not bring back a model that was rolled back', async () => {
  await user.command(['models', 'rollback', 'news']);
  // Cleaning drops the repeated pair, so the same model comes of it.
  site.body += table(809, 810);
  expect((await fire()).promotion.decision).toMatchObject({
    version: 2,
    reason: expect.stringContaining('rolled back'),
  });
});

test('no secret is in the schedule, in a history or in the registry', async () => {
  const client = await user.client();
  const texts = [JSON.stringify((await client.schedule.getHandle('news').describe()).action.args)];
  for await (const { workflowId, runId } of client.workflow.list()) {
    const history = await client.workflow.getHandle(workflowId, runId).fetchHistory();
    const decoded = function (this: Record<string, unknown>, key: string, value: unknown) {
      return typeof value === 'string' && key === 'data' ? Buffer.from(value, 'base64').toString() : value;
    };
    texts.push(JSON.stringify(history, decoded));
  }
  for (const name of ['registry', 'schedules']) {
    texts.push(readFileSync(join(user.home, 'documents', name, 'news.json'), 'utf8'));
  }
  expect(texts.filter((text) => text.includes('more.tsv')).length).toBeGreaterThan(8);
  for (const secret of SECRETS) expect(texts.some((text) => text.includes(secret))).toBe(false);
});

test('while `up` runs it fires by itself, never twice at once, and pauses, resumes and goes', async () => {
  let answer = () => {};
  site.open = new Promise((resolve) => (answer = resolve));
  const url = `http://me@127.0.0.1:${(web.address() as AddressInfo).port}/more.tsv?${SECRETS[1]}`;
  const up = user.start('up');
  await vi.waitFor(() => expect(up.output.stdout).toContain('UI:'), patiently);
  const created = await schedule(
    'create',
    'fast',
    'recipe.yaml',
    '--every',
    '1s',
    '--set',
    `corpus.train.0={url: '${url}'}`,
  );
  expect(created.stderr).not.toContain('not running');
  await vi.waitFor(async () => expect((await listed()).skipped).toBeGreaterThan(0), patiently);
  await schedule('pause', 'fast');
  expect(await json(user, ['schedule', 'trigger', 'fast'])).toMatchObject({ started: false });
  expect(await listed()).toMatchObject({ name: 'fast', paused: true, firings: 1, last: { outcome: 'running' } });
  await schedule('resume', 'fast');
  const { paused, last } = await listed();
  expect(paused).toBe(false);
  await schedule('delete', 'fast');
  answer();
  expect((await listed()).name).toBe('news');
  expect((await (await user.client()).workflow.getHandle(last.id).describe()).status.name).toBe('TERMINATED');
});
