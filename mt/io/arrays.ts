// A record of flat arrays, as a safetensors file with a format version.
import { readSafetensors, writeSafetensors } from './safetensors.js';
import type { TypedArray } from './safetensors.js';
import { checkVersion } from './version.js';

export function saveArrays<Name extends string>(
  path: string,
  version: number,
  arrays: Record<Name, TypedArray>,
): Promise<void> {
  const tensors = Object.entries<TypedArray>(arrays).map(([name, values]) => [
    name,
    { values, shape: [values.length] },
  ]);
  return writeSafetensors(path, { tensors: Object.fromEntries(tensors), metadata: { version: String(version) } });
}

export async function loadArrays<Arrays>(path: string, version: number): Promise<Arrays> {
  const { tensors, metadata } = await readSafetensors(path);
  checkVersion(path, metadata?.version, version);
  return Object.fromEntries(Object.entries(tensors).map(([name, { values }]) => [name, values])) as Arrays;
}
