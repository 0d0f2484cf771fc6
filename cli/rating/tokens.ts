import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { link, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seatsOf } from '../../mt/rating/assignment.js';
import type { Seat } from '../../mt/rating/assignment.js';
import type { Study } from '../../mt/rating/ledger.js';
import type { Store } from '../../store/store.js';

const TOKEN_BYTES = 18;

/**
 * Raters' tokens are derived from one key, which stays on the machine that serves the page. They are stored nowhere,
 * and are the same each time the command starts.
 */
export class Tokens {
  private constructor(private readonly key: Buffer) {}

  static async open(store: Store): Promise<Tokens> {
    const path = join(store.home, 'rating.key');
    await store.scratch.use(async (folder) => {
      await writeFile(join(folder, 'key'), randomBytes(32), { mode: 0o600, flush: true });
      // Unlike a rename, a link leaves alone a key that is there.
      await link(join(folder, 'key'), path).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'EEXIST') throw error;
      });
    });
    return new Tokens(await readFile(path));
  }

  of(studies: Study[], [study, rater]: Seat): string {
    const { id, raters } = studies[study];
    const digest = createHmac('sha256', this.key).update(`${id} ${raters[rater].name}`).digest();
    return digest.toString('hex', 0, TOKEN_BYTES);
  }

  seatOf(studies: Study[], token: string): Seat | undefined {
    const given = Buffer.from(token);
    if (given.length !== 2 * TOKEN_BYTES) return undefined;
    return seatsOf(studies).find((seat) => timingSafeEqual(Buffer.from(this.of(studies, seat)), given));
  }
}
