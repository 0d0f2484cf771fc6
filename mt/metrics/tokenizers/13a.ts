import { Scanner } from './scanner.js';

/** The tokeniser of NIST's mteval-v13a, which WMT uses. It knows ASCII punctuation only, so not the danda. */
export const scanner13a = new Scanner({
  digit: /\d/,
  mark: /[.,]/,
  // The rest of ASCII's punctuation, less the apostrophe.
  symbol: /[!"#$%&()*+/:;<=>?@[\\\]^_`{|}~]/,
  dash: /-/,
  padded: true,
  prepare: (line) => (line.includes('&') || line.includes('<') ? withoutMarkup(line) : line),
});

/** The order is NIST's, under which `&amp;lt;` is unescaped twice. */
function withoutMarkup(line: string): string {
  return line
    .replaceAll('<skipped>', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
}
