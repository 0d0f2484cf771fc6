// node dist/bench/record-histories.js FOLDER: saves every workflow of this home's server, for the replay test.
import { mkdir, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { findDevice } from '../infra/device.js';
import { withTemporal } from '../workers/temporal.js';
import { readableHistory } from './histories.js';

/** Takes out what tells of the machine. Replay compares none of it. */
function anonymous(history: string): string {
  return history
    .replace(/"stackTrace":"(?:[^"\\]|\\.)*"/g, '"stackTrace":""')
    .replaceAll(process.cwd(), '/project')
    .replaceAll(`@${hostname()}`, '@host')
    .replaceAll(findDevice().name, 'a processor');
}

const [folder] = process.argv.slice(2);
await mkdir(folder, { recursive: true });
await withTemporal(async ({ client }) => {
  const workflows = [];
  for await (const workflow of client.workflow.list()) workflows.push(workflow);
  for (const [i, { workflowId, runId }] of workflows.sort((a, b) => +a.startTime - +b.startTime).entries()) {
    const handle = client.workflow.getHandle(workflowId, runId);
    const { type, status } = await handle.describe();
    const file = join(folder, `${i + 1}-${type}-${status.name.toLowerCase()}.json.gz`);
    await writeFile(file, gzipSync(anonymous(readableHistory(await handle.fetchHistory())), { level: 9 }));
    console.log(file);
  }
});
