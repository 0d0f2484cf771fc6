import { Scanner } from './scanner.js';

/** Splits at white space only. */
export const plainScanner = new Scanner({});
