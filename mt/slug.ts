import { hashText } from './hash.js';

const LONGEST = 36;

/** A name as it can stand in a file's name or a workflow's id. If it had to change, a hash keeps it apart from others. */
export function slug(name: string): string {
  const safe = (name.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_+-]*/gu) ?? []).join('-');
  const kept = [...safe].slice(0, LONGEST).join('');
  return kept === name ? name : `${kept || 'named'}-${(hashText(name) >>> 0).toString(36)}`;
}
