import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { cacheFolder, installOnce } from './cache.js';
import { installStep } from './step.js';

const MICROMAMBA_RELEASE = 'https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0';

/** Returns the folder of an environment with these conda-forge packages, installing it the first time. */
export function condaEnvironment(name: string, packages: string[]): Promise<string> {
  return installOnce(name, async (folder) => {
    if (process.platform !== 'linux') {
      throw new Error(`Dubhashi installs ${name} on Linux only: run it under WSL2 or in a Linux container.`);
    }
    const create = ['create', '--yes', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
    await installStep(`Installing ${name} in ${cacheFolder()}`, await condaClient(), [...create, ...packages]);
  });
}

/** The user's own conda client, or else micromamba from its makers' release. */
async function condaClient(): Promise<string> {
  for (const name of ['micromamba', 'mamba', 'conda']) {
    const found = await which(name, { nothrow: true });
    if (found) return found;
  }
  return join(await installOnce('micromamba', downloadMicromamba), 'micromamba');
}

async function downloadMicromamba(folder: string): Promise<void> {
  const release = process.env.DUBHASHI_MICROMAMBA_RELEASE || MICROMAMBA_RELEASE;
  const address = `${release}/micromamba-linux-${process.arch === 'arm64' ? 'aarch64' : '64'}`;
  const [program, checksum] = await Promise.all([get(address), get(`${address}.sha256`)]);
  if (!checksum.toString().startsWith(createHash('sha256').update(program).digest('hex'))) {
    throw new Error(`${address} does not match its published checksum.`);
  }
  await mkdir(folder);
  await writeFile(join(folder, 'micromamba'), program, { mode: 0o755 });
}

async function get(address: string): Promise<Buffer> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) {
    throw new Error(`Could not download ${address}. Put micromamba, mamba or conda on the PATH and try again.`);
  }
  return Buffer.from(await response.arrayBuffer());
}
