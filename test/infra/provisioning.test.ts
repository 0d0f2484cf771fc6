import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { installOnce } from '../../infra/cache.js';
import { condaEnvironment } from '../../infra/conda.js';
import { findDevice } from '../../infra/device.js';
import { dubhashi, scratch } from '../support/index.js';

const cache = process.env.DUBHASHI_CACHE;
beforeEach(() => void vi.stubEnv('DUBHASHI_CACHE', scratch()));
afterEach(() => void vi.unstubAllEnvs());

test('an installation runs once for all who want it, and one that failed starts afresh', async () => {
  let installs = 0;
  async function install(folder: string) {
    mkdirSync(folder);
    writeFileSync(join(folder, `attempt ${++installs}`), '');
    if (installs === 1) throw new Error('no network');
  }
  await expect(installOnce('tool', install)).rejects.toThrow('no network');
  const [folder] = await Promise.all([installOnce('tool', install), installOnce('tool', install)]);
  expect([installs, readdirSync(folder)]).toEqual([2, ['attempt 2']]);
});

/** A release whose micromamba is a shell script. */
async function serveMicromamba(script: string, checksum = createHash('sha256').update(script).digest('hex')) {
  const server = createServer((request, response) =>
    response.end(request.url!.endsWith('.sha256') ? `${checksum}\n` : script),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  vi.stubEnv('DUBHASHI_MICROMAMBA_RELEASE', `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  vi.stubEnv('PATH', scratch());
}

test('with no conda client, micromamba is downloaded and asked for conda-forge alone', async () => {
  await serveMicromamba('#!/bin/sh\necho "$@" > "$4"\n');
  const called = readFileSync(await condaEnvironment('tool', ['tool=1']), 'utf8');
  expect(called).toMatch(/^create .* --override-channels --channel conda-forge tool=1\n$/);
});

test('a micromamba that fails its checksum is not run, and a failed installation says why', async () => {
  await serveMicromamba('#!/bin/sh\n', 'f'.repeat(64));
  await expect(condaEnvironment('tool', ['tool'])).rejects.toThrow('does not match its published checksum');
  await serveMicromamba('#!/bin/sh\necho "nothing provides tool" >&2; exit 1\n');
  await expect(condaEnvironment('tool', ['tool'])).rejects.toThrow(
    /Installing tool .* failed[^]*nothing provides tool/,
  );
});

test('a GPU is chosen when the driver shows one, unless it is hidden', () => {
  const bin = scratch();
  vi.stubEnv('PATH', bin);
  vi.stubEnv('CUDA_VISIBLE_DEVICES', undefined);
  expect(findDevice().kind).toBe('cpu');
  vi.stubEnv('CUDA_VISIBLE_DEVICES', '0');
  expect(findDevice).toThrow('GPU 0 was asked for');
  const gpus = 'echo "0, GPU-aa11, Tesla T4, 7.5"; echo "1, GPU-bb22, NVIDIA A100, 8.0"';
  writeFileSync(join(bin, 'nvidia-smi'), `#!/bin/sh\n${gpus}\n`, { mode: 0o755 });
  vi.stubEnv('CUDA_VISIBLE_DEVICES', undefined);
  expect(findDevice()).toEqual({ kind: 'cuda', name: 'Tesla T4', bfloat16: false, id: 'GPU-aa11' });
  for (const wanted of ['1,0', 'GPU-bb']) {
    vi.stubEnv('CUDA_VISIBLE_DEVICES', wanted);
    expect(findDevice()).toEqual({ kind: 'cuda', name: 'NVIDIA A100', bfloat16: true, id: 'GPU-bb22' });
  }
  vi.stubEnv('CUDA_VISIBLE_DEVICES', '2');
  expect(findDevice).toThrow('GPU 2 was asked for');
  vi.stubEnv('CUDA_VISIBLE_DEVICES', '-1');
  expect(findDevice().kind).toBe('cpu');
});

test('doctor tries each part, and fails if one does', async () => {
  const env = { DUBHASHI_CACHE: cache, DUBHASHI_HOME: scratch(), TEMPORAL_ADDRESS: undefined };
  const well = await dubhashi(['doctor'], { env });
  expect([well.code, well.stdout]).toEqual([0, expect.stringMatching(/✓ Store.*\n✓ Temporal.*\n✓ TensorFlow: 2\.19/)]);
  writeFileSync(join(env.DUBHASHI_HOME, 'file'), '');
  const ill = await dubhashi(['doctor'], { env: { ...env, DUBHASHI_HOME: join(env.DUBHASHI_HOME, 'file') } });
  expect([ill.code, ill.stdout]).toEqual([1, expect.stringContaining('✗ Store')]);
});
