import type { Locator, Page } from 'playwright-core';
import { COMMANDS } from '../../src/extension/commands/definitions';
import { addGroups, PALETTE_AT_FIRST, PALETTE_LATER } from '../../src/extension/commands/offers';

type Text = string | RegExp;

const themes = {
  light: { name: 'Light Modern', style: 'vs' },
  dark: { name: 'Dark Modern', style: 'vs-dark' },
  contrast: { name: 'Dark High Contrast', style: 'hc-black' },
};

/** Nothing for a command that the palette can offer. */
function listWith(title: string): 'Add…' | 'More…' | undefined {
  const isMeant = (name: keyof typeof COMMANDS): boolean => `Leftoff: ${COMMANDS[name].title}` === title;
  if ([...PALETTE_AT_FIRST, ...PALETTE_LATER].some(isMeant)) return undefined;
  if (addGroups().some(([, names]) => names.some(isMeant))) return 'Add…';
  return (Object.keys(COMMANDS) as (keyof typeof COMMANDS)[]).some(isMeant) ? 'More…' : undefined;
}

/** VS Code's window as a person uses it. Methods named by a noun return a locator; the others act. */
export class Workbench {
  constructor(readonly page: Page) {}

  /** Waits until Leftoff is active, which is some seconds after the window shows. */
  async ready(): Promise<void> {
    await this.statusBarItem().waitFor();
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    await this.ready();
  }

  async trustFolder(): Promise<void> {
    await this.page.getByRole('button', { name: /Yes, I trust/ }).click();
  }

  /** Runs a command from the palette by its whole title, such as `View: Close All Editors`, or through the list that has it. */
  async runCommand(title: string): Promise<void> {
    const list = listWith(title);
    if (list) return this.runFromList(list, title.replace('Leftoff: ', ''));
    await this.openUntilOffered(() => this.quickOpen(`>${title}`), this.quickInputRow(title));
    await this.pick(title);
  }

  async runFromList(list: 'Add…' | 'More…', title: string): Promise<void> {
    const open = async (): Promise<void> => {
      await this.runCommand(`Leftoff: ${list}`);
      await this.typeAnswer('Type to filter', title);
    };
    await this.openUntilOffered(open, this.quickInputRow(title));
    await this.pick(title);
  }

  async openFile(path: string): Promise<void> {
    const name = path.slice(path.lastIndexOf('/') + 1);
    await this.quickOpen(path);
    await this.pick(name);
    // The tab shows before the editor takes keys.
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async answer(question: Text, answer: string): Promise<void> {
    await this.typeAnswer(question, answer);
    await this.quickInputField().press('Enter');
  }

  /** Waits for the input box whose title, prompt or placeholder matches. */
  async typeAnswer(question: Text, answer: string): Promise<void> {
    const box = this.quickInput();
    await box.getByText(question).or(box.getByPlaceholder(question)).filter({ visible: true }).first().waitFor();
    await this.quickInputField().fill(answer);
  }

  /** Clicks the quick pick's row with this whole label. */
  async pick(label: Text): Promise<void> {
    await this.quickInputRow(label).click();
  }

  async openViewContainer(name = 'Leftoff'): Promise<void> {
    const tab = this.page.locator('.activitybar').getByRole('tab', { name });
    // A click on the container that is already open would hide the side bar.
    if ((await tab.getAttribute('aria-expanded')) !== 'true') await tab.click();
    await this.sideBar().locator('.composite.title').getByText(name).waitFor();
  }

  /** Clicks a button in a view's title bar. */
  async clickViewAction(view: string, action: Text): Promise<void> {
    await this.clickOnHover(this.view(view).locator('.pane-header'), action);
  }

  async clickInlineAction(row: Locator, action: Text): Promise<void> {
    await this.clickOnHover(row, action);
  }

  async clickContextMenu(target: Locator, item: Text): Promise<void> {
    await target.click({ button: 'right' });
    // The menu ignores a button that is released right after it opens.
    await this.page.getByRole('menuitem', { name: item }).click({ delay: 200 });
  }

  /** Not by its position, which shifts while other extensions add their items. */
  async clickStatusBarItem(): Promise<void> {
    await this.statusBarItem().locator('a').dispatchEvent('click');
  }

  async toggleCheckbox(row: Locator): Promise<void> {
    await row.getByRole('checkbox').click();
  }

  /** Applies a quick fix at the cursor. */
  async quickFix(title: string): Promise<void> {
    const action = this.page.locator('.action-widget').getByText(title);
    await this.openUntilOffered(() => this.runCommand('Quick Fix...'), action);
    // The list ignores the pointer until it has moved.
    await action.hover({ force: true });
    await action.click();
  }

  /** A headless page never loses focus, so the editor is told what the browser would tell it. */
  async setFocus(hasFocus: boolean): Promise<void> {
    const event = hasFocus ? 'focus' : 'blur';
    await this.page.evaluate(`document.hasFocus = () => ${hasFocus}; window.dispatchEvent(new Event('${event}'))`);
  }

  async dismissToast(text: Text): Promise<void> {
    await this.clickOnHover(this.toast(text), /Clear Notification/);
    await this.toast(text).waitFor({ state: 'detached' });
  }

  async switchTheme(kind: keyof typeof themes): Promise<void> {
    const { name, style } = themes[kind];
    await this.runCommand('Preferences: Color Theme');
    await this.quickInput()
      .getByPlaceholder(/Select Color Theme/)
      .fill(name);
    await this.pick(name);
    await this.page.locator(`.monaco-workbench.${style}`).waitFor();
  }

  async widenSideBar(pixels: number): Promise<void> {
    const { x = 0, y = 0, width = 0 } = (await this.sideBar().boundingBox()) ?? {};
    await this.page.mouse.move(x + width, y + 200);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width + pixels, y + 200, { steps: 4 });
    await this.page.mouse.up();
  }

