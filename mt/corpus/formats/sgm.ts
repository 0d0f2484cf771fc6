// WMT's test sets. They look like XML but are not: `&` and `<` stand bare in the text.
import { decodeHTMLStrict, decodeXML } from 'entities';
import { InputError } from '../../errors.js';
import { linesOf } from '../document.js';
import type { Document } from '../document.js';
import type { PairBatches } from '../pair.js';
import { oneLine } from './reading.js';

/** One translation of a test set: its segments, by document and number. */
interface Version {
  name: string;
  segments: Map<string, { text: string; line: number }>;
}

function attribute(tag: string, name: string): string {
  const match = new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]*))`, 'i').exec(tag);
  return match?.[1] ?? match?.[2] ?? match?.[3] ?? '';
}

/** The text comes from web pages, so a number means what it does there: `&#150;` is a dash, not a control character. */
function decoded(text: string): string {
  return text.replace(/&(#?)\w+;/g, (reference, numeric) => (numeric ? decodeHTMLStrict : decodeXML)(reference));
}

/** A file of references holds one version for each `sysid`, or for each `refset`. */
async function readVersions(document: Document): Promise<Version[]> {
  const versions = new Map<string, Version>();
  let [line, sets, system, docid] = [0, 0, '', ''];
  let open: { id: string; text: string; line: number } | undefined;
  for await (const lines of linesOf(document)) {
    for (const text of lines) {
      line++;
      for (const part of `${text}\n`.split(/(<\/?(?:seg|doc|refset)(?:\s[^<>]*)?>)/i)) {
        if (open && /^<\/seg/i.test(part)) {
          const version = versions.getOrInsert(`${sets} ${system}`, { name: document.name, segments: new Map() });
          if (version.segments.has(open.id)) throw InputError.at(document.name, line, `${open.id} occurs twice`);
          version.segments.set(open.id, { text: oneLine(decoded(open.text)), line: open.line });
          open = undefined;
        } else if (/^<seg[\s>]/i.test(part)) {
          if (open) throw InputError.at(document.name, open.line, '<seg> is never closed');
          open = { id: `segment ${attribute(part, 'id')} of document "${docid}"`, text: '', line };
        } else if (open) open.text += part;
        else if (/^<refset/i.test(part)) sets++;
        else if (/^<doc/i.test(part)) [system, docid] = [attribute(part, 'sysid'), attribute(part, 'docid')];
      }
    }
  }
  if (open) throw InputError.at(document.name, open.line, '<seg> is never closed');
  if (versions.size === 0) throw new InputError(`${document.name}: holds no <seg>`);
  return [...versions.values()];
}

/** Pairs segments by their ids, since a file of references may have its documents in another order. */
export async function* readSgm([first, ...others]: Document[]): PairBatches {
  const [source] = await readVersions(first);
  const versions = [source, ...(await Promise.all(others.map(readVersions))).flat()];
  for (const { name, segments } of versions) {
    if (segments.size === source.segments.size) continue;
    throw new InputError(`${first.name} has ${source.segments.size} segments, but ${name} has ${segments.size}`);
  }
  yield [...source.segments].map(([id, { line }]) => {
    const texts = versions.map(({ name, segments }) => {
      const segment = segments.get(id);
      if (!segment) throw InputError.at(first.name, line, `${id} is missing from ${name}`);
      return segment.text;
    });
    return { texts, file: first.name, line };
  });
}
