import { text } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { ratingApp } from '../../cli/rating/app.js';
import { withServer } from '../../cli/rating/listen.js';
import { Tokens } from '../../cli/rating/tokens.js';
import { assignedRows } from '../../mt/rating/assignment.js';
import type { Mark, Study } from '../../mt/rating/ledger.js';
import { Store } from '../../store/store.js';
import { patiently } from '../pipeline/project.js';
import { withPage } from '../support/browser.js';
import { scratch } from '../support/index.js';
import { ask, HOSTILE, journalOf, study } from './support.js';

/** The server on a journal of its own. The workflow between them has tests of its own. */
async function office(study: Study) {
  const store = new Store(scratch());
  const [journal, tokens] = [await journalOf(store.home, { study }), await Tokens.open(store)];
  const app = ratingApp({ store, journal, tokens, save: (marks: Mark[]) => journal.write(journal.length, { marks }) });
  const rows = (rater = 0) => assignedRows(journal.studies, [0, rater]);
  return {
    rows,
    scores: () =>
      rows()
        .map(({ score }) => score ?? '.')
        .join(''),
    serve: (use: (link: string) => Promise<void>, port = 0) =>
      withServer(app, { host: '127.0.0.1', port }, (address) =>
        use(`${address}#${tokens.of(journal.studies, [0, 0])}`),
      ),
  };
}

const current = (page: Page) => page.locator('[aria-current=true] p').textContent();
const saved = (page: Page) => page.getByText('Saved', { exact: true }).waitFor();
async function open(page: Page, link: string) {
  await page.goto(link);
  await page.locator('.row').first().waitFor();
}
async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test("all data needs the rater's own token, and none of it names a system", async () => {
  const { serve, rows, scores } = await office(study());
  await serve(async (link) => {
    const [address, token] = link.split('#');
    const score = (id: string, given: unknown = 2) => JSON.stringify({ [id]: given });
    for (const wrong of [address, link.slice(0, -1), `${address}#${[...token].reverse().join('')}`]) {
      const requests = [ask(wrong, 'sheet'), ask(wrong, 'sheet.csv'), ask(wrong, 'sheet.csv', 'id,score')];
      const answers = await Promise.all([...requests, ask(wrong, 'scores', score(rows()[0].id))]);
      expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401]);
    }
    for (const body of [score(rows(1)[0].id), score(rows()[0].id, 3), score(rows()[0].id, '1'), '{', '[]'])
      expect((await ask(link, 'scores', body)).status, body).toBe(400);
    expect(scores()).toBe('.'.repeat(18));

    const sheet = await (await ask(link, 'sheet')).json();
    expect(Object.keys(sheet.rows[0])).toEqual(['id', 'source', 'translation', 'score']);
    const files = [fetch(address), fetch(`${address}main.js`), ask(link, 'sheet'), ask(link, 'sheet.csv')];
    for (const file of await Promise.all(files)) {
      expect(file.status).toBe(200);
      expect(await file.text()).not.toContain('secret-system');
    }
  });
});

test('a rater works by keyboard, through an outage, comes back, and ends in a spreadsheet', async () => {
  const { serve, rows, scores } = await office(study());
  await withPage(async (page) => {
    let port = 0;
    await serve(async (link) => {
      port = Number(new URL(link).port);
      await open(page, link);
      expect(await page.getByLabel('Scale').textContent()).toBe(
        '0 useless1 part of the meaning2 correct and understandable',
      );
      await press(page, '2', '1', '0', '2', 'ArrowUp', 'ArrowUp', '1', 'ArrowRight');
      // Held down, it rates once.
      for (let i = 0; i < 3; i++) await page.keyboard.down('0');
      await page.keyboard.up('0');
      await saved(page);
      expect(scores()).toBe('2112..0...........');
    });
    await press(page, '1');
    await page.getByText('1 rating not saved. The server cannot be reached.').waitFor();
    await serve(async () => {
      await saved(page);
      await page.reload();
      expect(await current(page)).toBe(rows()[4].translation);
      await press(page, 'n', 'n');
      expect(await current(page)).toBe(rows()[8].translation);
      await page.locator('.row').last().getByLabel('0: useless').dblclick({ delay: 30 });
      await saved(page);
      expect(scores()).toBe('2112..010.........');

      const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download CSV').click()]);
      const csv = await text(await download.createReadStream());
      const upload = (content: string) =>
        page.locator('input').setInputFiles({ name: 'मेरी.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });
      await upload(csv.replace(/,\n/, ',2\n').replace(/,\n/, ',5\n'));
      await page.getByText('मेरी.csv:7: the score is "5"').waitFor();
      expect(scores()).toBe('2112..010.........');
      await upload(csv.replaceAll(',\n', ',2\n'));
      await page.getByText('18 scores (11 new, 0 changed, 7 as before)').waitFor();
      await page.getByText('All are rated and saved').waitFor();
      expect(scores()).toBe('211222010222222222');
    }, port);
  });
});

test('on a phone, text stays text and fits, the source hides no row, and a cut link is explained', async () => {
  const { serve, rows } = await office(study({ systems: 12, sentences: 7, texts: [...HOSTILE, 'x'.repeat(200)] }));
  const phone = { viewport: { width: 340, height: 640 }, colorScheme: 'dark' } as const;
  await serve((link) =>
    withPage(async (page) => {
      await open(page, link);
      const shown = [];
      for (let sentence = 0; sentence < 7; sentence++) {
        shown.push(...(await page.locator('.row p').allTextContents()));
        expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(340);
        await press(page, 'ArrowRight');
      }
      expect(shown).toEqual(rows().map(({ translation }) => translation || '(no translation)'));
      for (const keys of [['ArrowUp'], ['ArrowDown']]) {
        await press(page, ...keys);
        const [header, row] = await Promise.all(
          ['header', '[aria-current=true]'].map((s) => page.locator(s).boundingBox()),
        );
        expect(row!.y).toBeGreaterThanOrEqual(header!.y + header!.height - 1);
        expect(row!.y + row!.height).toBeLessThanOrEqual(640);
      }
      expect(await page.evaluate('[...document.fonts].map((font) => font.status)')).toEqual(['loaded']);
      await page.goto(link.slice(0, -3));
      await expect.poll(() => page.content().catch(String), patiently).toContain('Open the whole link');
    }, phone),
  );
});
