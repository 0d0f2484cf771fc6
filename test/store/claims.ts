import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { cached } from '../../activities/stage.js';
import { caller } from '../../store/caller.js';
import type { Claim } from '../../store/claims.js';
import { seal } from '../../store/sealed.js';
import type { Store } from '../../store/store.js';
import { names, text, writing } from './support.js';

export function claimTests(fresh: () => () => Store) {
  test('of five processes that need one stage, one computes it', async () => {
    const open = fresh();
    const compute = vi.fn((out: string) => sleep(300).then(() => writing('text')(out)));
    const outputs = await Promise.all([1, 2, 3, 4, 5].map(() => cached(open(), 'key', compute)));
    expect([compute.mock.calls.length, outputs.filter(({ cached }) => !cached).length]).toEqual([1, 1]);
    expect(await names(open(), 'claims/')).toEqual([]);
  });

  test("a dead holder's claim lapses, and a living one's does not", async () => {
    const open = fresh();
    const waiting = new AbortController();
    const pulse = { label: 'clean' };
    await open().claims.hold('living', async () => {
      const waiter = cached(open(), 'living', writing('text'), { pulse, signal: waiting.signal });
      await vi.waitUntil(() => pulse.label === 'clean (another run is doing it)', 60_000);
      await open().backend.write('claims/dead.json', seal({ token: 'dead' }));
      expect((await cached(open(), 'dead', writing('text'))).cached).toBe(false);
      waiting.abort(new Error('still waiting'));
      await expect(waiter).rejects.toThrow('still waiting');
    });
  });

  test('a retry takes over from its frozen attempt, whose late output changes nothing', async () => {
    const open = fresh();
    const as = <T>(attempt: number, work: () => T) => caller.run({ execution: 'run', activity: '1', attempt }, work);
    const late = await as(1, () =>
      cached(open(), 'key', async (out, stop) => {
        await as(2, () => cached(open(), 'key', writing('retry')));
        await vi.waitUntil(() => stop.aborted, 60_000);
        await writing('late')(out);
      }),
    );
    for (const { files } of [late, (await open().readRecord('key'))!])
      expect(await text(open(), files.file)).toBe('retry');

    const overtaken = async (claim: Claim) => {
      await open().backend.write('claims/key.json', seal({ token: 'another' }));
      await claim.confirm();
    };
    await expect(open().claims.hold('key', overtaken)).rejects.toThrow('another has taken over');
    expect(await names(open(), 'claims/')).toEqual(['claims/key.json']);
  });
}
