// What `npm start` and `npm test` do first, so that both work in a fresh checkout. It uses nothing but Node, and keeps
// standard output for the command that follows.
import './node-version.js';
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const root = dirname(import.meta.dirname);

/** @param {string} path */
const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} program @param {string[]} args */
function run(program, args) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}

if (changed('package-lock.json') > changed('node_modules/.package-lock.json')) {
  console.error('Installing the npm packages');
  run('npm', ['ci', '--include=dev', '--ignore-scripts']);
}
run(process.execPath, ['infra/build.js']);
run(process.execPath, ['dist/workers/bundle.js']);
