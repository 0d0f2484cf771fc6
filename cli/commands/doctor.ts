import type { Command } from 'commander';
import { statfs } from 'node:fs/promises';
import { Subprocess } from '../../activities/subprocess.js';
import { cacheFolder } from '../../infra/cache.js';
import { findDevice } from '../../infra/device.js';
import { tensorflowEnvironment } from '../../infra/tensorflow.js';
import { usableCores } from '../../mt/io/cores.js';
import { checkStore } from '../../store/check.js';
import { Store } from '../../store/store.js';
import { usableMemory } from '../../workers/capacity.js';
import { withTemporal } from '../../workers/temporal.js';

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

/** Each tries a part for real, and says what it found or throws. */
const CHECKS: Record<string, () => Promise<string>> = {
  async Store() {
    const store = new Store();
    const { bavail, bsize } = await store.scratch.use((folder) => statfs(folder));
    await checkStore(store);
    const home = `${store.home} is writable, with ${gigabytes(bavail * bsize)} free`;
    return store.remote ? `${store.address} takes conditional writes, and ${home}` : home;
  },
  Temporal: () =>
    withTemporal(async ({ client, connection, embedded }) => {
      await client.workflowService.describeNamespace({ namespace: client.options.namespace });
      const { serverVersion } = await client.workflowService.getSystemInfo({});
      return `${embedded ? 'embedded server' : 'server'} ${serverVersion} answers at ${connection.address}`;
    }),
  async TensorFlow() {
    type SelfTest = typeof import('../../mt/neural/tensorflow/self-test.js');
    const child = new Subprocess<SelfTest>('mt/neural/tensorflow/self-test', await tensorflowEnvironment());
    const version = await child.call('selfTest', []).finally(() => child.stop());
    const { kind, name, bfloat16 } = findDevice();
    return `${version} runs on the ${kind === 'cuda' ? 'GPU' : 'CPU'} (${name}), and trains in ${bfloat16 ? 'bfloat16' : 'float32'}`;
  },
};

export function register(program: Command): void {
  program
    .command('doctor')
    .description('Check that this machine can train, and install what is missing.')
    .action(async () => {
      console.log(`Node ${process.versions.node}, ${usableCores()} cores, ${gigabytes(usableMemory())} of memory`);
      console.log(`Programs and libraries are kept in ${cacheFolder()}`);
      for (const [name, check] of Object.entries(CHECKS)) {
        try {
          console.log(`✓ ${name}: ${await check()}`);
        } catch (error) {
          console.log(`✗ ${name}: ${(error as Error).message}`);
          process.exitCode = 1;
        }
      }
    });
}
