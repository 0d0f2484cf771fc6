import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count, whole } from '../../format.js';
import type { Sentences } from '../report.js';
import { Sentence } from './sentence.js';

const PAGE = 5;
const MORE = 20;

/** One form for text that reads the same, so that a search finds it however it was typed. */
const searchable = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();

interface ChoiceProps {
  label: string;
  options: string[];
  chosen: number;
  choose(index: number): void;
}

function Choice({ label, options, chosen, choose }: ChoiceProps): JSX.Element {
  return (
    <label>
      {label}
      <select aria-label={label} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map((option, i) => (
          <option selected={i === chosen}>{option}</option>
        ))}
      </select>
    </label>
  );
}

/** Two systems' translations side by side, or a lone system's, ordered by who wins most. */
export function SentenceBrowser(sentences: Sentences): JSX.Element {
  const { systems, sources, references, opening } = sentences;
  const [view, setView] = useState({ first: opening[0], second: opening[1], order: 0, query: '', limit: PAGE });
  const change = (part: Partial<typeof view>): void => setView({ ...view, limit: PAGE, ...part });
  const [first, second] = [systems[view.first], systems[view.second]];
  const paired = first !== second;
  const shown = paired ? [first, second] : [first];
  const lead = (i: number): number => first.chrf[i] - (paired ? second.chrf[i] : 0);

  const searching = view.query.trim() !== '';
  const texts = useMemo(() => {
    const columns = [sources, ...references, ...shown.map(({ translations }) => translations)];
    return searching ? sources.map((_, i) => searchable(columns.map((lines) => lines[i]).join('\n'))) : [];
  }, [searching, first, second]);
  const query = searchable(view.query.trim());
  const found = [...sources.keys()].filter((i) => !searching || texts[i].includes(query));
  const direction = [-1, 1, 0][view.order];
  found.sort((a, b) => direction * (lead(a) - lead(b)));

  const names = systems.map(({ name }) => name);
  const orders = paired ? ['A wins most', 'B wins most'] : ['Best', 'Worst'];
  const wins = (sign: number): string => whole(found.filter((i) => Math.sign(lead(i)) === sign).length);
  return (
    <>
      <div class="controls">
        {systems.length > 1 && (
          <>
            <Choice label="System A" options={names} chosen={view.first} choose={(first) => change({ first })} />
            <Choice label="System B" options={names} chosen={view.second} choose={(second) => change({ second })} />
          </>
        )}
        <Choice
          label="Order"
          options={[...orders, 'By line']}
          chosen={view.order}
          choose={(order) => change({ order })}
        />
        <label class="grow">
          Search
          <input
            type="search"
            placeholder="in the source, references and translations"
            onInput={(event) => change({ query: event.currentTarget.value })}
          />
        </label>
      </div>
      <p class="note" role="status">
        {count(found.length, 'sentence')}
        {paired && `: ${first.name} wins ${wins(1)}, ${second.name} wins ${wins(-1)}, and ${wins(0)} are tied`}.
      </p>
      {found.slice(0, view.limit).map((i) => (
        <Sentence key={i} sentences={sentences} systems={shown} index={i} />
      ))}
      {found.length > view.limit && <button onClick={() => change({ limit: view.limit + MORE })}>Show more</button>}
    </>
  );
}
