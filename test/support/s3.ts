import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { condaEnvironment } from '../../infra/conda.js';
import { scratch } from './index.js';

const KEYS = { accessKeyId: 'dummy-key', secretAccessKey: 'dummy-secret' };

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts a real S3 server, SeaweedFS, on loopback with one bucket. `env` points the AWS SDK at it and nowhere else. */
export async function startS3(bucket = 'dubhashi') {
  const weed = join(await condaEnvironment('seaweedfs', ['seaweedfs']), 'bin', 'weed');
  const folder = scratch();
  const config = join(folder, 's3.json');
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  writeFileSync(config, JSON.stringify({ identities: [{ name: 'test', credentials, actions: ['Admin'] }] }));
  const ports = await freePorts(8);
  const portFlags = ['s3', 'master', 'volume', 'filer'].flatMap((part, i) => [
    `-${part}.port=${ports[2 * i]}`,
    `-${part}.port.grpc=${ports[2 * i + 1]}`,
  ]);
  const flags = [
    ...['server', '-s3', `-s3.config=${config}`, `-dir=${folder}`, '-ip=127.0.0.1', '-ip.bind=127.0.0.1'],
    ...['-master.telemetry=false', '-master.peers=none', '-s3.port.iceberg=0'],
    ...['-volume.max=0', '-master.volumeSizeLimitMB=256', ...portFlags],
  ];
  const server = spawn(weed, flags, { cwd: folder, stdio: 'ignore' });
  const exited = once(server, 'exit');
  const stop = async () => {
    // It hangs on SIGTERM.
    server.kill('SIGKILL');
    await exited;
  };

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const client = new S3Client({ endpoint, region: 'us-east-1', credentials: KEYS, forcePathStyle: true });
  const put = (key: string, body: string | Uint8Array) =>
    client.send(new PutObjectCommand({ Bucket: bucket, Key: key, Body: body }));
  try {
    await vi.waitFor(() => client.send(new CreateBucketCommand({ Bucket: bucket })), {
      timeout: 90_000,
      interval: 250,
    });
  } catch (error) {
    await stop();
    throw error;
  }

  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    no_proxy: '127.0.0.1',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return { bucket, env, put, stop };
}
