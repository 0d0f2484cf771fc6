import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { TABLE_FORMATS } from '../../mt/report/tables.js';
import { compare, damaged, HOSTILE, pairs, reportOf, withReport } from './support.js';

const { sources, references } = pairs(60);
sources[40] = 'वह \u0958लम क्षत्रिय को देगा।';
const [base, other] = [[...references], [...references]];
base[6] = 'Nothing of the kind.';
other[20] = other[20].replace(/^\w+/, 'Zebra');

const tokens = ['she', 'reads', 'a', 'book'];
const full = reportOf({
  comparisons: [
    await compare('main', sources, references, [
      ['base', base],
      ['other', other],
      ['noisy', damaged(references, 0.4, 1)],
    ]),
  ],
  curves: [
    {
      name: 'base',
      seed: 1,
      validations: [1, 2, 3].map((i) => ({ step: i, loss: 5 / i, perplexity: 90 / i, bleu: i, seconds: i })),
    },
    { name: 'other', seed: 1, validations: [1, 2].map((round) => ({ round, bleu: 20 + round })) },
  ],
  sample: {
    source: tokens.join(' '),
    reference: 'वह किताब पढ़ती है',
    systems: [
      ...['base', 'noisy'].map((name) => ({
        name,
        translation: 'वह',
        explanation: {
          words: tokens.map((token) => ({ token, pos: 'X', pieces: name === 'base' ? [...token] : [token] })),
        },
      })),
      {
        name: 'other',
        translation: 'वह किताब पढ़ती है',
        explanation: {
          words: tokens.map((token) => ({ token })),
          order: [0, 2, 3, 1],
          phrases: [
            { start: 0, end: 1, target: ['वह'] },
            { start: 1, end: 3, target: ['किताब'] },
            { start: 3, end: 4, target: ['पढ़ती', 'है'] },
          ],
        },
      },
    ],
  },
  ratings: [
    {
      ...{
        set: 'main',
        seed: 1,
        sentences: 20,
        items: 30,
        raters: 2,
        ratings: 50,
        agreement: { alpha: 0.615, items: 20 },
      },
      systems: [
        { name: 'base', reference: false, counts: [5, 10, 25], sentences: 20, mean: 1.5, interval: [1.2, 1.8] },
        { name: 'other', reference: false, counts: [0, 0, 0], sentences: 0, mean: null, interval: null },
      ],
    },
  ],
});

const rowsOf = async (page: Page, section: string) =>
  (await page.locator(`${section} tr`).allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());

