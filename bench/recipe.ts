import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../mt/io/compiled.js';
import type { RunResult } from '../workflows/run-state.js';
import { dataPath, dubhashi, timeCommand, withTemporaryFolder } from './support.js';
import type { Timing } from './support.js';

/** Times bench/verses.yaml, with these changes, as a user would run it in a new home. */
export function timeRun(settings: Record<string, unknown>, until: string): Promise<Timing & { result: RunResult }> {
  const changes = Object.entries(settings).flatMap(([path, value]) => ['--set', `${path}=${JSON.stringify(value)}`]);
  const command = dubhashi('run', packagePath('bench/verses.yaml'), ...changes, '--until', until, '--json');
  return withTemporaryFolder(async (folder) => {
    const stdout = join(folder, 'result.json');
    const timing = await timeCommand(command, {
      stdout,
      env: { DUBHASHI_HOME: folder, DUBHASHI_TEST_DATA: dataPath('.') },
    });
    return { ...timing, result: JSON.parse(await readFile(stdout, 'utf8')) };
  });
}
