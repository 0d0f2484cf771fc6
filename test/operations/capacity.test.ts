import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cpuQuota } from '../../mt/io/cores.js';
import { stageSlots } from '../../workers/capacity.js';
import { scratch } from '../support/index.js';

const v1 = (group: string, quota: number) => ({
  [`cpu/${group}cpu.cfs_quota_us`]: `${quota}\n`,
  [`cpu/${group}cpu.cfs_period_us`]: '100000\n',
});

test.each([
  ['a container', '0::/\n', { 'cpu.max': '250000 100000\n' }, 2.5],
  ['no quota', '0::/\n', { 'cpu.max': 'max 100000\n' }, Infinity],
  ['a service in a slice', '0::/a/b\n', { 'a/cpu.max': '50000 50000\n', 'a/b/cpu.max': '400000 100000\n' }, 1],
  ['a v1 container, which sees only its own group', '3:cpuset:/x\n2:cpu,cpuacct:/docker/1\n0::/\n', v1('', 300000), 3],
  ['a v1 service', '1:cpu:/a\n', { ...v1('', -1), ...v1('a/', 200000) }, 2],
  ['no control groups', '', {}, Infinity],
])('the quota of %s', (_, groups, files, cores) => {
  const root = scratch();
  const inCgroup = Object.entries(files).map(([path, text]) => [`sys/fs/cgroup/${path}`, text]);
  for (const [path, text] of [['proc/self/cgroup', groups], ...inCgroup]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  expect(cpuQuota(root)).toBe(cores);
});

test('a worker runs a stage for each core, as far as its memory goes, and always one', () => {
  const GIB = 2 ** 30;
  expect([stageSlots(4, 64 * GIB), stageSlots(64, 7 * GIB), stageSlots(8, GIB)]).toEqual([4, 3, 1]);
});
