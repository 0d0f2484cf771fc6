import { openingQuotes } from './quotes.js';
import type { QuoteClues } from './quotes.js';

/** A language's own additions to the rules of spacing. */
export interface Spacing extends QuoteClues {
  /** Tokens written against the one before. */
  suffix?: RegExp;
  /** Tokens written against both neighbours. */
  infix: RegExp;
  /** Two tokens, written together here, that are kept apart whatever the other rules say. */
  apart?: RegExp;
}

const [LEFT, RIGHT] = [1, 2];

const CLOSING = /^(?:[,;:!?%)\]}”’»।॥…°′″™®]|\.+)$/;
const OPENING = /^[([{“‘«¿¡]$/;
const BEFORE_NUMBER = /^[\p{Sc}#~±≤≥]$/u;
const NUMBER = /^\.?\p{Nd}/u;
const AMOUNT = /^[\p{Nd}\p{Sc}%]/u;

/** Writes tokens as running text. */
export function joinTokens(tokens: string[], spacing: Spacing): string {
  const sides = tokens.map((token, i) => touches(tokens[i - 1] ?? '', token, tokens[i + 1] ?? '', spacing));
  for (const quote of ['"', "'"]) {
    for (const [i, opens] of openingQuotes(tokens, quote, spacing)) sides[i] = opens ? RIGHT : LEFT;
  }
  let text = tokens[0] ?? '';
  for (let i = 1; i < tokens.length; i++) {
    const joined = (sides[i - 1] & RIGHT || sides[i] & LEFT) && !spacing.apart?.test(tokens[i - 1] + tokens[i]);
    text += joined ? tokens[i] : ` ${tokens[i]}`;
  }
  return text;
}

/** The sides on which a token has no space. */
function touches(before: string, token: string, after: string, { suffix, infix }: Spacing): number {
  if (infix.test(token) || (token === '°' && /^[CFNSEW]$/.test(after))) return LEFT | RIGHT;
  // A range such as £3-£5 or 5%-7%; between two bare numbers, only a spaced dash is a token.
  if (
    /^[-–]$/.test(token) &&
    AMOUNT.test(before) &&
    AMOUNT.test(after) &&
    !(NUMBER.test(before) && NUMBER.test(after))
  ) {
    return LEFT | RIGHT;
  }
  if (CLOSING.test(token) || suffix?.test(token)) return LEFT;
  return OPENING.test(token) || (BEFORE_NUMBER.test(token) && NUMBER.test(after)) ? RIGHT : 0;
}
