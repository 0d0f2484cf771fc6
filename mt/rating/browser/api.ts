import type { BlindSheet } from '../assignment.js';

/** The token is in the link's fragment, which a browser sends to no server. */
const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };

/** Throws the server's own words. */
async function ask(path: string, body?: BodyInit): Promise<Response> {
  const response = await fetch(`api/${path}`, { method: body ? 'POST' : 'GET', headers, body }).catch(() => {
    throw new Error('The server cannot be reached.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const readSheet = async (): Promise<BlindSheet> => (await ask('sheet')).json();

export const saveScores = (scores: Map<string, number>): Promise<unknown> =>
  ask('scores', JSON.stringify(Object.fromEntries(scores)));

export async function downloadCsv(rater: string): Promise<void> {
  const href = URL.createObjectURL(await (await ask('sheet.csv')).blob());
  Object.assign(document.createElement('a'), { href, download: `ratings-${rater}.csv` }).click();
}

/** Returns what the server made of the file. */
export async function uploadCsv(file: File): Promise<string> {
  return (await ask(`sheet.csv?name=${encodeURIComponent(file.name)}`, file)).text();
}
