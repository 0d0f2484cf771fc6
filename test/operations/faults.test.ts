import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runCampaign } from '../../bench/faults/campaign.js';
import { strays } from '../../bench/faults/checks.js';
import { KINDS } from '../../bench/faults/kinds.js';
import type { KindName } from '../../bench/faults/kinds.js';
import { canFillDisk } from '../../bench/faults/machine.js';
import { planFaults } from '../../bench/faults/plan.js';
import { ACTIVITIES } from '../../bench/faults/recipe.js';
import { lossesIn } from '../../bench/faults/step-log.js';
import { scratch } from '../support/index.js';

const kinds = Object.keys(KINDS) as KindName[];

test(
  'two faults of each kind change no score, leave no process and lose no more than a checkpoint',
  { timeout: 1_200_000 },
  async ({ annotate }) => {
    const possible = canFillDisk(scratch()) ? kinds : kinds.filter((kind) => kind !== 'disk full');
    if (possible !== kinds) await annotate('This user may not mount a file system, so no disk is filled.', 'warning');
    const { struck } = await runCampaign(scratch(), planFaults(1, possible, 2), 6000);
    expect(struck.map(({ kind }) => kind).sort()).toEqual([...possible, ...possible].sort());
  },
);

test('any seed plans 50 faults that reach every stage, and the same ones each time', async () => {
  const property = fc.property(fc.nat(), (seed) => {
    const plan = planFaults(seed, kinds);
    expect(plan).toHaveLength(50);
    expect(new Set(plan.map(({ activity }) => activity))).toEqual(new Set(ACTIVITIES));
    expect(planFaults(seed, kinds)).toEqual(plan);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('the checks see lost updates and stray processes', () => {
  // A trainer's updates; it saves after each even one.
  const by = (trainer: number, ...steps: number[]) =>
    steps.flatMap((step) => [{ trainer, step }, ...(step % 2 ? [] : [{ trainer, step, saved: true }])]);
  // The checkpoint at 4 may not have reached the store, and the first trainer wakes for one more update.
  expect(lossesIn([...by(7, 1, 2, 3, 4), ...by(8, 3, 4, 5), ...by(7, 5)])).toEqual({ updates: 2, checkpoints: 0 });
  expect(lossesIn([...by(7, 1, 2, 3, 4, 5), ...by(8, 3)])).toEqual({ updates: 3, checkpoints: 1 });
  const processes = [
    { pid: 2, parent: 1, command: 'worker' },
    { pid: 3, parent: 2, command: 'trainer-process, idle' },
    { pid: 4, parent: 2, command: 'trainer-process, a second' },
    { pid: 5, parent: 1, command: 'trainer-process, orphaned' },
  ];
  expect(strays(processes, [2])).toEqual(['trainer-process, a second', 'trainer-process, orphaned']);
});
