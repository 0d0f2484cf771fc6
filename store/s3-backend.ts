import type { S3Client, S3ServiceException } from '@aws-sdk/client-s3';
import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../mt/errors.js';
import type { Backend, Entry, WriteOptions } from './backend.js';
import { StoreRefusal } from './errors.js';

type Sdk = typeof import('@aws-sdk/client-s3');

const PART_BYTES = 16 * 2 ** 20;
/** S3's limit for one object. */
const MOST_PARTS = 10_000;

export class S3Backend implements Backend {
  readonly address: string;
  private readonly bucket: string;
  private readonly prefix: string;
  private client?: S3Client;

  constructor(address: string) {
    const [, bucket, path = ''] = /^s3:\/\/([\w.-]+)(\/.*)?$/i.exec(address) ?? [];
    // The value is not shown, since it may be a URL with a password.
    if (!bucket) throw new InputError('DUBHASHI_STORE must be s3://bucket/prefix; for a folder, set DUBHASHI_HOME');
    const folders = path.split('/').filter(Boolean);
    this.bucket = bucket;
    this.prefix = folders.map((folder) => `${folder}/`).join('');
    this.address = ['s3:/', bucket, ...folders].join('/');
  }

  read(name: string): ReturnType<Backend['read']> {
    return this.get(name, async (body, version) => ({ content: await buffer(body), version }));
  }

  async write(name: string, content: Buffer | string, { replaces }: WriteOptions = {}): Promise<boolean> {
    const condition = replaces === null ? { IfNoneMatch: '*' } : { IfMatch: replaces };
    const put = { ...this.locate(name), Body: Buffer.from(content), ...condition };
    // Amazon answers 409 to one of two conditional writes at once, and 404 to If-Match on a deleted object.
    const unmet = replaces === undefined ? [] : [412, 409, 404];
    return Boolean(await this.request(unmet, (client, sdk) => client.send(new sdk.PutObjectCommand(put))));
  }

  async upload(name: string, path: string): Promise<void> {
    const [{ Upload }, { size }] = await Promise.all([import('@aws-sdk/lib-storage'), stat(path)]);
    const partSize = Math.max(PART_BYTES, Math.ceil(size / MOST_PARTS));
    await this.request([], (client) => {
      const Body = createReadStream(path, { highWaterMark: 2 ** 20 });
      const params = { ...this.locate(name), Body, Metadata: { 'dubhashi-bytes': String(size) } };
      return new Upload({ client, params, partSize }).done().finally(() => Body.destroy());
    });
  }

  /** Whether the object is as `upload` left it. S3 cannot change an object in place, and a new one has no such mark. */
  async isUntouched(name: string): Promise<boolean> {
    const head = await this.request([404], (client, sdk) => client.send(new sdk.HeadObjectCommand(this.locate(name))));
    return head?.Metadata?.['dubhashi-bytes'] === String(head?.ContentLength);
  }

  async download(name: string, path: string): Promise<boolean> {
    return Boolean(await this.get(name, (body) => pipeline(body, createWriteStream(path)).then(() => true)));
  }

  async list(folder: string): Promise<Entry[]> {
    const entries: Entry[] = [];
    await this.request([], async (client, sdk) => {
      const pages = sdk.paginateListObjectsV2({ client }, { Bucket: this.bucket, Prefix: this.prefix + folder });
      for await (const { Contents = [] } of pages)
        for (const { Key = '', Size = 0, LastModified } of Contents)
          entries.push({ name: Key.slice(this.prefix.length), bytes: Size, modified: Number(LastModified) });
    });
    // Some servers and consoles show folders as objects.
    return entries.filter(({ name }) => !name.endsWith('/'));
  }

  async remove(name: string): Promise<void> {
    await this.request([404], (client, sdk) => client.send(new sdk.DeleteObjectCommand(this.locate(name))));
  }

  private locate(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + name };
  }

  private get<T>(name: string, take: (body: Readable, version: string) => Promise<T>): Promise<T | undefined> {
    return this.request([404], async (client, sdk) => {
      const { Body, ETag = '' } = await client.send(new sdk.GetObjectCommand(this.locate(name)));
      return take(Body as Readable, ETag);
    });
  }

  /** An `expected` status gives `undefined`, and any other failure names the store. The SDK is loaded on first use. */
  private async request<T>(
    expected: number[],
    send: (client: S3Client, sdk: Sdk) => Promise<T>,
  ): Promise<T | undefined> {
    const [sdk, { s3Client, isRefusal }] = await Promise.all([import('@aws-sdk/client-s3'), import('./s3.js')]);
    try {
      return await send((this.client ??= s3Client()), sdk);
    } catch (error) {
      const { name, message, code, $metadata } = error as S3ServiceException & { code?: string };
      const status = $metadata?.httpStatusCode ?? 0;
      if (expected.includes(status) && name !== 'NoSuchBucket') return undefined;
      const cause = status >= 300 ? `${status} ${name}: ${message}` : message || code;
      throw new (isRefusal(error) ? StoreRefusal : Error)(`cannot use the store ${this.address}: ${cause}`);
    }
  }
}
