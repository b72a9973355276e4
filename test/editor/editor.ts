import { afterAll, beforeEach } from 'vitest';
import { launchChromium, openWindow } from '../../scripts/editor/browser';
import { type CodeServer, type CodeServerOptions, startCodeServer } from '../../scripts/editor/code-server';
import { resetProfile } from '../../scripts/editor/profile';
import type { Home } from '../../scripts/support/home';
import { Workbench } from './workbench';

/** All tours run in one process, with which the browser and the servers end. */
export const browser = await launchChromium();
/** By what only a server's start can set. */
const servers = new Map<string, CodeServer>();

/**
 * Opens a folder or workspace file in a new window, with the packaged extension installed and an emptied home.
 * Await it at the top of a test file: the window serves all of the file's tests. A test that fails leaves a
 * screenshot in `test-results/` and ends its tour, as each step builds on the one before.
 */
export async function openEditor(
  path: string,
  { settings, ...start }: CodeServerOptions = {},
): Promise<Workbench & { home: Home }> {
  const vsix = process.env.LEFTOFF_VSIX;
  if (!vsix) throw new Error('The tour needs the packaged extension. Run it with: npm run test:editor -- tour');
  const key = JSON.stringify(start);
  const server = servers.get(key) ?? (await startCodeServer({ vsix, ...start }));
  servers.set(key, server);
  resetProfile(server.profile, settings);
  const { page, close } = await openWindow(browser, server);
  const workbench = new Workbench(page);

  let hasFailed = false;
  beforeEach(({ task, onTestFailed, skip }) => {
    if (hasFailed) skip();
    onTestFailed(async () => {
      hasFailed = true;
      // The message that explains a failure has left the screen by the time the test gives up.
      await workbench.statusBarItem('status.notifications').locator('a').dispatchEvent('click');
      await workbench.screenshot(`test-results/${task.name.replace(/\W+/g, '-')}.png`);
    });
  });
  afterAll(close);
  await page.goto(server.url(path));
  return Object.assign(workbench, { home: server.profile });
}
