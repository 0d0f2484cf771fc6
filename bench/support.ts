import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { compiledPath } from '../mt/io/compiled.js';

/** A program and its arguments; no shell reads them. */
export type CommandLine = string[];

export interface CommandOptions {
  /** The file to give as standard input. */
  stdin?: string;
  /** The file that takes standard output, which is otherwise dropped. */
  stdout?: string;
  cwd?: string;
  /** Added to this process's environment; `undefined` unsets a variable. */
  env?: NodeJS.ProcessEnv;
}

export interface Timing {
  seconds: number;
  /** The peak resident memory of the largest single process. */
  peakBytes: number;
  stderr: string;
}

/** The command line that runs the built `dubhashi`. */
export function dubhashi(...args: string[]): CommandLine {
  return [process.execPath, compiledPath('cli/main'), ...args];
}

/** Runs a whole command under GNU `time`, start-up included. A command that fails throws, with its last words. */
export function timeCommand(command: CommandLine, options: CommandOptions = {}): Promise<Timing> {
  return withTemporaryFolder(async (folder) => {
    const usageFile = join(folder, 'usage');
    const stdin = await open(options.stdin ?? '/dev/null');
    const stdout = await open(options.stdout ?? '/dev/null', 'w');
    // A file, since scripts that open /dev/stderr cannot do so on the socket that Node gives for a pipe.
    const logFile = join(folder, 'log');
    const log = await open(logFile, 'a');
    const started = performance.now();
    const child = spawn('time', ['--format=%M', `--output=${usageFile}`, ...command], {
      cwd: options.cwd,
      env: { ...process.env, ...options.env },
      stdio: [stdin.fd, stdout.fd, log.fd],
    });
    const [code] = await once(child, 'close').finally(() =>
      Promise.all([stdin, stdout, log].map((file) => file.close())),
    );
    const seconds = (performance.now() - started) / 1000;
    const stderr = await readFile(logFile, 'utf8');
    if (code !== 0) throw new Error(`${command.join(' ')} exited with ${code}:\n${stderr.slice(-2000)}`);
    return { seconds, peakBytes: 1024 * Number(await readFile(usageFile, 'utf8')), stderr };
  });
}

/** The best of several runs; but one that takes `patience` seconds or more is not repeated. */
export async function fastest<Run extends Timing>(
  run: () => Promise<Run>,
  times = 3,
  patience = Infinity,
): Promise<Run> {
  const runs = [await run()];
  while (runs.length < times && runs[0].seconds < patience) runs.push(await run());
  return runs.sort((a, b) => a.seconds - b.seconds)[0];
}

const missed = new Set<string>();

/** The path of a peer, from the environment. Where it is unset this says so once, and the caller skips the peer. */
export function peerPath(variable: string): string | undefined {
  const path = process.env[variable];
  if (path) return resolve(path);
  if (!missed.has(variable)) console.error(`${variable} is not set: skipping that peer.`);
  missed.add(variable);
  return undefined;
}

/** A path inside the real data. */
export function dataPath(path: string): string {
  const data = process.env.DUBHASHI_TEST_DATA;
  if (!data) throw new Error('Set DUBHASHI_TEST_DATA to the folder of real data.');
  return resolve(data, path);
}

/** Gives `body` a new folder, and removes it afterwards. */
export async function withTemporaryFolder<T>(body: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'dubhashi-bench-'));
  return body(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
}

/** Prints a Markdown table, padded so that it also reads well in a terminal. */
export function printTable(header: string[], rows: (string | number)[][]): void {
  const cells = [header, ...rows].map((row) => header.map((_, column) => String(row[column] ?? '')));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const row of cells.toSpliced(1, 0, rule)) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  }
}
