// A chart as plain data: the page holds these, and its script draws them.

export interface Point {
  series: string;
  /** A text is a bucket's name. Buckets are drawn in the order in which they first come. */
  x: number | string;
  y: number;
  /** Tells a series' several lines apart. */
  line?: number;
  /** An interval around y. */
  range?: [low: number, high: number];
}

export interface Series {
  name: string;
  colour: string;
}

export interface Chart {
  kind: 'lines' | 'histogram' | 'intervals' | 'shares';
  title: string;
  x: string;
  y: string;
  points: Point[];
  logarithmic?: boolean;
  /** A value of y that is marked with a rule. */
  mark?: number;
}

/** Each can be seen on white and on black, so a chart needs no second form for the dark. */
const COLOURS = [
  ...['#4878dc', '#e8871e', '#2fa360', '#e0524b', '#9c6ade', '#1ea9b8'],
  ...['#e56fb0', '#a0785a', '#9aa521', '#8a8f9c', '#74a9e8', '#c9a227'],
];

export function coloured(names: string[]): Series[] {
  return names.map((name, i) => ({ name, colour: COLOURS[i % COLOURS.length] }));
}
