import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export interface Device {
  kind: 'cpu' | 'cuda';
  name: string;
  /** Whether the hardware multiplies bfloat16 matrices itself; emulating that is slower than float32. */
  bfloat16: boolean;
}

/** What this machine trains on: its first NVIDIA GPU, unless CUDA_VISIBLE_DEVICES hides them all, or else its CPU. */
export function findDevice(): Device {
  return findGpu() ?? findCpu();
}

function findGpu(): Device | undefined {
  if (['', '-1'].includes(process.env.CUDA_VISIBLE_DEVICES ?? 'all')) return undefined;
  const query = spawnSync('nvidia-smi', ['--query-gpu=name,compute_cap', '--format=csv,noheader'], {
    encoding: 'utf8',
  });
  if (query.status !== 0 || !query.stdout) return undefined;
  const [name, capability] = query.stdout.split('\n')[0].split(', ');
  return { kind: 'cuda', name, bfloat16: Number(capability) >= 8 };
}

function findCpu(): Device {
  const info = process.platform === 'linux' ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const name = /^model name\s*: (.*)/m.exec(info)?.[1] ?? process.arch;
  return { kind: 'cpu', name, bfloat16: /\b(avx512|amx)_bf16\b/.test(info) };
}
