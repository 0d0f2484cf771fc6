import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { InputError } from '../../mt/errors.js';
import { seatsOf } from '../../mt/rating/assignment.js';
import type { Seat } from '../../mt/rating/assignment.js';
import type { Study } from '../../mt/rating/ledger.js';
import type { Store } from '../../store/store.js';

const TOKEN_BYTES = 18;
const KEY_BYTES = 32;
const KEY = 'rating.key';

/**
 * Raters' tokens are derived from one key in the store. They are stored nowhere, and are the same each time the
 * command starts, on whichever machine.
 */
export class Tokens {
  private constructor(private readonly key: Buffer) {}

  static async open(store: Store): Promise<Tokens> {
    await store.backend.write(KEY, randomBytes(KEY_BYTES), { replaces: null, secret: true });
    const key = (await store.backend.read(KEY))?.content;
    if (key?.length === KEY_BYTES) return new Tokens(key);
    throw new InputError(`${store.address}/${KEY} is damaged; delete it, and give the raters their new links`);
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
