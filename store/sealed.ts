// The store's JSON carries its format's version and its own hash, so that a changed digit is noticed too.
import { checkVersion } from '../mt/io/version.js';
import { hashValue } from './hash.js';

const VERSION = 1;

export function seal(fields: object): string {
  const content = JSON.parse(JSON.stringify({ version: VERSION, ...fields }));
  return JSON.stringify({ ...content, sha256: hashValue(content) });
}

/** Nothing if it is damaged. A stage record of release 0.1 has no hash. */
export function unseal<Fields>(name: string, text: Buffer): Fields | undefined {
  let parsed;
  try {
    parsed = JSON.parse(text.toString());
  } catch {
    return undefined;
  }
  const { sha256, ...content } = parsed ?? {};
  const whole = sha256 ? sha256 === hashValue(content) : /^version,files(,result)?$/.test(Object.keys(content).join());
  // A later format may be sealed in another way.
  if (whole || (!sha256 && content.version > VERSION)) checkVersion(name, content.version, VERSION);
  return whole ? content : undefined;
}
