import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { InputError } from '../mt/errors.js';

export interface Device {
  kind: 'cpu' | 'cuda';
  name: string;
  /** Whether the hardware multiplies bfloat16 matrices itself; emulating that is slower than float32. */
  bfloat16: boolean;
  /** A GPU's UUID. CUDA and nvidia-smi may number GPUs differently, but agree on this. */
  id?: string;
}

/**
 * What this process trains on: the first NVIDIA GPU that CUDA_VISIBLE_DEVICES names, or the machine's first. It is the
 * CPU where that variable hides them all, or is unset and there is none.
 */
export function findDevice(): Device {
  const wanted = process.env.CUDA_VISIBLE_DEVICES?.split(',')[0].trim();
  if (wanted === '' || wanted === '-1') return findCpu();
  const gpu = findGpu(wanted ?? '0');
  if (gpu || wanted === undefined) return gpu ?? findCpu();
  throw new InputError(
    `GPU ${wanted} was asked for, and nvidia-smi does not show it. To use the CPU, set CUDA_VISIBLE_DEVICES=-1.`,
  );
}

/** `wanted` is an index, the start of a UUID, or a MIG instance, which the query does not list. */
function findGpu(wanted: string): Device | undefined {
  const query = spawnSync('nvidia-smi', ['--query-gpu=index,uuid,name,compute_cap', '--format=csv,noheader'], {
    encoding: 'utf8',
  });
  const gpus =
    query.status === 0
      ? query.stdout
          .split('\n')
          .filter(Boolean)
          .map((line) => line.split(', '))
      : [];
  const instance = wanted.startsWith('MIG-');
  const found = gpus.find(([index, uuid]) => instance || index === wanted || uuid.startsWith(wanted));
  return found && { kind: 'cuda', name: found[2], bfloat16: Number(found[3]) >= 8, id: instance ? wanted : found[1] };
}

function findCpu(): Device {
  const info = process.platform === 'linux' ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const name = /^model name\s*: (.*)/m.exec(info)?.[1] ?? process.arch;
  return { kind: 'cpu', name, bfloat16: /\b(avx512|amx)_bf16\b/.test(info) };
}
