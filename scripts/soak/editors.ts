/** Two windows of the real editor on the repository, with the packaged extension. */
import { setTimeout as sleep } from 'node:timers/promises';
import { openBrowser } from '../editor/browser';
import { startCodeServer } from '../editor/code-server';
import { descendants, survivors } from './processes';
import { EditorWindow } from './window';
import type { Actor, World } from './world';

const HOST = '--type=extensionHost';

/** One actor for both: they write at the same moment, and a kill finds neither waiting for a question. */
export async function openEditors(world: World, vsix: string): Promise<Actor> {
  const { root, ledger } = world;
  // With the editor's own git off, any lock on the index is Leftoff's.
  const server = await startCodeServer({ vsix, settings: { 'git.enabled': false } });
  const browser = await openBrowser(server);
  const pages = [browser.page, await browser.page.context().newPage()];
  const windows = pages.map((page, index) => new EditorWindow(world, `window ${index + 1}`, page));
  const open = () => Promise.all(windows.map((window) => window.open(server.url(root))));
  await open();

  return {
    name: 'windows',
    rest: 500,
    async step(dice) {
      const [killsHosts, delay] = [dice.below(25) === 0, dice.below(60)];
      const ready = await Promise.all(windows.map((window) => window.prepareWrite()));
      const hosts = killsHosts ? descendants().filter(({ command }) => command.includes(HOST)) : [];
      await Promise.all(ready.map((write) => write?.send()));
      if (!killsHosts) return void (await Promise.all(ready.map((write) => write?.readAnswer())));
      await sleep(delay);
      for (const { pid } of hosts) if (process.kill(pid, 'SIGKILL')) ledger.count('extension hosts killed');
      await open();
    },
    async leave() {
      // Leaving the page tells the server that the window is closed, and not just out of reach.
      for (const page of pages) await page.goto('about:blank');
      const left = await survivors(({ command }) => command.includes(`${server.profile.path}/extensions/leftoff`));
      for (const { command } of left) ledger.faults.add(`Still running after its window closed: ${command}`);
      await browser.close();
      server.stop();
    },
  };
}
