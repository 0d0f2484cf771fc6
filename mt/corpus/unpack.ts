import { isUtf8 } from 'node:buffer';
import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../errors.js';
import { byteChunks } from '../io/bytes.js';
import { isBrokenArchive, tarMembers, zipMembers } from './archives.js';
import type { Member } from './archives.js';
import { headOf } from './document.js';
import type { Document } from './document.js';

const GIB = 2 ** 30;
const MAX_UNPACKED_BYTES = 16 * GIB;
/** Text packs to about a fifth. What swells far more, past a size that harms nobody, is no corpus. */
const MAX_EXPANSION = 200;
const ALWAYS_ALLOWED_BYTES = GIB / 4;
const MAX_MEMBERS = 10_000;
const MAX_DEPTH = 4;

export const NOT_CORPUS = /(^|\/)(__MACOSX\/|\.[^./][^/]*$|(readme|licen[cs]e|copying|citation|changelog)(\.\w+)?$)/i;

/** Binary kinds that people have corpora in. Other signatures are not trusted: text may start with "BM" or "MZ". */
const UNREAD = new Set(['xz', 'bz2', 'zst', '7z', 'rar', 'lz4', 'xlsx', 'ods', 'docx', 'odt', 'cfb', 'pdf', 'sqlite']);

/**
 * Turns a file that may be gzipped or an archive into plain files in `folder`, which are numbered:
 * a member's name never becomes a path. `glob` chooses among members, by the end of their paths.
 */
export async function unpack(packed: Document, folder: string, glob?: string): Promise<Document[]> {
  const { size } = await stat(packed.path);
  const limit = Math.min(MAX_UNPACKED_BYTES, Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * size));
  let files = 0;

  function checkSize(bytes: number): void {
    if (bytes <= limit) return;
    const rule = limit === MAX_UNPACKED_BYTES ? `${limit / GIB} GiB` : `${MAX_EXPANSION} times its size`;
    throw new InputError(`${packed.name}: unpacks to more than the limit of ${rule}`);
  }

  /** Bytes written at each depth, so that a tar counts once as a whole and once as its members. */
  const written = new Array<number>(MAX_DEPTH).fill(0);

  async function save(content: AsyncIterable<Buffer>, depth: number): Promise<string> {
    if (++files > MAX_MEMBERS)
      throw new InputError(`${packed.name}: holds more than the limit of ${MAX_MEMBERS} files`);
    const path = join(folder, `${files}`);
    await pipeline(async function* () {
      for await (const chunk of content) {
        checkSize((written[depth] += chunk.length));
        yield chunk;
      }
    }, createWriteStream(path));
    return path;
  }

  async function extract(archive: Document, members: AsyncIterable<Member>, depth: number): Promise<Document[]> {
    const { default: picomatch } = await import('picomatch');
    const pattern = archive.member === undefined ? glob : undefined;
    const wanted = pattern ? picomatch([pattern, `**/${pattern}`]) : (name: string) => !NOT_CORPUS.test(name);
    const names: string[] = [];
    const documents: Document[] = [];
    try {
      for await (const { name, size, content } of members) {
        const member = name.replace(/^\.\//, '');
        names.push(member);
        if (!wanted(member)) continue;
        checkSize(written[depth] + size);
        documents.push({ name: `${archive.name}/${member}`, member, path: await save(content(), depth) });
      }
    } catch (error) {
      if (!isBrokenArchive(error)) throw error;
      throw new InputError(`${archive.name}: the archive cannot be read: ${(error as Error).message}`);
    }
    if (documents.length === 0) {
      const wish = pattern ? `matches ${pattern}` : 'is a corpus';
      throw new InputError(
        `${archive.name}: no member ${wish}; it holds ${names.slice(0, 20).join(', ') || 'nothing'}`,
      );
    }
    return documents.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  async function expand(document: Document, depth: number): Promise<Document[]> {
    const { name, path } = document;
    const kind = await kindOf(document);
    if (UNREAD.has(kind)) {
      throw new InputError(`${name}: ${kind} files are not read; unpack it, or save it as CSV or TSV in UTF-8`);
    }
    if (!['gz', 'tar', 'zip'].includes(kind)) return [document];
    if (depth === MAX_DEPTH) throw new InputError(`${name}: packed more than ${MAX_DEPTH} times over`);
    const inner =
      kind === 'gz'
        ? [{ ...document, path: await save(byteChunks({ name, stream: createReadStream(path) }), depth) }]
        : await extract(document, kind === 'tar' ? tarMembers(path) : zipMembers(path), depth);
    const documents: Document[] = [];
    for (const each of inner) documents.push(...(await expand(each, depth + 1)));
    return documents;
  }

  return expand(packed, 0);
}

async function kindOf(document: Document): Promise<string> {
  const head = await headOf(document);
  // Given gzip, file-type would unpack it to look for a tar.
  if (head.toString('hex', 0, 2) === '1f8b') return 'gz';
  if (isUtf8(head.subarray(0, head.indexOf('\n') + 1 || undefined)) && !head.includes(0)) return 'text';
  const { fileTypeFromBuffer } = await import('file-type');
  return (await fileTypeFromBuffer(head))?.ext ?? 'text';
}
