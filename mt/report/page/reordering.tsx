import type { JSX } from 'preact';
import type { Languages } from '../../corpus/pair.js';
import type { Explanation } from '../../engines/explain.js';
import { coloured } from '../chart.js';

/** Rows of the left column that go to rows of the right one. */
interface Band {
  left: [start: number, end: number];
  right: [start: number, end: number];
  colour: string;
}

interface Box {
  words: string[];
  colour: string;
}

const GAP = 0.06;
const UNALIGNED = '#8a8f9c';

/** Words stand one to a row, so the picture needs no measuring of text, and fits a narrow screen. */
function Column({ title, lang, boxes }: { title: string; lang: string; boxes: Box[] }): JSX.Element {
  return (
    <div>
      <div class="note">{title}</div>
      {boxes.map(({ words, colour }) => (
        <div class="box" lang={lang} style={{ '--colour': colour }}>
          {words.map((word) => (
            <div title={word}>{word}</div>
          ))}
        </div>
      ))}
    </div>
  );
}

function Bands({ bands }: { bands: Band[] }): JSX.Element {
  const rows = Math.max(0, ...bands.flatMap(({ left, right }) => [left[1], right[1]]));
  const outline = ({ left, right }: Band): string => {
    const [a, b, c, d] = [left[0] + GAP, right[0] + GAP, right[1] - GAP, left[1] - GAP];
    return `M0 ${a}C.5 ${a} .5 ${b} 1 ${b}V${c}C.5 ${c} .5 ${d} 0 ${d}Z`;
  };
  return (
    <svg viewBox={`0 0 1 ${rows}`} preserveAspectRatio="none" style={{ '--rows': rows }} aria-hidden>
      {bands.map((band) => (
        <path d={outline(band)} fill={band.colour} />
      ))}
    </svg>
  );
}

interface Props extends Pick<Explanation, 'words' | 'order'> {
  phrases: NonNullable<Explanation['phrases']>;
  languages: Languages;
}

/** The source, then the source as it was preordered, then the translation, with a band for each move. */
export function Reordering({ words, order, phrases, languages }: Props): JSX.Element {
  const colours = coloured(phrases.map(() => '')).map(({ colour }) => colour);
  const positions = order ?? [...words.keys()];
  const colourAt = (position: number): string =>
    colours[phrases.findIndex(({ start, end }) => start <= position && position < end)] ?? UNALIGNED;
  const box = (position: number): Box => ({ words: [words[positions[position]].token], colour: colourAt(position) });
  const moves = positions.map((word, to): Band => ({
    left: [word, word + 1],
    right: [to, to + 1],
    colour: colourAt(to),
  }));
  let row = 0;
  const translations = phrases.map(({ start, end, target }, i): Band => ({
    left: [start, end],
    right: [row, (row += target.length)],
    colour: colours[i],
  }));
  const targets = phrases.map(({ target }, i) => ({ words: target, colour: colours[i] }));
  return (
    <div class="reordering">
      <Column title="Source" lang={languages.source} boxes={words.map((_, word) => box(positions.indexOf(word)))} />
      {order && <Bands bands={moves} />}
      {order && <Column title="Preordered" lang={languages.source} boxes={order.map((_, position) => box(position))} />}
      <Bands bands={translations} />
      <Column title="Translation" lang={languages.target} boxes={targets} />
    </div>
  );
}
