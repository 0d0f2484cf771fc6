import { historyToJSON } from '@temporalio/common/proto-utils';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { assignedRows } from '../../mt/rating/assignment.js';
import { writeSpreadsheet } from '../../mt/rating/spreadsheet.js';
import { readRatingSummaries } from '../../store/ratings.js';
import { Store } from '../../store/store.js';
import { patiently, project } from '../pipeline/project.js';
import { startDubhashi } from '../support/index.js';
import { ask, journalOf, linksOf, RUN, study } from './support.js';

test('no acknowledged rating is lost when the worker, Temporal or the web server is killed', async () => {
  const user = project({});
  const { studies } = await journalOf(user.home, { study: study({ sentences: 500 }) });
  const client = await user.client();
  // With an address, the command leaves the work to another process.
  const env = {
    DUBHASHI_HOME: user.home,
    NO_PROXY: '*',
    TEMPORAL_ADDRESS: (client.connection as { options: { address: string } }).options.address,
  };
  function start(...args: string[]) {
    const started = startDubhashi(args, { env });
    onTestFinished(() => void started.child.kill('SIGKILL'));
    return started;
  }
  let worker = start('worker', '--queue', 'cpu');
  let server = start('rate', RUN, '--port', '0');
  const links = await linksOf(server);

  // Two raters go on all the while, and send again what fails, as the page does.
  const acknowledged: number[] = [0, 0];
  let going = true;
  const raters = links.map(async (link, rater) => {
    for (const rows = assignedRows(studies, [0, rater]); going;) {
      const row = acknowledged[rater];
      const answer = await ask(link, 'scores', JSON.stringify({ [rows[row].id]: row % 3 })).catch(() => undefined);
      if (answer?.ok) acknowledged[rater]++;
      else await new Promise((resolve) => setTimeout(resolve, 100));
    }
  });
  async function goOn() {
    const before = Math.max(...acknowledged);
    await expect.poll(() => Math.min(...acknowledged), patiently).toBeGreaterThan(before + 2);
  }
  async function checkStore() {
    const counts = [...acknowledged];
    const stored = (await journalOf(user.home)).studies;
    for (const [rater, count] of counts.entries()) {
      const scores = assignedRows(stored, [0, rater]).map(({ score }) => score);
      expect(scores.slice(0, count)).toEqual(Array.from({ length: count }, (_, row) => row % 3));
    }
  }

  try {
    await goOn();
    worker.child.kill('SIGKILL');
    await worker.ended;
    await checkStore();
    worker = start('worker', '--queue', 'cpu');
    await goOn();

    process.kill(Number(readFileSync(join(user.home, 'temporal', 'server.pid'), 'utf8')), 'SIGKILL');
    await checkStore();
    await goOn();

    server.child.kill('SIGKILL');
    await server.ended;
    await checkStore();
    server = start('rate', RUN, '--port', new URL(links[0]).port);
    expect(await linksOf(server)).toEqual(links);
    await goOn();

    // Ctrl-C, with scores on their way.
    server.child.kill('SIGINT');
    const { code, stdout, stderr } = await server.ended;
    expect([code, stdout], stderr).toEqual([0, expect.stringContaining('ratings from 2 raters')]);
  } finally {
    going = false;
  }
  await Promise.all(raters);
  await checkStore();
});

test('12 systems and 50 raters leave short histories, with no token or text in them', async () => {
  const user = project({});
  const names = Array.from({ length: 50 }, (_, i) => `rater-${i}`);
  const { studies } = await journalOf(user.home, { study: study({ systems: 12, sentences: 120, raters: names }) });
  const server = user.start('rate', RUN, '--port', '0');
  const links = await linksOf(server);
  const client = await user.client();
  const workflow = client.workflow.getHandle(`${RUN}.rating`);
  const first = client.workflow.getHandle(workflow.workflowId, (await workflow.describe()).runId);

  const uploads = links.map((link, rater) => {
    const rows = assignedRows(studies, [0, rater]).map((row) => ({ ...row, score: rater % 3 }));
    return ask(link, 'sheet.csv', writeSpreadsheet(rows));
  });
  expect((await Promise.all(uploads)).map(({ status }) => status)).toEqual(links.map(() => 200));
  await expect(workflow.executeUpdate('record', { args: [{ marks: [[0, 50, 0, 2]] }] })).rejects.toThrow();
  const revised = assignedRows(studies, [0, 0]).slice(0, 50);
  for (const { id } of revised) expect((await ask(links[0], 'scores', JSON.stringify({ [id]: 2 }))).status).toBe(204);

  const [{ ratings, systems }] = await readRatingSummaries(new Store(user.home), RUN);
  expect([ratings, systems.reduce((twos, { counts }) => twos + counts[2], 0)]).toEqual([78_000, 16 * 1560 + 50]);
  const { status, historyLength, historySize } = await first.describe();
  expect(status.name).toBe('CONTINUED_AS_NEW');
  expect(historyLength).toBeLessThan(1100);
  expect(historySize).toBeLessThan(5e6);
  expect((await workflow.describe()).memo).toEqual({ progress: '78,000 of 78,000 ratings from 50 raters' });
  expect(await workflow.query('__temporal_workflow_metadata')).toMatchObject({
    currentDetails: expect.stringContaining('rater-0: 1,560 of 1,560'),
  });

  const histories = (await Promise.all([first.fetchHistory(), workflow.fetchHistory()])).map(historyToJSON).join();
  const payloads = [...histories.matchAll(/"data": "(.*?)"/g)].map(([, data]) => Buffer.from(data, 'base64'));
  expect(Math.max(...payloads.map(({ length }) => length))).toBeLessThan(50_000);
  const recorded = [histories, ...payloads, server.output.stderr].join();
  expect(recorded).toContain('rater-0');
  for (const secret of ['in way', ...links.map((link) => link.split('#')[1])])
    expect(recorded.includes(secret)).toBe(false);
});
