import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, test } from 'vitest';
import { compiledPath } from '../../mt/io/compiled.js';

const root = mkdtempSync(join(tmpdir(), 'dubhashi-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new empty folder, removed when the test file ends. */
export const scratch = () => mkdtempSync(join(root, 'case-'));

/** Whether the tests that stand for a large job run it whole, and not a part from which they reckon the rest. */
export const FULL_SIZE = Boolean(process.env.DUBHASHI_TEST_FULL);

const data = process.env.DUBHASHI_TEST_DATA;

/** A path inside the real data. */
export const dataPath = (path: string) => resolve(data ?? '', path);

/** A test that needs the real data; without it, it is skipped and says so. */
export function testOnData(name: string, body: () => unknown) {
  test(name, async ({ skip }) => {
    skip(!data, 'DUBHASHI_TEST_DATA is not set');
    await body();
  });
}

interface Options {
  input?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string | undefined>;
}

/** Starts the real command; `output` grows as it prints. */
export function startDubhashi(args: string[], { input, cwd, env }: Options = {}) {
  const child = spawn(process.execPath, [compiledPath('cli/main'), ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string }>((done) =>
    child.on('close', (code) => done({ code, ...output })),
  );
  return { child, output, ended };
}

/** Runs the real command to its end. */
export const dubhashi = (args: string[], options?: Options) => startDubhashi(args, options).ended;
