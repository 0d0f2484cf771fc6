/** A language's own additions to the rules of spacing. */
interface Spacing {
  /** Tokens written against the one before. */
  suffix?: RegExp;
  /** Tokens written against both neighbours. */
  infix: RegExp;
}

const enum Touches {
  Neither = 0,
  Left = 1,
  Right = 2,
  Both = 3,
}

const CLOSING = /^(?:[,;:!?%)\]}”’»।॥…°™®]|\.+)$/;
const OPENING = /^[([{“‘«¿¡]$/;
const BEFORE_NUMBER = /^[\p{Sc}#~]$/u;
const NUMBER = /^\.?\p{Nd}/u;

/** Writes tokens as running text. */
export function joinTokens(tokens: string[], spacing: Spacing): string {
  const sides = tokens.map((token, i) => touches(token, tokens[i + 1] ?? '', spacing));
  for (const quote of ['"', "'"]) placeQuotes(tokens, quote, sides);
  let text = tokens[0] ?? '';
  for (let i = 1; i < tokens.length; i++) {
    text += sides[i - 1] & Touches.Right || sides[i] & Touches.Left ? tokens[i] : ` ${tokens[i]}`;
  }
  return text;
}

function touches(token: string, next: string, { suffix, infix }: Spacing): Touches {
  if (infix.test(token) || (token === '°' && /^[CF]$/.test(next))) return Touches.Both;
  if (CLOSING.test(token) || suffix?.test(token)) return Touches.Left;
  if (OPENING.test(token) || (BEFORE_NUMBER.test(token) && NUMBER.test(next))) return Touches.Right;
  return Touches.Neither;
}

/** A straight quote does not show whether it opens or closes, and its partner may be in another sentence. */
function placeQuotes(tokens: string[], quote: string, sides: Touches[]): void {
  const places = [...tokens.keys()].filter((i) => tokens[i] === quote);
  let open = false;
  for (const [n, i] of places.entries()) {
    const partnerFollows = (places.length - n) % 2 === 0;
    const before = tokens[i - 1] ?? '(';
    const after = tokens[i + 1] ?? ')';
    if (OPENING.test(before) || before === ':') open = true;
    else if (open || /^[,;:!?).।]$/.test(after)) open = false;
    else if (partnerFollows) open = true;
    // On its own, it ends a quotation that began earlier, or else a plural possessive.
    else
      open = !(
        /^[.!?।]$/.test(before) ||
        (before === ',' && /^\p{Ll}/u.test(after)) ||
        (quote === "'" && /s$/i.test(before))
      );
    sides[i] = open ? Touches.Right : Touches.Left;
  }
}
