// Compiles the sources into dist/. It is JavaScript because it runs before anything is compiled.
import './node-version.js';
import { build } from 'esbuild';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const root = dirname(import.meta.dirname);
const { include } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));

/** @type {import('esbuild').BuildOptions & { write: false }} */
const common = { absWorkingDir: root, outbase: '.', outdir: 'dist', charset: 'utf8', write: false, logLevel: 'error' };

const [modules, scripts] = await Promise.all([
  build({
    ...common,
    entryPoints: [...include.map((/** @type {string} */ folder) => `${folder}/**/*.ts*`), 'infra/node-version.js'],
    format: 'esm',
    target: 'node26',
  }),
  // A page's script is one file with its libraries in it, and its style sheet one with its font.
  build({
    ...common,
    entryPoints: ['mt/**/browser/main.ts', 'mt/**/browser/main.css'],
    loader: { '.woff2': 'dataurl' },
    tsconfig: 'tsconfig.browser.json',
    bundle: true,
    minify: true,
    target: 'es2022',
  }),
]);
const inBrowser = (/** @type {{ path: string }} */ { path }) => relative(root, path).split(sep).includes('browser');
const outputFiles = [...modules.outputFiles.filter((file) => !inBrowser(file)), ...scripts.outputFiles];

// Unchanged files are left alone, so that a build never disturbs a running worker.
for (const { path, contents } of outputFiles) {
  if (existsSync(path) && readFileSync(path).equals(contents)) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents, { mode: contents[0] === '#'.charCodeAt(0) ? 0o755 : 0o644 });
}
