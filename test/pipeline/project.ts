import { Client, Connection } from '@temporalio/client';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { syntheticPairs, syntheticTreebank } from '../../mt/corpus/synthetic/index.js';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import type { RunResult } from '../../workflows/run-state.js';
import { dubhashi, scratch, startDubhashi } from '../support/index.js';

export const files = (part: string) => ({ files: { hi: `${part}.hi`, en: `${part}.en` } });
export const system = {
  engine: 'neural',
  preset: 'tiny',
  layers: 1,
  width: 32,
  heads: 2,
  feedForward: 64,
  merges: 200,
  batchTokens: 256,
};
export const patiently = { timeout: 120_000, interval: 50 };

/** A user's folder, with a small corpus, a treebank, a recipe and a home of its own. */
export function project(recipe: object) {
  const folder = scratch();
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  for (const [part, size] of [
    ['train', 3000],
    ['dev', 30],
    ['test', 30],
  ] as const) {
    const pairs = syntheticPairs(part).slice(0, size);
    for (const lang of ['hi', 'en'] as const) write(`${part}.${lang}`, pairs.map((pair) => `${pair[lang]}\n`).join(''));
  }
  write('treebank.conllu', syntheticTreebank('dev'));
  const corpus = { train: [files('train')], dev: files('dev'), test: { main: files('test') } };
  write('recipe.yaml', stringify({ name: 'trial', source: 'hi', target: 'en', corpus, ...recipe }));
  const home = join(folder, 'मेरा home');
  const options = { cwd: folder, env: { DUBHASHI_HOME: home, TEMPORAL_ADDRESS: undefined, NO_PROXY: '*' } };
  function startWith(env: object, ...args: string[]) {
    const started = startDubhashi(args, { ...options, env: { ...options.env, ...env } });
    onTestFinished(() => void started.child.kill('SIGKILL'));
    return started;
  }
  return {
    folder,
    home,
    write,
    command: (args: string[], env = {}) => dubhashi(args, { ...options, env: { ...options.env, ...env } }),
    start: (...args: string[]) => startWith({}, ...args),
    startWith,
    async run(...args: string[]): Promise<RunResult> {
      const { code, stdout, stderr } = await dubhashi(['run', 'recipe.yaml', '--json', ...args], options);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    /** A client of the home's own server. */
    async client() {
      const server = await joinEmbeddedServer(home);
      const connection = await Connection.connect({ address: server.address });
      onTestFinished(() => connection.close().finally(server.release));
      return new Client({ connection });
    },
  };
}

export const computed = ({ stages }: RunResult) =>
  stages.flatMap(({ name, subject, cached }) => (cached ? [] : `${name} ${subject}`)).sort();

export const runIdIn = (stderr: string) => /[Rr]un (trial-\w+)/.exec(stderr)![1];
