import { CORPORA, TREEBANKS } from './catalogue.js';
import type { FileSource, Source } from './options.js';

/** Where a file is: a path as the recipe has it, an http(s) URL or an s3 URL; and what it must hash to. */
export interface Location {
  address: string;
  sha256?: string;
  md5?: string;
}

export function isRemote(address: string): boolean {
  return /^(https?|s3):\/\//i.test(address);
}

/** An address fit for messages and reports: a URL loses its user, password and query, where tokens travel. */
export function displayAddress(address: string): string {
  return isRemote(address) ? address.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, '') : address;
}

function location({ address, sha256, md5 }: Location): Location {
  return { address, ...(sha256 && { sha256: sha256.toLowerCase() }), ...(md5 && { md5 }) };
}

export function locationOf(file: FileSource): Location {
  if (typeof file === 'string') return { address: file };
  return location('url' in file ? { address: file.url, sha256: file.sha256 } : TREEBANKS[file.catalogue]);
}

/** Every file that a corpus source needs. */
export function locationsOf({ files, file, url, sha256, catalogue }: Source): Location[] {
  if (files) return Object.values(files).flat().map(locationOf);
  if (catalogue) return [location(CORPORA[catalogue])];
  const address = file ?? url;
  return address === undefined ? [] : [location({ address, sha256 })];
}
