import { randomUUID } from 'node:crypto';
import { constants, copyFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Location } from '../mt/corpus/locations.js';
import { InputError } from '../mt/errors.js';
import { count } from '../mt/format.js';
import { revealAddress } from '../store/addresses.js';
import { download, remoteVersion } from '../store/download.js';
import { hashValue } from '../store/hash.js';
import type { Store } from '../store/store.js';
import { withHeartbeat } from './heartbeat.js';
import { cached, track } from './stage.js';
import type { StageCall, StageOutput } from './stage.js';

export interface DownloadOptions {
  location: Location;
  /** For a local file: the hash under which the command that started the run put it in the store. */
  snapshot?: string;
  /** Whether the address is known to give the same file for ever, as the catalogue's do. */
  fixed: boolean;
}

/** Brings one file into the store and verifies its checksum; the artifact's one file is called `file`. */
export function downloadActivity(store: Store) {
  return ({ label, options }: StageCall<object, DownloadOptions>): Promise<StageOutput<{ summary: string }>> =>
    withHeartbeat(label, async (pulse, signal) => {
      const { location, snapshot, fixed } = options;
      if (snapshot && location.sha256 && snapshot !== location.sha256) {
        throw new InputError(
          `${location.address}: the checksum is wrong: expected sha256 ${location.sha256}, got ${snapshot}`,
        );
      }
      const revealed = { ...location, address: await revealAddress(store, location.address) };
      const content = snapshot ?? location.sha256 ?? location.md5;
      // With no checksum, only the server can say whether the file is still the one that was stored. If it
      // does not say, the file is fetched again.
      const identity = content ?? [
        location.address,
        fixed || ((await remoteVersion(revealed.address, signal)) ?? randomUUID()),
      ];
      async function bring(out: string, stop: AbortSignal): Promise<{ summary: string }> {
        const file = join(out, 'file');
        await (snapshot
          ? copyFile(await store.fetch(snapshot, location.address), file, constants.COPYFILE_FICLONE)
          : download(revealed, file, track(pulse, 'bytes'), stop));
        return { summary: count((await stat(file)).size, 'byte') };
      }
      return cached(store, hashValue({ name: 'download', version: 1, identity }), bring, { pulse, signal });
    });
}
