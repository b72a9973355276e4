import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository } from '../../scripts/support/repository';
import { round } from '../core/journal/upkeep/support';
import { openEditor } from './editor';

const repository = createRepository('tea-shop');
repository.commit('Open the shop', { 'src/coupon.ts': '', 'src/shipping.ts': '' });
const topics = ['coupon', 'shipping', 'coupon', 'shipping'];
repository.write({
  '.git/leftoff/journal/devlog.md': topics
    .map((name, index) => round(index + 1, { files: `src/${name}.ts` }))
    .join('\n'),
});
const workbench = await openEditor(repository.path);
const read = (path) =>
  existsSync(join(repository.path, path)) ? readFileSync(join(repository.path, path), 'utf8') : '';
const shown = (text) => workbench.page.locator('.monaco-editor .view-line', { hasText: text }).first().waitFor();

test('a person ticks and renames the proposed topics, and confirms the move', async () => {
  await workbench.ready();
  await workbench.runCommand("Leftoff: Keep This Branch's Journal by Topic");
  await workbench.quickInput().locator('.monaco-list-row', { hasText: 'requests 2, 4' }).click();
  await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
  await workbench.quickInput().getByText('Go on with these names').waitFor();
  await workbench.pick('coupon');
  await workbench.answer("The topic's name", 'discounts');
  await workbench.pick('Go on with these names');
  await workbench.dialog().getByText('devlog.discounts.md: requests 1, 3').waitFor();
  expect(read('.git/leftoff/journal/devlog.discounts.md')).toBe('');
  await workbench.dialog().getByRole('button', { name: /^Keep/ }).click();
  await shown('Kept log');
  expect(read('.git/leftoff/journal/devlog.md').match(/^## Round \d/gm)).toEqual(['## Round 2', '## Round 4']);
});

test('a kept topic is resumed from a list', async () => {
  await workbench.runCommand('Leftoff: Resume Kept Topic');
  await workbench.pick('discounts');
  await shown('Topic discounts');
  expect(await workbench.page.locator('.monaco-editor .view-line', { hasText: 'whisper' }).count()).toBe(0);
});

test('a lesson is added, and becomes a pitfall', async () => {
  await workbench.runCommand('Leftoff: Add Lesson');
  await workbench.answer('On which topic?', 'rounding');
  await workbench.answer('What went wrong', 'Round once.');
  await workbench.page.getByText('Added the lesson').first().waitFor();
  await workbench.runCommand('Leftoff: Turn Lesson into Pitfall');
  await workbench.pick('Round once.');
  await workbench.answer('For which topic of work memory?', 'money');
  await expect.poll(() => read('docs/work-memory/money/pitfall_round-once.md')).toContain('Round once.');
  await shown('pitfall_round-once');
});

test('erasing asks what, and then whether', async () => {
  await workbench.runCommand('Leftoff: Erase Journal');
  await workbench.pick("This branch's log");
  await workbench.dialog().getByText('Requests: 2').waitFor();
  await workbench.dialog().getByRole('button', { name: 'Erase Journal' }).click();
  await expect.poll(() => read('.git/leftoff/journal/devlog.md')).toBe('');
  expect(read('.git/leftoff/journal/devlog.discounts.md')).toContain('## Round 3');
});
