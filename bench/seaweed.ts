import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import getPort from 'get-port';
import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { condaEnvironment } from '../infra/conda.js';

const KEYS = { AWS_ACCESS_KEY_ID: 'dummy-key', AWS_SECRET_ACCESS_KEY: 'dummy-secret' };
const PORTS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
const START_LIMIT_MS = 120_000;

/** Points the AWS SDK at a server on loopback, and nowhere else. */
export function s3Environment(port: number): Record<string, string> {
  const endpoint = `http://127.0.0.1:${port}`;
  const addresses = { AWS_ENDPOINT_URL: endpoint, AWS_ENDPOINT_URL_S3: endpoint, AWS_REGION: 'us-east-1' };
  return { ...KEYS, ...addresses, no_proxy: '127.0.0.1', AWS_EC2_METADATA_DISABLED: 'true' };
}

/** A real S3 server, SeaweedFS, on loopback with one bucket. It can be killed, and started again on its data. */
export class Seaweed {
  readonly port: number;
  readonly client: S3Client;
  private server?: { child: ChildProcess; ended: Promise<unknown> };

  private constructor(
    private readonly folder: string,
    private readonly ports: number[],
    readonly bucket: string,
  ) {
    this.port = ports[0];
    this.client = new S3Client({
      endpoint: `http://127.0.0.1:${this.port}`,
      region: 'us-east-1',
      credentials: { accessKeyId: KEYS.AWS_ACCESS_KEY_ID, secretAccessKey: KEYS.AWS_SECRET_ACCESS_KEY },
      forcePathStyle: true,
    });
  }

  static async start(folder: string, bucket = 'dubhashi'): Promise<Seaweed> {
    const ports: number[] = [];
    while (ports.length < PORTS.length) ports.push(await getPort({ host: '127.0.0.1' }));
    const seaweed = new Seaweed(folder, ports, bucket);
    await seaweed.launch();
    await seaweed.untilAccepted(() => seaweed.client.send(new CreateBucketCommand({ Bucket: bucket })));
    return seaweed;
  }

  async restart(): Promise<void> {
    await this.launch();
    await this.untilAccepted(() =>
      this.client.send(new PutObjectCommand({ Bucket: this.bucket, Key: 'up', Body: 'up' })),
    );
  }

  /** It hangs on SIGTERM. */
  async kill(): Promise<void> {
    this.server?.child.kill('SIGKILL');
    await this.server?.ended;
  }

  private async launch(): Promise<void> {
    const weed = join(await condaEnvironment('seaweedfs', ['seaweedfs']), 'bin', 'weed');
    const flags = [
      ...['server', '-s3', `-dir=${this.folder}`, '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-s3.port.iceberg=0'],
      ...['-master.telemetry=false', '-master.peers=none', '-volume.max=0', '-master.volumeSizeLimitMB=256'],
      ...PORTS.map((name, i) => `-${name}=${this.ports[i]}`),
    ];
    const child = spawn(weed, flags, { cwd: this.folder, env: { ...process.env, ...KEYS }, stdio: 'ignore' });
    this.server = { child, ended: once(child, 'exit') };
  }

  private async untilAccepted(request: () => Promise<unknown>): Promise<void> {
    for (const started = Date.now(); Date.now() - started < START_LIMIT_MS; await sleep(250)) {
      if (await request().catch(() => undefined)) return;
    }
    await this.kill();
    throw new Error('SeaweedFS did not start');
  }
}
