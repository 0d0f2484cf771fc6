// TensorBoard's event files: protocol buffers, each framed by its length and two checksums.
import { crc32c } from '@aws-crypto/crc32c';
import protobuf from 'protobufjs';
import type { Curve } from './report.js';

/** TensorBoard reads the files whose names have `tfevents` in them. */
export const EVENTS_FILE = 'events.out.tfevents';

const SCHEMA = `syntax = "proto3";
  message Event { double wallTime = 1; int64 step = 2; string fileVersion = 3; Summary summary = 5; }
  message Summary { repeated Value values = 1; }
  message Value { string tag = 1; oneof kind { float simpleValue = 2; } }`;

const Event = protobuf.parse(SCHEMA).root.lookupType('Event');

function withChecksum(bytes: Uint8Array): Buffer {
  const sum = crc32c(bytes);
  const masked = Buffer.alloc(4);
  masked.writeUInt32LE((((sum >>> 15) | (sum << 17)) + 0xa282ead8) >>> 0);
  return Buffer.concat([bytes, masked]);
}

function record(event: object): Buffer[] {
  const bytes = Event.encode(event).finish();
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(bytes.length));
  return [withChecksum(length), withChecksum(bytes)];
}

/**
 * A longer curve gives the same bytes and then more, which is what a TensorBoard that is open expects. An event's time
 * is the time spent training, so the relative axis shows that.
 */
export function encodeEvents(validations: Curve['validations']): Buffer {
  const events = validations.map((point) => {
    const [step, scalars] =
      'round' in point
        ? [point.round, {}]
        : [point.step, { 'train/loss': point.loss, 'dev/perplexity': point.perplexity }];
    const values = Object.entries({ ...scalars, 'dev/bleu': point.bleu }).map(([tag, simpleValue]) => ({
      tag,
      simpleValue,
    }));
    return { wallTime: point.seconds, step, summary: { values } };
  });
  return Buffer.concat([{ fileVersion: 'brain.Event:2' }, ...events].flatMap(record));
}
