import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseReadableHistory } from '../../bench/histories.js';
import { compiledPath, packagePath } from '../../mt/io/compiled.js';
import * as workflows from '../../workflows/index.js';

Runtime.install({
  logger: new DefaultLogger('ERROR', () => {}),
  telemetryOptions: { logging: { filter: { core: 'ERROR' }, forward: {} } },
});

const folder = packagePath('test/histories');
const recorded = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.json.gz'))
  .map((file) => ({ file, text: gunzipSync(readFileSync(join(folder, file))).toString() }));
const start = (text: string) => parseReadableHistory(text).events![0].workflowExecutionStartedEventAttributes!;

/** The error of each history that today's code does not replay. */
async function replay(histories: typeof recorded) {
  const replays = Worker.runReplayHistories(
    { workflowBundle: { codePath: compiledPath('workflow-bundle') } },
    histories.map(({ text }) => ({ workflowId: start(text).workflowId!, history: parseReadableHistory(text) })),
  );
  const errors = [];
  for await (const { error } of replays) errors.push(error);
  expect(errors).toHaveLength(histories.length);
  return errors.flatMap((error, i) => (error ? `${histories[i].file}: ${error.name}: ${error.message}` : []));
}

test('every recorded history replays', async () => {
  expect(await replay(recorded)).toEqual([]);
});

test('a history whose stages are not those of the code does not', async () => {
  const { file, text } = recorded.find(({ file }) => file.includes('experiment-completed'))!;
  const changed = text.replace('"activityType":{"name":"clean"}', '"activityType":{"name":"stats"}');
  expect(await replay([{ file, text: changed }])).toEqual([expect.stringContaining('DeterminismViolationError')]);
});

test('every workflow has a history, and none tells of the machine that it was recorded on', () => {
  expect(new Set(recorded.map(({ text }) => start(text).workflowType!.name))).toEqual(new Set(Object.keys(workflows)));
  for (const { text } of recorded)
    expect(text.match(/\/(home|root|tmp)\/\S{0,40}|"identity":"\d+@(?!host\b)/g)).toBeNull();
});
