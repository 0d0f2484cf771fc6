import { language, LANGUAGE_CODES } from '../text/languages.js';

const DEVANAGARI_ZERO = 0x966;

/** Digits with their separators, which tokenised text follows with a space. */
const NUMBER = /\d+(?:[.,] ?\d+)*/g;

/** With one of these, 18 may translate 1.8, as 18 lakh does 1.8 million. */
const SCALE = new RegExp(LANGUAGE_CODES.map((code) => language(code).scaleWords.source).join('|'), 'i');

/** A number can be read whole, as 1,25,000 is, or as a list, as "21, 356" is. */
interface Readings {
  whole: string;
  parts: string[];
}

export function westernDigits(text: string): string {
  return text.replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - DEVANAGARI_ZERO));
}

function numbersIn(text: string, scaled: boolean): Readings[] {
  const significant = (digits: string): string => {
    let [start, end] = [0, digits.length];
    while (digits[start] === '0') start++;
    while (scaled && end > start && digits[end - 1] === '0') end--;
    return digits.slice(start, end);
  };
  return (westernDigits(text).match(NUMBER) ?? []).map((number) => {
    const parts = number.split(/\D+/);
    return { whole: significant(parts.join('')), parts: parts.map(significant) };
  });
}

function hasUnmatched(ours: Readings[], theirs: Readings[]): boolean {
  const known = new Set(theirs.flatMap(({ whole, parts }) => [whole, ...parts]));
  return ours.some(({ whole, parts }) => !known.has(whole) && !parts.every((part) => known.has(part)));
}

/**
 * Whether each side has a number that the other lacks, whatever its script and grouping.
 * A number on one side only is no fault: the other may have it in words.
 */
export function numbersDisagree(source: string, target: string): boolean {
  const scaled = SCALE.test(source) || SCALE.test(target);
  const [ours, theirs] = [numbersIn(source, scaled), numbersIn(target, scaled)];
  return hasUnmatched(ours, theirs) && hasUnmatched(theirs, ours);
}
