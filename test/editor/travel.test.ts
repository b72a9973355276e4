import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { shop } from '../../scripts/demo/files';
import { openWindow } from '../../scripts/editor/browser';
import { startCodeServer } from '../../scripts/editor/code-server';
import { createRepository } from '../../scripts/support/repository';
import { browser, openEditor } from './editor';
import { Workbench } from './workbench';

const [here, there] = [createRepository('tea-shop'), createRepository('tea-shop')];
const remote = join(here.path, '..', 'remote.git');
here.commit('Add the cart and checkout', shop);
here.git('clone', '--bare', '.', remote);
for (const { git } of [here, there]) {
  git('remote', 'add', 'origin', remote);
  git('pull', 'origin', 'main');
}
here.git('switch', '-c', 'coupons');
here.leftoff('start', 'Accept coupons');

const desk = await openEditor(here.path);
const second = await startCodeServer({ vsix: process.env.LEFTOFF_VSIX });
const window = await openWindow(browser, second);
const laptop = new Workbench(window.page);
await laptop.page.goto(second.url(there.path));
afterAll(() => window.close().then(second.stop));

const cursor = (editor) => editor.statusBarItem('status.editor.selection').innerText();
const waiting = desk.statusBarItem('leftoff.leftoff.waiting');
let key = '';

async function confirm(editor, preview, button) {
  await expect.poll(() => editor.dialog().innerText()).toMatch(preview);
  await editor.dialog().getByRole('button', { name: button }).click();
}

async function leaveIn(editor, path, place) {
  await editor.openFile(path);
  await editor.runCommand('Go to Line/Column...');
  await editor.answer(/Current [Ll]ine|line number/, `:${place}`);
}

test('the first send says where it goes, takes unsaved edits, and offers the key', async () => {
  await desk.ready();
  await leaveIn(desk, 'src/shipping.ts', '4:3');
  await leaveIn(desk, 'src/checkout.ts', '10:1');
  await desk.page.keyboard.insertText('/* Coupons go here. */');
  await desk.runCommand('Leftoff: Send to My Other Machines');
  await confirm(desk, /1 task, 1 uncommitted file to .*remote\.git.*keeps deleted objects/s, /^Send/);
  await desk.toast('It asks for your key once').getByRole('button', { name: 'Copy Key' }).click();
  await confirm(desk, /Whoever has this key/, 'Copy Key');
  await expect.poll(() => desk.clipboardText()).toMatch(/^leftoff-key-/);
  key = await desk.clipboardText();
});

test('another profile takes the key once, and reopens the files at their cursors beside the brief', async () => {
  await laptop.ready();
  await laptop.runCommand('Leftoff: Continue from Another Machine');
  await laptop.answer('Paste what', key);
  await confirm(laptop, /switch to coupons.*src\/checkout\.ts/s, /^Continue/);
  await expect.poll(() => laptop.webview().innerText()).toMatch(/Accept coupons.*Coupons go here/s);
  await expect.poll(() => laptop.activeTab().innerText()).toContain('checkout.ts');
  await expect.poll(() => cursor(laptop)).toBe('Ln 10, Col 23');
  await laptop.runCommand('View: Open Previous Editor in Group');
  await expect.poll(() => cursor(laptop)).toBe('Ln 4, Col 3');
});

test('with sending on every pause, the first machine hears what is waiting, and a click brings it', async () => {
  await laptop.runCommand('Leftoff: Send to My Other Machines');
  await confirm(laptop, /This sends/, /^Send/);
  await laptop.toast('It asks for your key once').getByRole('button', { name: 'Send on Every Pause' }).click();
  await leaveIn(laptop, 'src/cart.ts', '1:1');
  await laptop.page.keyboard.insertText('/* From the laptop. */');
  const sent = () => here.git('ls-remote', 'origin', 'refs/leftoff/*');
  const before = sent();
  await laptop.runCommand('Leftoff: Pause Task');
  await laptop.answer('Why are you stopping?', 'Going home');
  await expect.poll(sent).not.toBe(before);

  expect(await waiting.count()).toBe(0);
  await desk.runCommand('Leftoff: Send on Every Pause');
  await expect.poll(() => waiting.innerText()).toMatch(/Work from \S+ · just now/);
  await waiting.locator('a').dispatchEvent('click');
  await confirm(desk, /write +src\/cart\.ts/, /^Continue/);
  await expect.poll(() => readFileSync(join(here.path, 'src/cart.ts'), 'utf8')).toContain('From the laptop.');
  await waiting.waitFor({ state: 'detached' });
});

test('a window that gains focus looks again', async () => {
  await laptop.runCommand('Leftoff: Leave a Note');
  await laptop.answer('What should you know', 'Start with the last day');
  await laptop.runCommand('Leftoff: Send to My Other Machines');
  const focusAgain = () => desk.setFocus(false).then(() => desk.setFocus(true));
  await expect.poll(() => focusAgain().then(() => waiting.count()), { interval: 2000 }).toBe(1);
});

test('a send that hangs shows its progress, and can be cancelled', async () => {
  const before = here.git('ls-remote', 'origin');
  const hook = join(remote, 'hooks', 'pre-receive');
  writeFileSync(hook, '#!/bin/sh\nsleep 15\nexit 1\n', { mode: 0o755 });
  here.leftoff('step', 'add', 'Show the discount');
  await desk.runCommand('Leftoff: Send to My Other Machines');
  const progress = desk.toast(/Send to My Other Machines….*Sending/s);
  await progress.getByRole('button', { name: 'Cancel' }).dispatchEvent('click');
  await progress.waitFor({ state: 'detached' });
  rmSync(hook);
  await desk.runCommand('Leftoff: Send to My Other Machines');
  await expect.poll(() => here.git('ls-remote', 'origin')).not.toBe(before);
  expect(await desk.toast(/refused|declined/).count()).toBe(0);
});
