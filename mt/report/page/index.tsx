import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ComponentChildren, JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { SYNTHETIC_NOTE } from '../../format.js';
import { packagePath } from '../../io/compiled.js';
import { language } from '../../text/languages.js';
import { coloured } from '../chart.js';
import type { Series } from '../chart.js';
import type { Report } from '../report.js';
import { corpus } from './corpus.js';
import { curves } from './curves.js';
import { differences } from './differences.js';
import { provenance, stages } from './provenance.js';
import { ratings } from './ratings.js';
import { results } from './results.js';
import { sample } from './sample.js';

/** A section that has nothing to show returns nothing, and is left out. */
const SECTIONS: [id: string, title: string, body: (report: Report, series: Series[]) => ComponentChildren][] = [
  ['results', 'Results', results],
  ['ratings', 'Human ratings', ratings],
  ['differences', 'Where systems differ', differences],
  ['training', 'Training', curves],
  ['sample', 'A sample sentence', sample],
  ['corpus', 'Corpus', corpus],
  ['stages', 'Stages', stages],
  ['repeat', 'To repeat this run', provenance],
];

function Header({ report: { run, state, failure, recipe, synthetic } }: { report: Report }): JSX.Element {
  return (
    <header>
      <h1>{recipe.name}</h1>
      <p class="note">
        {language(recipe.source).name} to {language(recipe.target).name} · run <code>{run}</code> · {state}
      </p>
      {state !== 'completed' && (
        <p class={failure ? 'notice failure' : 'notice'}>
          {failure ? `This run failed: ${failure}\n` : 'This run has not finished. '}
          The page shows what it had done when <code>dubhashi report</code> was last called.
        </p>
      )}
      {synthetic && <p class="notice">{SYNTHETIC_NOTE}</p>}
    </header>
  );
}

/** One self-contained page, whose policy lets it run its own script and load nothing. */
export function renderReport(report: Report): string {
  const [script, style] = ['js', 'css'].map((type) =>
    readFileSync(packagePath(`dist/mt/report/browser/main.${type}`), 'utf8'),
  );
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${digest}'; style-src 'unsafe-inline'; font-src data:`;
  const series = coloured(Object.keys(report.recipe.systems));
  const sections = SECTIONS.map(([id, title, body]) => ({ id, title, body: body(report, series) })).filter(
    ({ body }) => body,
  );
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <title>{report.run}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <Header report={report} />
        <nav>
          {sections.map(({ id, title }) => (
            <a href={`#${id}`}>{title}</a>
          ))}
        </nav>
        <main>
          {sections.map(({ id, title, body }) => (
            <section id={id}>
              <h2>{title}</h2>
              {body}
            </section>
          ))}
        </main>
        <footer class="note">
          Written by Dubhashi. Charts are drawn with Observable Plot (ISC licence), and Devanagari is set in Noto Sans
          Devanagari (© The Noto Project Authors, SIL Open Font License 1.1).
        </footer>
        <script dangerouslySetInnerHTML={{ __html: script }} />
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}`;
}
