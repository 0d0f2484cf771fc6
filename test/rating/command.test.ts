import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readRatingSummaries } from '../../store/ratings.js';
import { Store } from '../../store/store.js';
import { project } from '../pipeline/project.js';
import { ask, linksOf } from './support.js';

test('a run is rated on the page and in a spreadsheet, over several starts of the command', async () => {
  const system = { engine: 'phrase', tuningRounds: 0 };
  const user = project({
    prepare: { lowercase: true },
    systems: { first: system, twin: system },
  });
  // Held, so that the server starts once.
  const client = await user.client();
  const { run } = await user.run();
  async function rate(code: number, ...args: string[]) {
    const ended = await user.command(['rate', run, ...args]);
    expect(ended.code, ended.stderr).toBe(code);
    return code === 0 ? ended.stdout : ended.stderr;
  }
  expect(await rate(2, '--finish')).toContain('has not begun');
  expect(await rate(2, '--system', 'frist')).toContain('has no system frist; it has first, twin');

  const killed = user.start('rate', run, '--rater', 'one', 'दो', '--sentences', '12');
  const [link] = await linksOf(killed);
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#\w{36}$/);
  expect(statSync(join(user.home, 'rating.key')).mode & 0o777).toBe(0o600);
  const { rows }: { rows: { id: string; translation: string }[] } = await (await ask(link, 'sheet')).json();
  // The twins' translations are rated once, and the reference has no capitals to give it away.
  expect(rows.length).toBeLessThanOrEqual(24);
  expect(rows.filter(({ translation }) => /\p{Lu}/u.test(translation))).toEqual([]);
  const references = readFileSync(join(user.folder, 'test.en'), 'utf8').toLowerCase().split('\n');
  const judge = (translation: string) => (references.includes(translation) ? 2 : 1);
  const scores = Object.fromEntries(rows.map(({ id, translation }) => [id, judge(translation)]));
  expect((await ask(link, 'scores', JSON.stringify(scores))).status).toBe(204);
  const { runId } = await client.workflow.getHandle(`${run}.rating`).describe();
  killed.child.kill('SIGKILL');

  const joined = user.start('rate', run);
  expect((await linksOf(joined)).map((again) => new URL(again).hash)).toContain(new URL(link).hash);
  expect(joined.output.stdout).toMatch(new RegExp(`one +${rows.length} of ${rows.length}`));
  expect((await client.workflow.getHandle(`${run}.rating`).describe()).runId).toBe(runId);

  const [header, ...body]: string[][] = parse(await rate(0, '--rater', 'दो', '--export'));
  const filled = body.map((row) => row.with(3, `${judge(row[2])}.0`)).reverse();
  user.write('back.csv', stringify([header, ...filled], { delimiter: ';' }));
  expect(await rate(0, '--import', 'back.csv')).toContain(`back.csv: ${rows.length} scores (${rows.length} new`);
  expect(await rate(0, '--finish')).toMatch(/\(reference\) +12 +0 +0 +24 +2\.00 +2\.00 to 2\.00\n.*alpha is 1\.00/);
  expect((await joined.ended).code).toBe(0);

  const [{ systems, raters }] = await readRatingSummaries(new Store(user.home), run);
  expect([raters, systems[0].sentences]).toEqual([2, 12]);
  expect(systems[1]).toEqual({ ...systems[0], name: 'twin' });
  const report = await user.command(['report', run]);
  expect(readFileSync(resolve(user.folder, report.stdout.trim()), 'utf8')).toContain('Krippendorff');
});
