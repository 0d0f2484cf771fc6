import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { count, whole } from '../../format.js';
import type { BlindSheet } from '../assignment.js';
import { countRated, SCALE, scoreOf } from '../scale.js';
import { Cursor } from './cursor.js';
import { Outbox } from './outbox.js';
import { Spreadsheet } from './spreadsheet.js';
import { Translation } from './translation.js';

const MOVES: Record<string, (cursor: Cursor) => void> = {
  ArrowUp: (cursor) => cursor.byRows(-1),
  ArrowDown: (cursor) => cursor.byRows(1),
  ArrowLeft: (cursor) => cursor.bySentences(-1),
  ArrowRight: (cursor) => cursor.bySentences(1),
  n: (cursor) => cursor.toUnrated(cursor.at + 1),
};

export function App({ sheet: { rater, languages, rows } }: { sheet: BlindSheet }): VNode {
  // The cursor and the outbox change at once, so that no key is lost between two drawings.
  const [, setDrawings] = useState(0);
  const redraw = (): void => setDrawings((drawings) => drawings + 1);
  const cursor = useMemo(() => new Cursor(rows), [rows]);
  const outbox = useMemo(() => new Outbox(redraw), []);

  function move(change: (cursor: Cursor) => void): void {
    change(cursor);
    redraw();
  }

  function score(at: number, given: number): void {
    cursor.at = at;
    outbox.add(rows[at].id, given);
    move(() => cursor.score(given));
  }

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const [given, change] = [scoreOf(event.key), MOVES[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey || (given === undefined && !change)) return;
      event.preventDefault();
      if (given === undefined) move(change);
      // A key that is held down must not rate what has not been read.
      else if (!event.repeat) score(cursor.at, given);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [cursor]);

  function takeScores(saved: BlindSheet): void {
    rows.forEach((row, i) => (row.score = outbox.unsaved.get(row.id) ?? saved.rows[i].score));
    move(() => cursor.toUnrated());
  }

  const { sentence, starts } = cursor;
  const rated = countRated(rows.map((row) => row.score));
  const unsaved = outbox.unsaved.size;
  const status = outbox.failure
    ? `${count(unsaved, 'rating')} not saved. ${outbox.failure} Keep this page open: it tries again.`
    : unsaved > 0
      ? 'Saving…'
      : 'Saved';
  return (
    <main>
      <h1>How well does each translation give the meaning?</h1>
      <header>
        <div class="line faint">
          <span>
            {rater}: {whole(rated)} of {whole(rows.length)} rated
          </span>
          <span role="status" class={outbox.failure && 'alarm'}>
            {rated > 0 && status}
          </span>
        </div>
        <progress aria-label="Rated" value={rated} max={rows.length} />
        <ul class="line scale faint" aria-label="Scale">
          {SCALE.map((meaning, value) => (
            <li key={value}>
              <kbd>{value}</kbd> {meaning}
            </li>
          ))}
        </ul>
        {rated === rows.length && unsaved === 0 && (
          <p class="notice">All are rated and saved. Thank you! You can close this page, or change a score.</p>
        )}
        <p class="source" lang={languages.source} aria-live="polite">
          {rows[cursor.at].source}
        </p>
      </header>
      <ul aria-label="Translations">
        {rows.slice(starts[sentence], starts[sentence + 1]).map((row, i) => (
          <Translation
            key={row.id}
            row={row}
            language={languages.target}
            current={starts[sentence] + i === cursor.at}
            onScore={(given) => score(starts[sentence] + i, given)}
          />
        ))}
      </ul>
      <nav class="line">
        <button disabled={sentence === 0} onClick={() => move(MOVES.ArrowLeft)}>
          Previous
        </button>
        <span class="faint">
          Sentence {whole(sentence + 1)} of {whole(starts.length)}
        </span>
        <button disabled={sentence === starts.length - 1} onClick={() => move(MOVES.ArrowRight)}>
          Next
        </button>
      </nav>
      <footer>
        <p class="faint keys">
          <kbd>0</kbd> <kbd>1</kbd> <kbd>2</kbd> rate and go on · <kbd>↑</kbd> <kbd>↓</kbd> translations · <kbd>←</kbd>{' '}
          <kbd>→</kbd> sentences · <kbd>n</kbd> next unrated
        </p>
        <p class="faint">Stop whenever you like: your link brings you back. Or fill in the scores in a spreadsheet.</p>
        <Spreadsheet rater={rater} onUploaded={takeScores} />
      </footer>
    </main>
  );
}
