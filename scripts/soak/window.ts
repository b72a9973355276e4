import { stripVTControlCharacters } from 'node:util';
import type { Page } from 'playwright-core';
import { messageOf } from '../../src/core/base/errors';
import { Workbench } from '../../test/editor/workbench';
import type { World } from './world';

const PATIENCE = 20_000;

/** In turns, as a confirmation stays for seconds, and does not say which item it means. */
const COMMANDS = [
  { title: 'Record Decision', questions: ['What did you decide?', 'Why?'], confirmation: 'Recorded decision' },
  { title: 'Add Step', questions: ['What is the next step?'], confirmation: 'Added step' },
  { title: 'Add Risk', questions: ['What could go wrong?'], confirmation: 'Added risk' },
] as const;

/** Typed in, but for the last key. */
export interface Write {
  send(): Promise<void>;
  readAnswer(): Promise<void>;
}

/** A window in which someone adds to the task. A question or an answer that never comes is a fault. */
export class EditorWindow {
  private readonly workbench: Workbench;
  private writes = 0;

  constructor(
    private readonly world: World,
    private readonly name: string,
    private readonly page: Page,
  ) {
    this.workbench = new Workbench(page);
  }

  async open(address: string): Promise<void> {
    this.page.setDefaultTimeout(6 * PATIENCE);
    await this.page.goto(address);
    await this.workbench.ready();
    await this.workbench.openViewContainer();
    this.page.setDefaultTimeout(PATIENCE);
  }

  prepareWrite(): Promise<Write | undefined> {
    const { workbench, world, name, page } = this;
    const { title, questions, confirmation } = COMMANDS[this.writes++ % COMMANDS.length] ?? COMMANDS[0];
    const [question, lastQuestion] = questions;
    const entry = world.ledger.attempt('item', name);
    const wasFull = world.disk?.watch();
    const success = workbench.statusBarText(confirmation);
    const refusal = workbench.toast(/./).filter({ has: page.locator('.codicon-error') });
    const readAnswer = async (): Promise<void> => {
      await success.or(refusal).first().waitFor();
      const [message] = await refusal.allInnerTexts();
      entry.isAcknowledged = !message;
      if (!message) return;
      world.judgeFailure(`${name}'s ${title}`, message, wasFull?.());
      await workbench.runCommand('Notifications: Clear All Notifications');
    };
    return this.orFault(async () => {
      await success.waitFor({ state: 'detached' });
      await workbench.runCommand(`Leftoff: ${title}`);
      await workbench.typeAnswer(question, `Show ${entry.word}`);
      if (lastQuestion) {
        await page.keyboard.press('Enter');
        await workbench.typeAnswer(lastQuestion, 'Shoppers ask');
      }
      return { send: () => page.keyboard.press('Enter'), readAnswer: () => this.orFault(readAnswer) };
    });
  }

  private async orFault<T>(action: () => Promise<T>): Promise<T | undefined> {
    const { world, name, workbench, page } = this;
    try {
      return await action();
    } catch (error) {
      const picture = `test-results/soak-${world.ledger.entries.length}.png`;
      const cause = stripVTControlCharacters(messageOf(error)).split('\n', 3).join(' ');
      world.ledger.faults.add(`${name} gave up (${picture}): ${cause}`);
      await workbench.screenshot(picture).catch(() => {});
      await page.keyboard.press('Escape');
      return undefined;
    }
  }
}
