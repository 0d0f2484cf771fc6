// Writes into FOLDER what bench/python/gpu.py times on a GPU: the training step as XLA's programs, and the peer's text.
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { tensorflowEnvironment } from '../infra/tensorflow.js';
import { compiledPath } from '../mt/io/compiled.js';
import { neuralSchema } from '../mt/neural/options.js';
import { preparePeerText } from './opennmt.js';
import { dataPath, timeCommand, withTemporaryFolder } from './support.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { presets: { type: 'string', default: 'small,base' } },
});
if (positionals.length !== 1) throw new Error('Give the folder to write.');

for (const preset of values.presets.split(',')) {
  const folder = resolve(positionals[0], preset);
  await mkdir(folder, { recursive: true });
  await preparePeerText(folder, dataPath('verses'), neuralSchema.parse({ engine: 'neural', preset }));
  for (const optimiser of ['adam', 'muon']) {
    await withTemporaryFolder(async (dump) => {
      const env = {
        ...(await tensorflowEnvironment({ kind: 'cpu', name: 'any', bfloat16: true })),
        TF_XLA_FLAGS: '--tf_xla_auto_jit=2 --tf_xla_cpu_global_jit --tf_xla_enable_lazy_compilation=false',
        // A dump would leave out large constants. It is made before compiling, and the CPU's code runs only once.
        XLA_FLAGS: `--xla_dump_to=${dump} --xla_dump_large_constants --xla_backend_optimization_level=0`,
      };
      const record = [process.execPath, compiledPath('bench/gpu/record'), folder, dump, preset, optimiser];
      await timeCommand(record, { env, stdout: join(folder, `${optimiser}.json`) });
    });
  }
}
