import { openingQuotes } from './quotes.js';
import type { QuoteClues } from './quotes.js';

/** A language's own additions to the rules of spacing. */
export interface Spacing extends QuoteClues {
  /** Tokens written against the one before. */
  suffix?: RegExp;
  /** Marks written against both neighbours. */
  infix: RegExp;
  /** Two tokens, written together here, that are kept apart whatever the other rules say. */
  apart?: RegExp;
}

const [LEFT, RIGHT] = [1, 2];

const WORD = /^\p{L}/u;
const QUOTES = ['"', "'"];
const CLOSING = /^(?:[,;:!?%)\]}”’»।॥…°′″™®]|\.+)$/;
const OPENING = /^[([{“‘«¿¡]$/;
const BEFORE_NUMBER = /^[\p{Sc}#~±≤≥]$/u;
const NUMBER = /^\.?\p{Nd}/u;
const AMOUNT = /^[\p{Nd}\p{Sc}%]/u;

/** Writes tokens as running text. */
export function joinTokens(tokens: string[], spacing: Spacing): string {
  const sides = new Array<number>(tokens.length);
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (spacing.suffix?.test(token)) sides[i] = LEFT;
    else sides[i] = WORD.test(token) ? 0 : touches(tokens[i - 1] ?? '', token, tokens[i + 1] ?? '', spacing);
  }
  for (const quote of QUOTES) {
    if (!tokens.includes(quote)) continue;
    for (const [i, opens] of openingQuotes(tokens, quote, spacing)) sides[i] = opens ? RIGHT : LEFT;
  }
  const words = tokens.slice(0, 1);
  for (let i = 1; i < tokens.length; i++) {
    const joined = (sides[i - 1] & RIGHT || sides[i] & LEFT) && !spacing.apart?.test(tokens[i - 1] + tokens[i]);
    if (joined) words[words.length - 1] += tokens[i];
    else words.push(tokens[i]);
  }
  return words.join(' ');
}

/** The sides on which a mark or a number has no space. */
function touches(before: string, token: string, after: string, { infix }: Spacing): number {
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
  if (CLOSING.test(token)) return LEFT;
  return OPENING.test(token) || (BEFORE_NUMBER.test(token) && NUMBER.test(after)) ? RIGHT : 0;
}
