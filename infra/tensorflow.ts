import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import which from 'which';
import { packagePath } from '../mt/io/compiled.js';
import { cacheFolder, installOnce } from './cache.js';
import { condaEnvironment } from './conda.js';
import { findDevice } from './device.js';
import { installStep } from './step.js';

const BINDING_PACKAGE = '@tensorflow/tfjs-node-gpu';

/** Installs TensorFlow if it is missing, and returns the variables that a process needs at its start to use it. */
export async function tensorflowEnvironment(device = findDevice()): Promise<Record<string, string>> {
  const name = `tensorflow-2.19-${device.kind}`;
  const library = await condaEnvironment(name, [`libtensorflow=2.19.*=${device.kind}*`]);
  const binding = await installOnce(`${name}-binding`, (folder) => buildBinding(folder, library));
  return {
    DUBHASHI_BINDING: join(binding, 'tfjs_binding.node'),
    DUBHASHI_DEVICE: JSON.stringify(device),
    // TensorFlow needs a newer C++ library than most systems have, and Node loads the system's unless this comes
    // first. LD_PRELOAD splits its value at spaces, so the folder goes in LD_LIBRARY_PATH.
    LD_PRELOAD: 'libstdc++.so.6',
    LD_LIBRARY_PATH: [join(library, 'lib'), process.env.LD_LIBRARY_PATH].filter(Boolean).join(':'),
    // Keep freed tensors' memory, which malloc would hand back to the kernel and fault in again on every step.
    MALLOC_MMAP_THRESHOLD_: String(2 ** 30),
    MALLOC_TRIM_THRESHOLD_: String(2 ** 32),
    TF_CPP_MIN_LOG_LEVEL: '2',
    TF_ENABLE_ONEDNN_OPTS: '1',
    ...(device.id && (await gpuEnvironment(device.id))),
  };
}

/** One GPU, of which the process takes only the memory that it needs, and XLA to compile for it. */
async function gpuEnvironment(id: string): Promise<Record<string, string>> {
  const tools = await condaEnvironment('cuda-tools-12', ['cuda-nvcc-tools=12']);
  return {
    CUDA_VISIBLE_DEVICES: id,
    TF_FORCE_GPU_ALLOW_GROWTH: 'true',
    TF_XLA_FLAGS: process.env.TF_XLA_FLAGS ?? '--tf_xla_auto_jit=2',
    // XLA needs ptxas and libdevice, and does not look for them in a conda environment.
    XLA_FLAGS: `--xla_gpu_cuda_data_dir=${JSON.stringify(tools)} ${process.env.XLA_FLAGS ?? ''}`,
  };
}

/**
 * The package's own install script downloads a TensorFlow too old for current GPUs. Its binding uses only the stable
 * C API, so it is fetched without that script and compiled against conda-forge's library.
 */
async function buildBinding(folder: string, library: string): Promise<void> {
  const { peerDependencies } = JSON.parse(await readFile(packagePath('package.json'), 'utf8'));
  const version: string = peerDependencies[BINDING_PACKAGE];
  await mkdir(folder);
  const pack = ['pack', `${BINDING_PACKAGE}@${version}`, '--ignore-scripts'];
  await installStep(`Fetching ${BINDING_PACKAGE}`, 'npm', pack, folder);
  const unpack = ['-xzf', `tensorflow-tfjs-node-gpu-${version}.tgz`, '--strip-components=2', 'package/binding'];
  await installStep('Unpacking its binding', 'tar', unpack, folder);

  const nodeHeaders: string = createRequire(import.meta.url)('node-api-headers').include_dir;
  const lib = join(library, 'lib');
  const compile = [
    ...['-std=c++17', '-O2', '-shared', '-fPIC', '-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'],
    ...['-I', nodeHeaders, '-I', join(library, 'include'), 'tfjs_backend.cc', 'tfjs_binding.cc'],
    ...['-L', lib, '-ltensorflow', '-ltensorflow_framework', '-o', 'tfjs_binding.node'],
  ];
  await installStep('Compiling the binding', await compiler(), compile, folder);
}

async function compiler(): Promise<string> {
  const own = await which('g++', { nothrow: true });
  if (own) return own;
  if (/\s/.test(cacheFolder())) {
    throw new Error(
      "conda-forge's compiler fails in a path with spaces: install g++, or set DUBHASHI_CACHE elsewhere.",
    );
  }
  return join(await condaEnvironment('compiler', ['gxx']), 'bin', 'g++');
}
