import { type Browser, chromium, type Page } from 'playwright-core';
import { createHome } from '../support/home';
import type { CodeServer } from './code-server';
import { requireChromium } from './programs';

interface BrowserWindow {
  page: Page;
  close(): Promise<void>;
}

/** Headless Chromium with a home of its own. It ends with this process. */
export async function launchChromium(): Promise<Browser> {
  const home = createHome();
  const browser = await chromium.launch({
    executablePath: requireChromium(),
    env: home.env,
    args: ['--disable-gpu', '--disable-quic'],
  });
  return browser.on('disconnected', home.remove);
}

/** Opens a blank page in headless Chromium, signed in to the server. The browser ends with this process. */
export async function openBrowser(server: CodeServer): Promise<BrowserWindow> {
  const browser = await launchChromium();
  const { page } = await openWindow(browser, server);
  return { page, close: () => browser.close() };
}

/** A blank page that is signed in to the server, and shares no storage with the browser's other pages. */
export async function openWindow(browser: Browser, { origin, password }: CodeServer): Promise<BrowserWindow> {
  const context = await browser.newContext({
    viewport: { width: 1400, height: 900 },
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  // The editor can take most of a minute to start on a busy machine.
  context.setDefaultTimeout(60_000);
  await context.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });
  return {
    page: await context.newPage(),
    async close() {
      // Leaving a page ends its extension host, which would else wait for it to come back.
      await Promise.all(context.pages().map((page) => page.goto('about:blank')));
      await context.close();
    },
  };
}
