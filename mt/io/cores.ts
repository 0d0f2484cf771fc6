import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** The cores that this process can keep busy. Node's own count can miss a container's quota under cgroup v1. */
export function usableCores(): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor(cpuQuota())));
}

/** In cores: the least of the quotas of this process's control group and those above it, in cgroup v2 or v1. */
export function cpuQuota(root = '/'): number {
  function read(...path: string[]): string {
    try {
      return readFileSync(join(root, ...path), 'utf8');
    } catch {
      return '';
    }
  }
  const groups = read('proc/self/cgroup');
  const own = (/^\d+:(?:.*,)?cpu(?:,[^:]*)?:(.*)/m.exec(groups) ?? /^0::(.*)/m.exec(groups))?.[1] ?? '';
  const quotas = own.split('/').map((_, depth, names) => {
    const group = names.slice(0, depth + 1).join('/');
    const [quota, period] =
      read('sys/fs/cgroup', group, 'cpu.max').match(/\S+/g) ??
      ['quota', 'period'].map((part) => read('sys/fs/cgroup/cpu', group, `cpu.cfs_${part}_us`));
    return Number(quota) / Number(period);
  });
  // No limit is written as `max` or -1.
  return Math.min(...quotas.filter((quota) => quota > 0));
}
