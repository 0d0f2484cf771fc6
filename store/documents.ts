import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../mt/errors.js';
import type { Backend } from './backend.js';
import { seal, unseal } from './sealed.js';

const FOLDER = 'documents/';
const ATTEMPTS = 100;
const REMEMBERED_WRITES = 50;

interface Stored<T> {
  value: T;
  /** The latest updates' ids. One whose reply was lost finds its own here, and is not applied twice. */
  writes: string[];
}

/** Small named JSON values that change. They cannot be computed again, so a damaged one is refused by name. */
export class Documents {
  constructor(private readonly backend: Backend) {}

  async read<T>(name: string): Promise<T | undefined> {
    return (await this.load<T>(name))?.value;
  }

  /** `change` is called again if another process wrote meanwhile. If it throws, nothing is written. */
  async update<T>(name: string, change: (current?: T) => T): Promise<T> {
    const id = randomUUID().slice(-12);
    let value: T | undefined;
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const { value: current, writes = [], replaces = null } = (await this.load<T>(name)) ?? {};
      if (writes.includes(id)) return value as T;
      value = change(current);
      const content = seal({ value, writes: [...writes, id].slice(-REMEMBERED_WRITES) });
      if (await this.backend.write(objectName(name), content, { replaces })) return value;
      await sleep(Math.random() * 20 * attempt);
    }
    throw new Error(`cannot update ${name} in ${this.backend.address}: other processes keep changing it`);
  }

  /** The whole names that begin with `prefix`, in order. */
  async list(prefix: string): Promise<string[]> {
    const entries = await this.backend.list(FOLDER + prefix.slice(0, prefix.lastIndexOf('/') + 1));
    const names = entries.flatMap(({ name }) => (name.endsWith('.json') ? name.slice(FOLDER.length, -5) : []));
    return names.filter((name) => name.startsWith(prefix)).sort();
  }

  async remove(name: string): Promise<void> {
    await this.backend.remove(objectName(name));
  }

  private async load<T>(name: string): Promise<(Stored<T> & { replaces: string }) | undefined> {
    const found = await this.backend.read(objectName(name));
    if (!found) return undefined;
    const path = `${this.backend.address}/${objectName(name)}`;
    const stored = unseal<Stored<T>>(path, found.content);
    if (!stored) throw new InputError(`${path} is damaged; restore it from a backup, or delete it`);
    return { ...stored, replaces: found.version };
  }
}

function objectName(name: string): string {
  if (name.split('/').some((part) => /^\.{0,2}$/.test(part))) throw new InputError(`${name} is not a valid name`);
  return `${FOLDER}${name}.json`;
}
