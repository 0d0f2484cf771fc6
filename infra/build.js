// Compiles the sources into dist/. It is JavaScript because it runs before anything is compiled.
import { build } from 'esbuild';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const { include } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: include.map((/** @type {string} */ folder) => `${folder}/**/*.ts`),
  outbase: '.',
  outdir: 'dist',
  format: 'esm',
  target: 'node20',
  charset: 'utf8',
  write: false,
  logLevel: 'error',
});

// Unchanged files are left alone, so that a build never disturbs a running worker.
for (const { path, contents } of outputFiles) {
  if (existsSync(path) && readFileSync(path).equals(contents)) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents, { mode: contents[0] === '#'.charCodeAt(0) ? 0o755 : 0o644 });
}
