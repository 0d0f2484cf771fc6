import { stringify } from 'csv-stringify/sync';

/** Text that a spreadsheet would take for a formula gets a leading apostrophe; numbers stay numbers. */
export function toCsv(rows: (string | number)[][]): string {
  return stringify(rows, { escape_formulas: true });
}
