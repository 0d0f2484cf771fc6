import { PutObjectCommand } from '@aws-sdk/client-s3';
import { s3Environment, Seaweed } from '../../bench/seaweed.js';
import { scratch } from './index.js';

/** Starts a real S3 server, SeaweedFS, on loopback with one bucket. `env` points the AWS SDK at it and nowhere else. */
export async function startS3(bucket = 'dubhashi') {
  const server = await Seaweed.start(scratch(), bucket);
  const { client, port } = server;
  const put = (key: string, body: string | Uint8Array, metadata?: Record<string, string>) =>
    client.send(new PutObjectCommand({ Bucket: bucket, Key: key, Body: body, Metadata: metadata }));
  return { bucket, client, port, env: s3Environment(port), put, stop: () => server.kill() };
}
