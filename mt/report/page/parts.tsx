// What the page's sections are built from. JSX escapes every text and attribute, so corpus text stays text.
import type { ComponentChildren, JSX } from 'preact';
import type { Chart, Series } from '../chart.js';

export function Note({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="note">{children}</p>;
}

interface TableProps {
  header: ComponentChildren[];
  rows: ComponentChildren[][];
  /** How many of the first columns hold words; the rest hold figures. */
  words?: number;
}

export function Table({ header, rows, words = 1 }: TableProps): JSX.Element {
  const align = (column: number): string | undefined => (column < words ? undefined : 'figure');
  return (
    <div class="scroll" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {header.map((cell, i) => (
              <th class={align(i)}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell, i) => (
                <td class={align(i)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Swatch({ colour }: { colour?: string }): JSX.Element {
  return <i class="swatch" style={{ background: colour }} />;
}

interface ChartsProps {
  charts: Chart[];
  series: Series[];
  /** Charts whose rows are named need none. */
  legend?: boolean;
}

/** Charts that share their series. Those with no points are left out. */
export function Charts({ charts, series, legend = true }: ChartsProps): JSX.Element | null {
  const drawn = charts.filter(({ points }) => points.length > 0);
  const used = series.filter(({ name }) => drawn.some(({ points }) => points.some((point) => point.series === name)));
  if (drawn.length === 0) return null;
  return (
    <div data-series={JSON.stringify(used)}>
      <div class="legend">
        {(legend ? used : []).map(({ name, colour }) => (
          <label title="Show or hide">
            <input type="checkbox" checked autocomplete="off" value={name} />
            <Swatch colour={colour} />
            {name}
          </label>
        ))}
      </div>
      <div class="charts">
        {drawn.map((chart) => (
          <figure data-chart={JSON.stringify(chart)}>
            <figcaption>
              {chart.title}
              <button aria-label={`Save ${chart.title} as SVG`}>SVG</button>
            </figcaption>
          </figure>
        ))}
      </div>
    </div>
  );
}

/** Text to take away. */
export function Offer({ name, file, text }: { name: string; file: string; text: string }): JSX.Element {
  return (
    <details name="offer" data-file={file}>
      <summary>{name}</summary>
      <div>
        <button>Copy</button> <button>Save {file}</button>
        <pre tabIndex={0}>{text}</pre>
      </div>
    </details>
  );
}
