import which from 'which';
import { cacheFolder, installOnce } from './cache.js';
import { installStep } from './step.js';

/** Returns the folder of an environment with these conda-forge packages, installing it the first time. */
export function condaEnvironment(name: string, packages: string[]): Promise<string> {
  return installOnce(name, async (folder) => {
    const client = await which('micromamba');
    const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
    await installStep(`Installing ${name} in ${cacheFolder()}`, client, [...args, ...packages]);
  });
}
