import { expect } from 'vitest';
import { syntheticPairs } from '../../mt/corpus/synthetic/index.js';
import type { project } from '../pipeline/project.js';

export const phrase = { engine: 'phrase', tuningRounds: 0, beam: 5 };

/** Some of the synthetic corpus as a table. */
export const table = (from: number, to: number, part: 'train' | 'dev' | 'test' = 'train') =>
  syntheticPairs(part)
    .slice(from, to)
    .map(({ hi, en }) => `${hi}\t${en}\n`)
    .join('');

/** What a command prints with --json. */
export async function json(user: Pick<ReturnType<typeof project>, 'command'>, args: string[], status = 0) {
  const { code, stdout, stderr } = await user.command([...args, '--json']);
  expect(code, stderr).toBe(status);
  return JSON.parse(stdout);
}
