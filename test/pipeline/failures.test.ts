import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { computed, files, patiently, project, runIdIn, system } from './project.js';

test('a bad corpus fails the run with its cause, on the first attempt', async () => {
  const user = project({});
  user.write('dev.en', 'One line.\n');
  const { code, stdout, stderr } = await user.command(['run', 'recipe.yaml']);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/dev\.hi has 30 and dev\.en has 1/);
  const { events } = await (await user.client()).workflow.getHandle(runIdIn(stderr)).fetchHistory();
  expect(new Set(events!.flatMap((event) => event.activityTaskStartedEventAttributes?.attempt ?? []))).toEqual(
    new Set([1]),
  );
  expect((await user.command(['status', runIdIn(stderr)])).stdout).toMatch(/: failed\n[^]*dev\.en has 1/);
});

test('a local file is checked against its checksum', async () => {
  const user = project({ corpus: { train: [{ file: 'train.hi', sha256: 'a'.repeat(64) }] } });
  const refusal = { code: 2, stderr: expect.stringContaining('train.hi: the checksum is wrong') };
  expect(await user.command(['run', 'recipe.yaml'])).toMatchObject(refusal);
});

test('a loss that is no longer a number stops the run', async () => {
  const user = project({ systems: { wild: { ...system, steps: 50, learningRate: 1e30 } } });
  const { code, stderr } = await user.command(['run', 'recipe.yaml']);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/training diverged: the loss is \w+ at step \d+/)]);
});

test('training stops early when dev no longer improves', async () => {
  const stuck = { ...system, steps: 1000, validateEvery: 2, patience: 3, learningRate: 1e-30 };
  const { stages } = await project({ systems: { stuck } }).run('--until', 'train');
  expect(stages.at(-1)).toMatchObject({
    name: 'train',
    summary: expect.stringMatching(/^8 steps on .*; best at step 2:/),
  });
});

test('a workflow started without the CLI, with a bad recipe, fails and does not hang', async () => {
  const user = project({});
  const up = user.start('up');
  await expect.poll(() => up.output.stdout, patiently).toContain('UI:');
  const start = { workflowId: 'bad', taskQueue: 'cpu', args: [{ recipe: { name: 'bad' } }] };
  const result = (await user.client()).workflow.execute('experiment', start);
  await expect(result).rejects.toMatchObject({ cause: { type: 'InputError', nonRetryable: true } });
});

test('URLs are retried, verified and fetched again only when they change, and their secrets stay out of the run', async () => {
  const user = project({ corpus: { train: [files('train')] } });
  const content = (name: string) => readFileSync(join(user.folder, name));
  const digest = (name: string) => createHash('sha256').update(content(name)).digest('hex');
  let refusals = 7;
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://127.0.0.1');
    if (pathname === '/train.hi' && refusals-- > 0) return void response.writeHead(503, { 'retry-after': '0' }).end();
    if (search !== '?token=hush-hush') return void response.writeHead(403).end();
    response.writeHead(200, { etag: `"${digest(pathname)}"` }).end(content(pathname));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = (name: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}`;
  const settings = (sha256: string) => [
    ...['--set', `corpus.train.0.files.hi={ url: "${url('train.hi')}?token=hush-hush", sha256: "${sha256}" }`],
    ...['--set', `corpus.train.0.files.en=${url('train.en')}?token=hush-hush`, '--until', 'clean'],
  ];

  const result = await user.run(...settings(digest('train.hi')));
  expect(computed(result)).toEqual(expect.arrayContaining([`download ${url('train.hi')}`, 'split dev', 'split test']));
  const { events } = await (await user.client()).workflow.getHandle(result.run).fetchHistory();
  expect(events!.some((event) => event.activityTaskStartedEventAttributes?.attempt === 2)).toBe(true);
  const history = JSON.stringify(
    events!.map((event) => ({ ...event })),
    function (key, value) {
      return key === 'data' ? Buffer.from(value, 'base64').toString() : value;
    },
  );
  for (const shown of [history, readFileSync(result.report, 'utf8')]) {
    expect(shown).toContain(url('train.en'));
    expect(shown).not.toContain('hush');
  }

  expect(computed(await user.run(...settings(digest('train.hi'))))).toEqual([]);
  user.write('train.en', content('train.en').toString().replace('.', '!'));
  expect(computed(await user.run(...settings(digest('train.hi'))))).toContain(`download ${url('train.en')}`);
  const wrong = await user.command(['run', 'recipe.yaml', ...settings('f'.repeat(64))]);
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('the checksum is wrong') });
});
