// A build step: bundling the workflows here saves every worker's start several seconds.
import { readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compiledPath, packagePath } from '../mt/io/compiled.js';

const bundle = compiledPath('workflow-bundle');
const changed = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = ['dist/workflows', 'dist/mt']
  .map(packagePath)
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)));

if ([...sources, packagePath('package.json')].some((source) => changed(source) > changed(bundle))) {
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const { code } = await bundleWorkflowCode({
    workflowsPath: compiledPath('workflows/index'),
    workflowInterceptorModules: [compiledPath('workflows/hand-over')],
    logger: new DefaultLogger('ERROR'),
  });
  writeFileSync(`${bundle}.${process.pid}`, code);
  renameSync(`${bundle}.${process.pid}`, bundle);
}
