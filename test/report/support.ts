import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { syntheticPairs } from '../../mt/corpus/synthetic/index.js';
import { Random } from '../../mt/random.js';
import { coloured } from '../../mt/report/chart.js';
import { compareOnSet } from '../../mt/report/comparison.js';
import { renderReport } from '../../mt/report/page/index.js';
import type { Report } from '../../mt/report/report.js';
import { withPage } from '../support/browser.js';
import { scratch } from '../support/index.js';

export const text = { source: 'hi', target: 'en', lowercase: false, removePunctuation: false } as const;

/** Texts that mean something in HTML, a spreadsheet, LaTeX, Markdown or a replacement pattern. */
export const HOSTILE = [
  '</script><script>document.title="run"</script><!--',
  '"><img src=x onerror=alert(1)>',
  '=1+1',
  '50% & $5_a',
  '[x] | *y* \\z $& #{~^}',
  '__proto__',
];

export function pairs(size: number) {
  const some = syntheticPairs('train').slice(0, size);
  return { sources: some.map(({ hi }) => hi), references: some.map(({ en }) => en) };
}

/** The lines, with this share of their words replaced. */
export function damaged(lines: string[], share: number, seed: number) {
  const random = new Random(seed);
  return lines.map((line) => line.replace(/\w+/g, (word) => (random.next() < share ? 'thing' : word)));
}

/** `systems` has a name and each seed's translation; the first is the baseline. */
export function compare(name: string, sources: string[], references: string[], systems: [string, ...string[][]][]) {
  const trainingText = join(scratch(), 'target.txt');
  writeFileSync(trainingText, references.slice(1).join('\n').replace(/[.?,]/g, ' $&'));
  const translated = coloured(systems.map(([name]) => name)).map((series, s) => {
    const [, ...outputs] = systems[s];
    return { ...series, outputs, seeds: outputs.map((_, i) => i + 1) };
  });
  const options = { text, scoring: {}, baseline: systems[0][0], trainingText };
  return compareOnSet({ name, sources, references: [references], systems: translated }, options);
}

export function reportOf(parts: Partial<Report>): Report {
  const names = parts.comparisons?.[0].results.systems.map(({ name }) => name) ?? [];
  const recipe = { name: 'trial', ...text, systems: Object.fromEntries(names.map((name) => [name, {}])) };
  const empty = { stages: [], dropped: [], curves: [], comparisons: [], ratings: [] };
  return { run: 'trial-1', state: 'completed', synthetic: true, recipe, ...empty, ...parts };
}

/** Opens a report, or a report's file, once its charts are drawn. It may ask for no other file. */
export function withReport(
  report: Report | string,
  body: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
) {
  const file = typeof report === 'string' ? report : join(scratch(), 'report.html');
  if (typeof report !== 'string') writeFileSync(file, renderReport(report));
  return withPage(async (page) => {
    const complaints: string[] = [];
    page.on('console', (message) => complaints.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    await page.waitForFunction('[...document.querySelectorAll("figure")].every((each) => each.querySelector("svg"))');
    await body(page);
    if (complaints.length > 0) throw new Error(complaints.join('\n'));
  }, options);
}
