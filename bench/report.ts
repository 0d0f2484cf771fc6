// Times the writing of a report of many systems, and its opening in Chromium.
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import which from 'which';
import { readLines } from '../mt/io/lines.js';
import { Random } from '../mt/random.js';
import { coloured } from '../mt/report/chart.js';
import { compareOnSet } from '../mt/report/comparison.js';
import { renderReport } from '../mt/report/page/index.js';
import { dataPath, megabytes, printTable, withTemporaryFolder } from './support.js';

const { values } = parseArgs({
  options: { systems: { type: 'string', default: '12' }, lines: { type: 'string', default: '2500' } },
});

const [sources, references] = await Promise.all(
  ['en', 'hi'].map(async (lang) => (await readLines(dataPath(`news/test.${lang}`))).slice(0, Number(values.lines))),
);
const random = new Random(1);
const names = Array.from({ length: Number(values.systems) }, (_, i) => `system ${i + 1}`);
// A system's output is the reference with some of its words in the wrong places.
const jumble = (word: string, _: number, words: string[]): string => (random.next() < 0.4 ? random.pick(words) : word);
const systems = coloured(names).map((series) => {
  return { ...series, seeds: [1], outputs: [references.map((line) => line.split(' ').map(jumble).join(' '))] };
});
const validations = Array.from({ length: 20 }, (_, i) => i + 1).map((n) => {
  return { step: 5000 * n, loss: 2 + 5 / n, perplexity: 12 + 900 / n, bleu: 18 - 15 / n, seconds: n };
});

async function timed(work: () => Promise<unknown>): Promise<string> {
  const started = performance.now();
  await work();
  return `${((performance.now() - started) / 1000).toFixed(2)} s`;
}

await withTemporaryFolder(async (folder) => {
  const file = join(folder, 'report.html');
  const writing = await timed(async () => {
    const text = { source: 'en', target: 'hi', lowercase: false, removePunctuation: false } as const;
    const options = { text, scoring: {}, baseline: names[0], trainingText: dataPath('expected/indic.train.hi.gz') };
    const comparisons = [await compareOnSet({ name: 'news', sources, references: [references], systems }, options)];
    const recipe = { name: 'bench', ...text, systems: Object.fromEntries(names.map((name) => [name, {}])) };
    const curves = names.map((name) => ({ name, seed: 1, validations }));
    const rest = { run: 'bench', state: 'completed', synthetic: false, stages: [], dropped: [], ratings: [] };
    await writeFile(file, renderReport({ ...rest, recipe, curves, comparisons }));
  });
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || (await which('chromium')) });
  try {
    const page = await browser.newPage();
    const opening = await timed(async () => {
      await page.goto(pathToFileURL(file).href);
      await page.locator('#training figure:last-child svg').waitFor();
    });
    const searching = await timed(async () => {
      await page.getByRole('searchbox').fill(references[0]);
      await page.getByText('Line 1', { exact: true }).waitFor();
    });
    printTable(
      ['systems', 'sentences', 'size', 'score and write', 'open and draw', 'first search'],
      [[names.length, sources.length, megabytes((await stat(file)).size), writing, opening, searching]],
    );
  } finally {
    await browser.close();
  }
});
