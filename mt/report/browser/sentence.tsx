import type { JSX } from 'preact';
import type { Sentences } from '../report.js';

/** Splitting at this leaves the words at the odd places. */
const WORD = /([\p{L}\p{M}\p{N}]+)/u;
const wordsOf = (lines: string[]): Set<string> => new Set(lines.join(' ').toLowerCase().split(WORD));

/** Marks the words that the rival lacks, as right or wrong by the references. With no rival, only the wrong ones. */
function marked(text: string, references: Set<string>, rival?: Set<string>): (JSX.Element | string)[] {
  return text.split(WORD).map((part, i) => {
    const word = part.toLowerCase();
    if (i % 2 === 0 || (rival ?? references).has(word)) return part;
    return <mark class={references.has(word) ? 'right' : 'wrong'}>{part}</mark>;
  });
}

interface Props {
  sentences: Sentences;
  systems: Sentences['systems'];
  index: number;
}

export function Sentence({ sentences, systems, index }: Props): JSX.Element {
  const { languages, lines, sources } = sentences;
  const references = sentences.references.map((texts) => texts[index]);
  const words = systems.map(({ translations }) => wordsOf([translations[index]]));
  return (
    <article>
      <dl>
        <dt>Line {lines[index]}</dt>
        <dd lang={languages.source}>{sources[index]}</dd>
        {references.map((reference) => (
          <>
            <dt>Reference</dt>
            <dd lang={languages.target}>{reference}</dd>
          </>
        ))}
      </dl>
      <div class="sides">
        {systems.map(({ name, colour, translations, chrf }, i) => (
          <div style={{ borderColor: colour }}>
            <div class="note">
              <b>{name}</b> chrF {chrf[index].toFixed(1)}
            </div>
            <p lang={languages.target}>{marked(translations[index], wordsOf(references), words[1 - i])}</p>
          </div>
        ))}
      </div>
    </article>
  );
}
