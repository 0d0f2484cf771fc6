import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import type { Decision } from '../../store/model-version.js';
import { Registry } from '../../store/registry.js';
import { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';
import { startS3 } from '../support/s3.js';

const text = { source: 'hi', target: 'en', lowercase: false, removePunctuation: false } as const;
const model = (content: string) =>
  ({ files: { file: content }, engine: 'phrase', text, beam: 5, seen: '', unchecked: [] as string[] }) as const;
const decision = (outcome: Decision['outcome'], version: number, against?: number): Decision => ({
  ...{ id: `${outcome} ${version} ${against}`, time: '', reason: '' },
  ...{ outcome, version, against },
});

let s3: Awaited<ReturnType<typeof startS3>>;
beforeAll(async () => {
  s3 = await startS3();
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
});
afterAll(() => s3.stop());

describe.each(['a folder', 'S3'])('on %s', (kind) => {
  const home = scratch();
  const registry = () =>
    new Registry(kind === 'S3' ? new Store(scratch(), `s3://${s3.bucket}/store`) : new Store(home, ''));

  test('eight promotions at once all get a version, and each is decided against the one before it', async () => {
    async function promote(content: string) {
      const own = registry();
      const { version } = await own.register('समाचार', model(content));
      while (!(await own.decide('समाचार', decision('promoted', version, (await own.get('समाचार')).production))));
    }
    await Promise.all([...'abcdefgh'].map(promote));
    const [{ versions, decisions, earlier, production }] = await registry().all();
    expect(versions.map(({ files }) => files.file).sort()).toEqual([...'abcdefgh']);
    const order = decisions.map(({ version }) => version);
    expect(order.toSorted()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(decisions.map(({ against }) => against)).toEqual([undefined, ...order.slice(0, -1)]);
    expect([...earlier, production]).toEqual(order);
  });

  test('a retry changes nothing, a stale decision does not stand, and a number is never given twice', async () => {
    const models = registry();
    for (const content of 'abac') await models.register('news', model(content));
    const steps = [
      decision('promoted', 1),
      decision('promoted', 2, 1),
      decision('promoted', 1),
      decision('refused', 3, 1),
    ];
    const stood = [];
    for (const step of steps) stood.push(await models.decide('news', step));
    expect(stood).toEqual([true, true, true, false]);
    expect(await models.get('news')).toMatchObject({
      production: 2,
      earlier: [1],
      decisions: steps.slice(0, 2).map(({ id }) => ({ id })),
    });

    await expect(models.removeVersion('news', 2)).rejects.toThrow('news@2 is in production');
    for (const version of [1, 3]) await models.removeVersion('news', version);
    await expect(models.decide('news', decision('promoted', 3, 2))).rejects.toThrow('has no version 3');
    expect((await models.register('news', model('d'))).version).toBe(4);
    expect((await models.get('news')).earlier).toEqual([]);
  });
});
