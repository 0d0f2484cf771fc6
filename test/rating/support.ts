import { expect } from 'vitest';
import type { Entry, Study } from '../../mt/rating/ledger.js';
import { drawSample } from '../../mt/rating/sample.js';
import { RatingJournal } from '../../store/ratings.js';
import { Store } from '../../store/store.js';
import { patiently } from '../pipeline/project.js';
import type { startDubhashi } from '../support/index.js';

export const RUN = 'trial-0';
export const HOSTILE = ['<script>alert(1)</script>', '=1+1', '50% & $5_a', '"a", b; c', '', '__proto__'];

/** Systems that all differ, and the reference last. `texts` stand in for the first system's first lines. */
export function study({ systems = 2, sentences = 6, raters = ['one', 'two'], texts = [] as string[] } = {}): Study {
  const sources = Array.from({ length: sentences }, (_, i) => `यह वाक्य ${i} है।`);
  const candidates = Array.from({ length: systems + 1 }, (_, system) => ({
    name: system < systems ? `secret-system-${system}` : 'reference',
    reference: system === systems,
    lines: sources.map((_, i) => (system === 0 ? texts[i] : undefined) ?? `Sentence ${i}, in way ${system}.`),
  }));
  const sample = drawSample(sources, candidates, { set: 'main', sentences, seed: 1 });
  const sheets = raters.map((name) => ({ name, sheet: sample.items.map(() => null) }));
  return { id: 'study', languages: { source: 'hi', target: 'en' }, sample, raters: sheets };
}

/** The journal of a home, with these entries added. */
export async function journalOf(home: string, ...entries: Entry[]) {
  const journal = await new RatingJournal(new Store(home), RUN).catchUp();
  for (const entry of entries) await journal.write(journal.length, entry);
  return journal;
}

/** A request as the page of this link makes it. */
export function ask(link: string, path: string, body?: string) {
  const headers = { Authorization: `Bearer ${new URL(link).hash.slice(1)}` };
  return fetch(new URL(`api/${path}`, link), { method: body === undefined ? 'GET' : 'POST', headers, body });
}

/** The links that `rate` prints, once it has. */
export async function linksOf({ output, child }: ReturnType<typeof startDubhashi>) {
  await expect.poll(() => child.exitCode !== null || output.stdout.includes('#'), patiently).toBe(true);
  expect(child.exitCode, output.stderr).toBeNull();
  return [...output.stdout.match(/http:\S+/g)!];
}
