import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { historiesOf, readableHistory } from '../../bench/histories.js';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import type { RunResult } from '../../workflows/run-state.js';
import { files, project, runIdIn, system } from '../pipeline/project.js';
import { scratch } from '../support/index.js';
import { startS3 } from '../support/s3.js';
import { startWorker } from './support.js';

const LOGIN = Buffer.from('hush-user:hush-password').toString('base64');

test('no credential reaches a history, a log, a report or a model, when the worker shares only Temporal and S3', async () => {
  const s3 = await startS3();
  onTestFinished(() => s3.stop());
  const variable = (name: string) => `\${${name}}`;
  const user = project({
    corpus: {
      train: [{ files: { hi: variable('HI'), en: 'train.en' } }],
      dev: files('dev'),
      test: { main: files('test') },
    },
    analyser: { treebank: { train: { url: variable('TREEBANK') } } },
    systems: {
      factored: { ...system, factors: ['pos'], steps: 2 },
      classic: { engine: 'phrase', tuningRounds: 0, beam: 2 },
    },
  });
  // It redirects to a signed address, and fails for a while there, so that failures are recorded and logged too.
  let refusals = 5;
  const server = createServer(({ url, headers }, response) => {
    const { pathname, search } = new URL(url!, 'http://127.0.0.1');
    if (headers.authorization !== `Basic ${LOGIN}` || pathname === '/absent') response.writeHead(403).end(url);
    else if (search === '?token=hush-token')
      response.writeHead(302, { location: `${pathname}?signature=hush-signature` }).end();
    else if (pathname === '/train.hi' && refusals-- > 0) response.writeHead(503, { 'retry-after': '0' }).end(url);
    else response.writeHead(200).end(readFileSync(join(user.folder, pathname)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = (name: string) => `http://hush-user:hush-password@${host}/${name}?token=hush-token`;

  const temporal = await joinEmbeddedServer(user.home);
  onTestFinished(temporal.release);
  const shared = {
    ...s3.env,
    TEMPORAL_ADDRESS: temporal.address,
    DUBHASHI_STORE: `s3://${s3.bucket}/secrets`,
    DUBHASHI_DEBUG: '1',
  };
  const worker = await startWorker(user, { ...shared, DUBHASHI_HOME: scratch() });
  const run = (changes: object) =>
    user.command(['run', 'recipe.yaml', '--json'], {
      ...shared,
      HI: url('train.hi'),
      TREEBANK: url('treebank.conllu'),
      ...changes,
    });
  const good = await run({});
  const [forbidden, malformed] = [await run({ HI: url('absent') }), await run({ TREEBANK: url('train.en') })];
  expect([good.code, forbidden.code, malformed.code], good.stderr).toEqual([0, 2, 2]);
  const mistyped = await run({ HI: url('train.hi').replace('http', 'htp') });
  expect(mistyped.code).toBe(2);

  const client = await user.client();
  const histories = await Promise.all(
    [good, forbidden, malformed].map(({ stderr }) => historiesOf(client, runIdIn(stderr))),
  );
  const { report, systems }: RunResult = JSON.parse(good.stdout);
  const contents = (folder: string) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
      .join();
  const shown = {
    histories: histories.flat().map(readableHistory).join(),
    commands: [good, forbidden, malformed, mistyped].map(({ stdout, stderr }) => stdout + stderr).join(),
    worker: worker.output.stderr,
    report: contents(dirname(report)),
  };
  for (const [place, text] of Object.entries(shown)) expect(text.includes(`http://${host}/train.hi`), place).toBe(true);
  const secret = new RegExp(`.{0,80}(hush-|${LOGIN}|${s3.env.AWS_SECRET_ACCESS_KEY}|${s3.env.AWS_ACCESS_KEY_ID})`);
  for (const text of [...Object.values(shown), ...systems.map(({ model }) => contents(model))])
    expect(secret.exec(text)?.[0]).toBeUndefined();
});
