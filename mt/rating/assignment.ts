import { hashText } from '../hash.js';
import { Random } from '../random.js';
import type { Study } from './ledger.js';

/** One rater of one study, as indexes. */
export type Seat = [study: number, rater: number];

/** All that a rater may know of an item. */
export interface BlindRow {
  /** Names the sample, the rater and the row. A spreadsheet takes it for text, and sorts it back into order. */
  id: string;
  source: string;
  translation: string;
  score: number | null;
}

/** What the page is sent. */
export interface BlindSheet {
  rater: string;
  languages: Study['languages'];
  rows: BlindRow[];
}

export interface Row extends BlindRow {
  /** A mark, but for its score. */
  place: [...Seat, item: number];
}

export const ROW_ID = /^t[0-9a-z]+-\d+$/;

export function seatsOf(studies: Study[]): Seat[] {
  return studies.flatMap(({ raters }, study) => raters.map((_, rater): Seat => [study, rater]));
}

/** Each rater has an order of their own, the same at every visit. A sentence's translations stay together. */
export function assignedRows(studies: Study[], [study, rater]: Seat): Row[] {
  const { id, sample, raters } = studies[study];
  const { name, sheet } = raters[rater];
  const seed = hashText(`${id} ${name}`) >>> 0;
  const random = new Random(seed);
  const groups = sample.sentences.map((): number[] => []);
  sample.items.forEach(({ sentence }, item) => groups[sentence].push(item));
  const order = random.shuffle(groups).flatMap((group) => random.shuffle(group));
  return order.map((item, row) => ({
    id: `t${seed.toString(36)}-${String(row + 1).padStart(String(order.length).length, '0')}`,
    source: sample.sentences[sample.items[item].sentence].source,
    translation: sample.items[item].text,
    score: sheet[item],
    place: [study, rater, item],
  }));
}

export function blindSheet(studies: Study[], seat: Seat): BlindSheet {
  const { languages, raters } = studies[seat[0]];
  const rows = assignedRows(studies, seat).map(({ id, source, translation, score }) => ({
    id,
    source,
    translation,
    score,
  }));
  return { rater: raters[seat[1]].name, languages, rows };
}
