import { STATUS_CODES } from 'node:http';
import { unescape } from 'node:querystring';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, interceptors, Pool, ProxyAgent, request } from 'undici';
import type { Dispatcher } from 'undici';
import { InputError } from '../mt/errors.js';
import type { Reply, Resume } from './transfer.js';

const SILENCE_MS = 60_000;

/** Asks for a file, or the rest of it, through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose. */
export async function openHttp(address: string, resume?: Resume, signal?: AbortSignal): Promise<Reply> {
  const url = new URL(address);
  const login = `${unescape(url.username)}:${unescape(url.password)}`;
  const agent = new Agent({ factory: route });
  const { statusCode, headers, body } = await request(url, {
    // A redirect to another origin drops the authorization header.
    dispatcher: agent.compose(interceptors.redirect({ maxRedirections: 10 })),
    headers: {
      'user-agent': 'dubhashi',
      ...(login !== ':' && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
      ...(resume && { range: `bytes=${resume.offset}-`, 'if-range': resume.version }),
    },
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
    reset: true,
    signal,
  });
  const header = (name: string): string | undefined => headers[name]?.toString();
  if (statusCode !== 200 && !(statusCode === 206 && header('content-range'))) {
    await body.dump();
    throw statusError(statusCode, header('retry-after'));
  }
  const range = statusCode === 206 ? /(\d+)-\d+\/(.+)/.exec(header('content-range') ?? '') : null;
  const offset = Number(range?.[1] ?? 0);
  const total = Number(range?.[2] ?? header('content-length'));
  // If-Range takes only a strong ETag.
  const version = header('etag')?.startsWith('"') ? header('etag') : header('last-modified');
  return { body, offset, total: Number.isNaN(total) ? undefined : total, version };
}

/** Chosen anew for each origin that a redirect leads to. Plain HTTP is not tunnelled, which many proxies forbid. */
function route(origin: string | URL): Dispatcher {
  const uri = getProxyForUrl(origin.toString());
  // A connection carries one file, so HTTP/2 would add only its flow control.
  const options = { allowH2: false };
  return uri ? new ProxyAgent({ uri, ...options }) : new Pool(origin, options);
}

function statusError(status: number, retryAfter = ''): Error {
  const message = `the server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status < 500 && status !== 408 && status !== 429) return new InputError(message);
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Object.assign(new Error(message), wait >= 0 && { retryAfterMs: wait });
}