  async screenshot(path: string): Promise<void> {
    await this.page.screenshot({ path, animations: 'disabled' });
  }

  clipboardText(): Promise<string> {
    return this.page.evaluate<string>('navigator.clipboard.readText()');
  }

  /** A view in the side bar, with its header, by its name. */
  view(name: string): Locator {
    const has = this.page.locator('.pane-header .title').getByText(name, { exact: true });
    return this.sideBar().locator('.pane').filter({ has });
  }

  /** The row that shows this text, in one view or in the whole side bar. Rows scrolled out of sight do not exist. */
  treeRow(text: Text, view?: string): Locator {
    return (view ? this.view(view) : this.sideBar()).getByRole('treeitem').filter({ hasText: text });
  }

  statusBarItem(id = 'leftoff.leftoff.resume'): Locator {
    return this.page.locator(`.statusbar-item[id="${id}"]`);
  }

  statusBarText(text: Text): Locator {
    return this.page.locator('.statusbar').getByText(text);
  }

  activeTab(): Locator {
    return this.page.locator('.editor-group-container.active .tab.active');
  }

  lens(text: Text): Locator {
    return this.page.locator('.codelens-decoration a').filter({ hasText: text, visible: true });
  }

  toast(text: Text): Locator {
    return this.page.locator('.notification-toast').filter({ hasText: text });
  }

  dialog(): Locator {
    return this.page.locator('.monaco-dialog-box');
  }

  webview(): Locator {
    return this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame').locator('body');
  }

  quickInput(): Locator {
    return this.page.locator('.quick-input-widget');
  }

  /** An open list does not learn that an entry has come to apply, so it is opened again. */
  private async openUntilOffered(open: () => Promise<void>, entry: Locator): Promise<void> {
    await open();
    for (let tries = 0; tries < 8; tries++) {
      try {
        return await entry.waitFor({ timeout: 8000 });
      } catch {
        await this.page.keyboard.press('Escape');
        await open();
      }
    }
  }

  private quickInputRow(label: Text): Locator {
    const has = this.page.locator('.label-name').getByText(label, { exact: true });
    return this.quickInput().locator('.monaco-list-row').filter({ has }).first();
  }

  private quickInputField(): Locator {
    return this.quickInput().locator('.quick-input-box input');
  }

  private sideBar(): Locator {
    return this.page.locator('.part.sidebar');
  }

  private async quickOpen(text: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.quickInputField().fill(text);
  }

  private async clickOnHover(target: Locator, button: Text): Promise<void> {
    await target.hover();
    await target.getByRole('button', { name: button }).click();
  }
}