async function saved(page: Page, button: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

test('the page shows results, charts, ratings and the sample, and gives them away as files', () =>
  withReport(full, async (page) => {
    const rows = await rowsOf(page, '#results');
    expect(rows[1]).toContain(`base baseline ${full.comparisons[0].results.systems[0].bleu.score.toFixed(2)} [`);
    expect(rows.map((row) => row.includes('not significant'))).toEqual([false, false, true, false]);
    expect(await page.locator('#results tr:last-child .worse').count()).toBe(4);
    expect((await rowsOf(page, '#ratings')).slice(1)).toEqual(['base 1.50 [1.20, 1.80] 5 10 25 20', 'other 0 0 0 0']);
    expect((await rowsOf(page, '#sample')).slice(0, 2)).toEqual([
      'Word Subwords base Subwords noisy Part of speech base, noisy',
      'she s · h · e she X',
    ]);
    expect(await page.locator('.reordering .box div').allTextContents()).toEqual(
      'she reads a book she a book reads वह किताब पढ़ती है'.split(' '),
    );
    const bands = await page
      .locator('.reordering path')
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
    expect(bands[3]).toMatch(/^M0 1\.06C.* 1 3\.06V3\.94/);
    expect(await page.locator('#training figure svg').count()).toBe(4);

    const lines = page.locator('#differences figure').first().locator('[aria-label=line] path');
    expect(await lines.count()).toBe(3);
    await page.locator('#differences .legend').getByText('noisy').click();
    expect(await lines.count()).toBe(2);
    expect(await saved(page, 'Save BLEU by sentence length as SVG')).toMatch(
      /^<svg xmlns=[^]*● base[^]*● other<\/text><\/svg>$/,
    );
    await page.getByText('LaTeX', { exact: true }).click();
    expect(await saved(page, 'Save results.tex')).toBe(TABLE_FORMATS.latex.write([full.comparisons[0].results]));
  }));

test('sentences are ordered by who wins most, and found however the text was typed', () =>
  withReport(full, async (page) => {
    const first = () => page.locator('.sentences dt').first().textContent();
    const status = () => page.getByRole('status').textContent();
    expect([await first(), await status()]).toEqual([
      'Line 7',
      '60 sentences: other wins 1, base wins 1, and 58 are tied.',
    ]);
    await page.getByLabel('Order').selectOption('B wins most');
    await expect.poll(first).toBe('Line 21');
    expect(await page.locator('.sentences article').first().locator('.wrong').allTextContents()).toEqual(['Zebra']);
    await page.getByText('Show more').click();
    await expect.poll(() => page.locator('.sentences article').count()).toBe(25);
    for (const [query, line] of [
      ['क\u093Cलम क्\u200Dष', 'Line 41'],
      ['ZEBRA', 'Line 21'],
    ]) {
      await page.getByRole('searchbox').fill(query);
      await expect.poll(first).toBe(line);
      expect(await status()).toMatch(/^1 sentence:/);
    }
    await page.getByLabel('System A').selectOption('noisy');
    await expect.poll(status).toMatch(/^0 sentences/);
  }));

test('on a phone in the dark, nothing overflows, and Devanagari is shaped by the font in the page', () =>
  withReport(
    full,
    async (page) => {
      await page
        .locator('details:not([name])')
        .evaluateAll((all) => all.forEach((each) => each.setAttribute('open', '')));
      await page.getByText('LaTeX', { exact: true }).click();
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
      expect(await page.evaluate('getComputedStyle(document.documentElement).backgroundColor')).toBe('rgb(21, 23, 28)');
      const devtools = await page.context().newCDPSession(page);
      await Promise.all([devtools.send('DOM.enable'), devtools.send('CSS.enable')]);
      const { root } = await devtools.send('DOM.getDocument');
      const selector = '.reordering > div:last-child .box:last-child div';
      const { nodeId } = await devtools.send('DOM.querySelector', { nodeId: root.nodeId, selector });
      // The five characters of पढ़ती become four glyphs, since ढ and its dot are joined.
      const { fonts } = await devtools.send('CSS.getPlatformFontsForNode', { nodeId });
      expect(fonts).toMatchObject([{ isCustomFont: true, glyphCount: 4 }]);
    },
    { viewport: { width: 360, height: 740 }, colorScheme: 'dark' },
  ));

test('corpus text and names stay text', async () => {
  const [name] = HOSTILE;
  const words = HOSTILE.map((token) => ({ token, lemma: token }));
  const report = reportOf({
    run: name,
    state: 'failed',
    failure: HOSTILE[1],
    comparisons: [
      await compare(
        name,
        HOSTILE,
        HOSTILE,
        HOSTILE.map((system) => [system, HOSTILE]),
      ),
    ],
    stages: HOSTILE.map((text) => ({ name: 'clean', subject: text, summary: text, cached: true, seconds: 0 })),
    dropped: [
      {
        rule: 'markup',
        pairs: 6,
        examples: HOSTILE.map((text) => ({ file: text, line: 1, source: text, target: text })),
      },
    ],
    sample: {
      source: name,
      reference: name,
      systems: [{ name, translation: name, explanation: { words, phrases: [{ start: 0, end: 6, target: HOSTILE }] } }],
    },
  });
  await withReport(report, async (page) => {
    const texts = (selector: string) => page.locator(selector).allTextContents();
    expect([await page.title(), await page.locator('img').count(), await page.locator('script').count()]).toEqual([
      name,
      0,
      1,
    ]);
    await page.getByText('Show more').click();
    await expect.poll(() => texts('.sentences .sides > div:first-child p')).toEqual(HOSTILE);
    for (const selector of [
      '#differences .legend label',
      '#corpus [lang=hi]',
      '#stages td:nth-child(3)',
      '.words td:last-child',
      '.box[lang=en] div',
    ])
      expect(await texts(selector), selector).toEqual(HOSTILE);
    expect(await page.locator('.failure').textContent()).toContain(HOSTILE[1]);
  });
});
