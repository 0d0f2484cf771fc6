import { GetObjectCommand } from '@aws-sdk/client-s3';
import type { S3ServiceException } from '@aws-sdk/client-s3';
import type { Readable } from 'node:stream';
import { InputError } from '../mt/errors.js';
import type { Reply, Resume } from './transfer.js';
import { isRefusal, parseS3Address, s3Client } from './s3.js';

/** Asks S3 for an object, or the rest of it. */
export async function openS3(address: string, resume?: Resume, signal?: AbortSignal): Promise<Reply> {
  const { bucket, key } = parseS3Address(address);
  if (!/^[\w.-]+$/.test(bucket) || key === '') throw new InputError('expected s3://bucket/key');
  const rest = resume && { Range: `bytes=${resume.offset}-`, IfMatch: resume.version };
  try {
    const reply = await s3Client().send(new GetObjectCommand({ Bucket: bucket, Key: key, ...rest }), {
      abortSignal: signal,
    });
    const offset = resume?.offset ?? 0;
    const total = reply.ContentLength === undefined ? undefined : offset + reply.ContentLength;
    return { body: reply.Body as Readable, offset, total, version: reply.ETag };
  } catch (error) {
    const { name, message, $metadata } = error as S3ServiceException;
    // The object changed since the first part of it came.
    if ($metadata?.httpStatusCode === 412 && resume) return openS3(address, undefined, signal);
    throw isRefusal(error) ? new InputError(`${name}: ${message}`) : error;
  }
}
