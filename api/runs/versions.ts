import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { findDevice } from '../../infra/device.js';
import { packagePath } from '../../mt/io/compiled.js';
import type { Versions } from '../../workflows/run-state.js';

/** What a run's figures can depend on, beside its recipe and its data. `tensorflow` is its environment, if it is used. */
export function currentVersions(tensorflow?: Record<string, string>): Versions {
  const { name, bfloat16 } = findDevice();
  return {
    Dubhashi: JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version,
    'Node.js': `${process.versions.node} on ${process.platform} ${process.arch}, with Unicode ${process.versions.unicode}`,
    'Temporal SDK': createRequire(import.meta.url)('@temporalio/client/package.json').version,
    ...(tensorflow && { TensorFlow: `${build(tensorflow)}, in ${bfloat16 ? 'bfloat16' : 'float32'}` }),
    Processor: name,
  };
}

/** conda keeps a file named after each package's exact build. */
function build({ LD_LIBRARY_PATH }: Record<string, string>): string {
  const packages = readdirSync(join(LD_LIBRARY_PATH.split(':')[0], '..', 'conda-meta'));
  return packages.flatMap((file) => (file.startsWith('libtensorflow-') ? basename(file, '.json') : [])).join();
}
