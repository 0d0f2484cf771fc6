import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { BlindRow } from '../assignment.js';
import { SCALE } from '../scale.js';

interface Props {
  row: BlindRow;
  language: string;
  current: boolean;
  onScore(score: number): void;
}

export function Translation({ row, language, current, onScore }: Props): VNode {
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (!current || !element.current) return;
    // The source stays at the top of the screen, and must not hide the row.
    element.current.style.scrollMarginTop = `${document.querySelector('header')?.offsetHeight}px`;
    element.current.focus({ preventScroll: true });
    element.current.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <li ref={element} class="row line" tabIndex={-1} aria-current={current}>
      <p lang={language}>{row.translation || <em class="faint">(no translation)</em>}</p>
      <div class="buttons">
        {SCALE.map((meaning, score) => (
          <button
            key={score}
            title={meaning}
            aria-label={`${score}: ${meaning}`}
            aria-pressed={row.score === score}
            // The second click of a double click could land on the next sentence.
            onClick={({ detail }) => detail < 2 && onScore(score)}
          >
            {score}
          </button>
        ))}
      </div>
    </li>
  );
}
