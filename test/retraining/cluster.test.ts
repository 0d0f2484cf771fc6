import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import { files, project, system } from '../pipeline/project.js';
import { dubhashi, scratch, startDubhashi } from '../support/index.js';
import { startS3 } from '../support/s3.js';
import { json, table } from './support.js';

test('a worker that shares only Temporal and S3 retrains warm when a prefix grows', async () => {
  const [s3, server] = await Promise.all([startS3(), joinEmbeddedServer(scratch())]);
  onTestFinished(() => s3.stop().finally(server.release));
  const env = { ...s3.env, TEMPORAL_ADDRESS: server.address, DUBHASHI_STORE: `s3://${s3.bucket}/store` };
  const elsewhere = () => ({ cwd: scratch(), env: { ...env, DUBHASHI_HOME: undefined } });
  const worker = startDubhashi(['worker'], elsewhere());
  onTestFinished(() => void worker.child.kill('SIGKILL'));
  const { command, folder } = project({
    corpus: { train: [{ url: `s3://${s3.bucket}/incoming/` }], dev: files('dev'), test: { main: files('test') } },
    systems: { plain: { ...system, steps: 3, beam: 1 } },
  });
  const user = { command: (args: string[]) => command(args, env) };
  const fire = () => json(user, ['schedule', 'trigger', 'news', '--wait']);
  await Promise.all([s3.put('incoming/day #1.tsv', table(0, 60)), s3.put('incoming-not/x.tsv', 'x')]);

  const create = ['schedule', 'create', 'news', 'recipe.yaml', '--cron', '0 0 29 2 *', '--warm'];
  expect(await user.command(create)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('dev.hi is a local path'),
  });
  expect((await user.command([...create, '--local-files', 'frozen'])).code).toBe(0);
  rmSync(join(folder, 'dev.hi'));
  expect((await fire()).outcome).toBe('promoted');
  expect((await fire()).outcome).toBe('unchanged');

  await s3.put('incoming/2027/2.tsv', table(60, 120));
  const { changes, promotion } = await fire();
  expect(changes).toBe(`new: s3://${s3.bucket}/incoming/2027/2.tsv`);
  expect(promotion.decision).toMatchObject({ version: 2, against: 1, gate: { sentences: 30 } });
  const { versions } = await json(user, ['models', 'list', 'news']);
  expect(versions[1]).toMatchObject({
    unchecked: [],
    origin: { warmStart: { address: 'news@1', files: versions[0].files } },
  });
  await user.command(['models', 'export', 'news@2']);
  const { code, stdout } = await dubhashi(['translate', '--model', join(folder, 'news-2.tar')], {
    ...elsewhere(),
    input: 'घर\n\n',
  });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^.*\n\n$/)]);
});
