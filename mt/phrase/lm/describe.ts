import { count } from '../../format.js';
import { FIXED_DISCOUNTS } from '../discounts.js';
import type { Ngrams } from './ngrams.js';

export function describeNgrams({ words, orders }: Ngrams): string {
  return `${count(words.length, 'n-gram')} up to order ${orders.length - 1}`;
}

/** Says which orders have fixed discounts, if any do. */
export function describeFallback(orders: number[]): string | undefined {
  if (orders.length === 0) return undefined;
  const discounts = FIXED_DISCOUNTS.slice(1).join(', ');
  return `used the discounts ${discounts} for order ${orders.join(', ')}, since the text is too small or regular to give its own`;
}
