// The pages are tested in a real Chromium. conda-forge has none, so it comes from the system's packages.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import which from 'which';

export function findBrowser() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM || names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

const asked = import.meta.url === pathToFileURL(process.argv[1]).href;
if (asked && !findBrowser() && process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
  const options = { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], options);
}
