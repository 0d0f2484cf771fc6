import type { JSX } from 'preact';
import type { Explanation } from '../../engines/explain.js';
import type { Report, SampleSentence } from '../report.js';
import { Note, Table } from './parts.js';
import { Reordering } from './reordering.js';

type Word = Explanation['words'][number];

const COLUMNS: [title: string, text: (word: Word) => string | undefined][] = [
  ['Subwords', ({ pieces }) => pieces?.join(' · ')],
  ['Lemma', ({ lemma }) => lemma],
  ['Part of speech', ({ pos }) => pos],
  ['Morphology', ({ morph }) => morph],
];

/** A column of each system's factors and subwords. Systems that agree on a column share it. */
function Words({ systems, lang }: { systems: SampleSentence['systems']; lang: string }): JSX.Element | null {
  const columns = new Map<string, { title: string; cells: (string | undefined)[]; names: string[] }>();
  const readers = systems.filter(({ explanation }) => COLUMNS.some(([, text]) => explanation.words.some(text)));
  for (const [title, text] of COLUMNS) {
    for (const { name, explanation } of readers) {
      const cells = explanation.words.map(text);
      if (!cells.some(Boolean)) continue;
      const key = JSON.stringify([title, cells]);
      columns.set(key, { title, cells, names: [...(columns.get(key)?.names ?? []), name] });
    }
  }
  if (readers.length === 0) return null;
  const header = [...columns.values()].map(({ title, names }) => (
    <>
      {title}
      <small>{names.join(', ')}</small>
    </>
  ));
  const rows = readers[0].explanation.words.map(({ token }, i) => [
    token,
    ...[...columns.values()].map(({ cells }) => cells[i]),
  ]);
  return (
    <div class="words">
      <h3>Factors and subwords</h3>
      <Note>An analyser predicts every factor, and a system uses those that the recipe gives it.</Note>
      <Table
        header={['Word', ...header]}
        rows={rows.map((cells) => cells.map((cell) => <span lang={lang}>{cell}</span>))}
        words={Infinity}
      />
    </div>
  );
}

export function sample({ sample, recipe }: Report): JSX.Element | undefined {
  if (!sample) return undefined;
  const { source, reference, systems } = sample;
  const lines = [
    ['Source', source, recipe.source],
    ['Reference', reference, recipe.target],
    ...systems.map(({ name, translation }) => [name, translation, recipe.target]),
  ];
  const pictures = systems.flatMap(({ name, explanation: { phrases, ...read } }) =>
    phrases ? (
      <div>
        <h4>{name}</h4>
        <Reordering {...read} phrases={phrases} languages={recipe} />
      </div>
    ) : (
      []
    ),
  );
  return (
    <>
      <dl>
        {lines.map(([name, text, lang]) => (
          <>
            <dt>{name}</dt>
            <dd lang={lang}>{text}</dd>
          </>
        ))}
      </dl>
      <Words systems={systems} lang={recipe.source} />
      {pictures.length > 0 && (
        <>
          <h3>Reordering</h3>
          <Note>Each colour is one phrase, and bands cross where the order changes.</Note>
          <div class="pictures">{pictures}</div>
        </>
      )}
    </>
  );
}
