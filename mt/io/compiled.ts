import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The package's folder, whether this module runs from dist/ or, under the test runner, from source. */
const root = new URL(
  existsSync(new URL('../../package.json', import.meta.url)) ? '../../' : '../../../',
  import.meta.url,
);

/** The path of a file of this package, such as `recipes/starter.yaml`. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(path, root));
}

/** The compiled form of a module such as `cli/main`, which is what a thread or a child process must start from. */
export function compiledPath(module: string): string {
  return packagePath(`dist/${module}.js`);
}
