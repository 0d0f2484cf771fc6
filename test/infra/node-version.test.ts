import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { packagePath } from '../../mt/io/compiled.js';

test.each(['dist/cli/main.js', 'infra/start.js', 'infra/build.js'])('%s refuses an older Node in one line', (file) => {
  const older = "data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '24.1.0' })";
  expect(
    spawnSync(process.execPath, ['--import', older, packagePath(file), '--help'], { encoding: 'utf8' }),
  ).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'dubhashi: Node 26 or later is needed, and this is 24.1.0\n',
  });
});
