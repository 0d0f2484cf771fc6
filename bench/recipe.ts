import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../mt/io/compiled.js';
import type { LanguageCode } from '../mt/text/languages.js';
import type { RunResult } from '../workflows/run-state.js';
import { dataPath, dubhashi, timeCommand, withTemporaryFolder } from './support.js';
import type { Timing } from './support.js';

/** Times bench/verses.yaml, with these changes, as a user would run it in a new home: a temporary one, unless given. */
export async function timeRun(
  settings: Record<string, unknown>,
  until: string,
  home?: string,
): Promise<Timing & { result: RunResult }> {
  if (!home) return withTemporaryFolder((folder) => timeRun(settings, until, folder));
  await mkdir(home, { recursive: true });
  const changes = Object.entries(settings).flatMap(([path, value]) => ['--set', `${path}=${JSON.stringify(value)}`]);
  const command = dubhashi('run', packagePath('bench/verses.yaml'), ...changes, '--until', until, '--json');
  const stdout = join(home, 'result.json');
  const timing = await timeCommand(command, {
    stdout,
    env: { DUBHASHI_HOME: home, DUBHASHI_TEST_DATA: dataPath('.') },
  });
  return { ...timing, result: JSON.parse(await readFile(stdout, 'utf8')) };
}

/** The changes for another folder of the real data, or the other direction. */
export function corpusSettings(corpus: string, source: LanguageCode, target: LanguageCode): Record<string, unknown> {
  const part = (name: string): object => ({
    files: Object.fromEntries([source, target].map((code) => [code, dataPath(`${corpus}/${name}.${code}`)])),
  });
  return { source, target, corpus: { train: [part('train')], dev: part('dev'), test: { main: part('test') } } };
}
