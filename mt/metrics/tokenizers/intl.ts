import { Scanner } from './scanner.js';

/**
 * The international tokeniser of NIST's mteval-v14: it splits off every Unicode symbol, and every punctuation mark
 * that is not inside a number. Like the original, it leaves a mark on a number that ends the line (`2014.`).
 */
export const intlScanner = new Scanner({ digit: /\p{N}/u, mark: /\p{P}/u, symbol: /\p{S}/u });
