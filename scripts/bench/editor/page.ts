/** The brief's page, from the click until it shows, beside a page that holds one word. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { median, printRow } from '../timing';
import { install, type Manifest } from './installed';

const DRAWN_WITHIN = 300;
const CLICKS = 7;
const EMPTY_PAGE_KEY = 'F9';
/** Longer than Resume goes on after its page shows. */
const AFTERMATH = 3000;

const WITH_EMPTY_PAGE = `
  const { commands, window } = require('vscode');
  commands.registerCommand('bench.emptyPage', () => {
    const { webview } = window.createWebviewPanel('bench', 'Empty', 2, { enableScripts: true });
    webview.html = '<p id="next">Nothing</p>';
  });
  module.exports = require('./dist/extension.js');`;

/** For every frame. The editor shows a page in a frame within another. Looking from outside would itself take a core. */
const REPORT_TIMES = `
  for (const type of ['click', 'keydown']) addEventListener(type, () => console.log('asked', Date.now()), true);
  const looking = window !== top && setInterval(() => {
    if (!document.getElementById('active-frame')?.contentDocument?.getElementById('next')) return;
    clearInterval(looking);
    requestAnimationFrame(() => console.log('drawn', Date.now()));
  }, 5);`;

function addEmptyPage(manifest: Manifest, folder: string): void {
  manifest.main = 'empty-page.js';
  manifest.contributes.keybindings.push({ key: EMPTY_PAGE_KEY, command: 'bench.emptyPage' });
  writeFileSync(join(folder, manifest.main), WITH_EMPTY_PAGE);
}

async function timeDrawing(page: Page, ask: () => Promise<void>): Promise<number> {
  const timeOf = async (word: string): Promise<number> => {
    const message = await page.waitForEvent('console', (each) => each.text().startsWith(`${word} `));
    return Number(message.text().slice(word.length));
  };
  const [asked, drawn] = await Promise.all([timeOf('asked'), timeOf('drawn'), ask()]);
  await sleep(AFTERMATH);
  return drawn - asked;
}

export async function measurePage(vsix: string, project: string): Promise<void> {
  const { visit, stop } = await install(vsix, project, addEmptyPage);
  const [empty, brief]: [number[], number[]] = [[], []];
  await visit(async (workbench) => {
    const { page } = workbench;
    await workbench.openViewContainer();
    await workbench.ready();
    const withNothingOpen = async (ask: () => Promise<void>): Promise<number> => {
      await workbench.runCommand('View: Close All Editors');
      await sleep(1000);
      return timeDrawing(page, ask);
    };
    for (let clicks = 0; clicks < CLICKS; clicks++) {
      empty.push(await withNothingOpen(() => page.keyboard.press(EMPTY_PAGE_KEY)));
      brief.push(await withNothingOpen(() => workbench.clickStatusBarItem()));
    }
  }, REPORT_TIMES);
  stop();
  printRow({ name: 'the brief, from click to page', milliseconds: median(brief), baseline: DRAWN_WITHIN, target: 1 });
  printRow({ name: '  a page of one word', milliseconds: median(empty), baseline: DRAWN_WITHIN });
}
