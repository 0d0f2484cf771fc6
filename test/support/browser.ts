import { chromium } from 'playwright-core';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { expect } from 'vitest';
import { findBrowser } from './install-browser.js';

const LOCAL = /^(file:|data:|blob:|http:\/\/(127\.0\.0\.1|localhost|\[::1\])[:/])/;

/**
 * Gives `body` a page in a real Chromium, which is the one that CHROMIUM names or the one on the path. The test fails
 * if the page throws, or asks for anything beyond this machine.
 */
export async function withPage(body: (page: Page) => Promise<void>, options: BrowserContextOptions = {}) {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error('This test needs Chromium: install it, or set CHROMIUM to its path.');
  const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
  try {
    const context = await browser.newContext(options);
    const faults: string[] = [];
    context.on('weberror', (failure) => faults.push(String(failure.error())));
    await context.route(
      ({ href }) => !LOCAL.test(href),
      (route) => {
        faults.push(`asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    await body(await context.newPage());
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
}
