import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createDemo } from '../../scripts/demo/demo';
import { run } from '../../scripts/support/command';
import { createRepository } from '../../scripts/support/repository';
import { KEY, MemoryService } from '../support/memory-service';
import { openEditor } from './editor';

const service = await new MemoryService().start();
afterAll(() => service.stop());
const demo = createDemo();
const workbench = await openEditor(demo.path);

/** The CLI in the editor's home, where it has no key. */
function leftoff(cwd, ...args) {
  return JSON.parse(
    run(process.execPath, [resolve('dist/cli.js'), ...args, '--json'], { cwd, env: workbench.home.env }),
  );
}

test('Set Up Sync sends the facts, and keeps the key out of every file of ours', async () => {
  await workbench.ready();
  leftoff(demo.path, 'risk', 'add', 'Two tills can spend one code');
  await workbench.runCommand('Leftoff: Set Up Sync');
  await workbench.pick('Self-hosted mem0');
  await workbench.answer(/The address of/, service.url);
  await workbench.answer(/Your name there/, 'me');
  await workbench.answer(/The API key/, KEY);
  const confirmation = workbench.dialog().getByRole('button', { name: 'Set Up Sync' });
  await confirmation.waitFor();
  expect(service.requests).toEqual([]);
  await confirmation.click();
  await expect.poll(() => service.holding('Two tills')).toHaveLength(1);
  await expect.poll(() => leftoff(demo.path, 'sync', 'status').targets).toMatchObject([{ user: 'me', waiting: 0 }]);
  const ours = readdirSync(workbench.home.path, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /leftoff[\\/](Data[\\/])?sync.*\.json$/.test(path),
  );
  expect(ours.map((path) => basename(path))).toContain('sync.json');
  for (const path of ours) expect(readFileSync(join(workbench.home.path, path), 'utf8')).not.toContain(KEY);
});

test('what is recorded or forgotten outside the editor is then sent in the background', async () => {
  const { id } = leftoff(demo.path, 'insight', 'add', 'Receipts wrap at 32 columns');
  await expect.poll(() => service.holding('Receipts')).toHaveLength(1);
  leftoff(demo.path, 'forget', id);
  await expect.poll(() => service.holding('Receipts')).toEqual([]);
});

test('a sync that the service leaves waiting can be cancelled', async () => {
  await expect.poll(() => leftoff(demo.path, 'sync', 'status').targets).toMatchObject([{ waiting: 0 }]);
  service.intercept = () => 'hang';
  await workbench.runCommand('Leftoff: Sync Facts');
  const progress = workbench.toast('Syncing facts');
  await progress.waitFor();
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await progress.waitFor({ state: 'hidden', timeout: 20_000 });
  service.intercept = () => undefined;
});

test('a failed sync names its cause without markup, and a button tries again', async () => {
  service.intercept = () => [502, Buffer.from('<html><h1>nginx</h1></html>')];
  service.server.closeAllConnections();
  await workbench.runCommand('Leftoff: Sync Facts');
  const failure = workbench.toast('502 Bad Gateway with a web page');
  await failure.waitFor();
  service.intercept = () => undefined;
  await failure.getByRole('button', { name: 'Try Again' }).click();
  await expect.poll(() => leftoff(demo.path, 'sync', 'status').targets).toMatchObject([{ problem: null }]);
});

test('Search finds a fact of another project', async () => {
  leftoff(createRepository('wiki').path, 'insight', 'add', 'Zebra tables hide the cursor');
  await workbench.runCommand('Leftoff: Search');
  const pick = workbench.page.locator('.quick-input-widget');
  await pick.getByRole('button', { name: /^Filter by Kind/ }).click();
  await workbench.pick('Also the facts of all projects');
  await pick.locator('.quick-input-title', { hasText: 'All projects' }).waitFor();
  await pick.locator('.quick-input-box input').fill('zebra');
  await pick.locator('.monaco-list-row', { hasText: 'Zebra tables' }).first().click();
  await workbench.page.locator('.view-line', { hasText: /\(insight,\swiki\)/ }).waitFor();
});

test('All My Work opens the project of a task', async () => {
  const blog = createRepository('blog');
  leftoff(blog.path, 'start', 'Give each post a slug');
  await workbench.runCommand('Leftoff: All My Work');
  const opened = workbench.page.context().waitForEvent('page');
  await workbench.pick('Give each post a slug');
  const window = await opened;
  await expect.poll(() => decodeURIComponent(window.url())).toContain(blog.path);
});
