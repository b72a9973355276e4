// Takes the pictures in docs/images from the demo: npx tsx scripts/screenshots.ts [timeline|pitfall]
import { dirname, join, resolve } from 'node:path';
import { SampleAgent } from '../test/editor/agent';
import { createDemo } from './demo/demo';
import { startCodeServer } from './editor/code-server';
import { packageExtension } from './editor/vsix';
import { shootPitfall } from './screenshots/pitfall';
import { openStage } from './screenshots/stage';
import { shootTimeline } from './screenshots/timeline';
import { run } from './support/command';
import { main } from './support/main';
import type { Repository } from './support/repository';

const settings = {
  'breadcrumbs.enabled': false,
  'editor.fontSize': 13,
  'editor.occurrencesHighlight': 'off',
  'editor.wordWrap': 'on',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'git.blame.statusBarItem.enabled': false,
  'window.commandCenter': false,
  'window.title': 'tea-shop',
  'workbench.layoutControl.enabled': false,
};

/** Claude Code meets its usage limit and Codex takes over, while another session waits in a second work tree. */
async function playAgents(demo: Repository, env: NodeJS.ProcessEnv): Promise<SampleAgent[]> {
  const stage = { checkout: process.cwd(), root: demo.path, env };
  const root = join(dirname(demo.path), 'receipts');
  demo.git('worktree', 'add', '-b', 'fix/receipts', root, 'main');
  run(process.execPath, [resolve('dist/cli.js'), 'agents', 'install', 'claude', 'codex'], { cwd: demo.path, env });
  const turn = async (agent: SampleAgent, prompt: string, end: string, reply?: string): Promise<void> => {
    await agent.playTo('UserPromptSubmit', { prompt });
    agent.skipTo(end);
    await agent.playTo(end, { last_assistant_message: reply });
  };
  const other = new SampleAgent({ ...stage, root }, 'claude', 'work-resume-compact');
  await turn(other, 'Print the discount on the receipt', 'Stop', 'Above or below the shipping?');
  const claude = new SampleAgent(stage, 'claude', 'autocompact-ratelimit-interrupt');
  await turn(claude, 'Where is lastDay read?', 'Stop', 'Nothing reads it yet.');
  await turn(claude, 'Refuse expired coupons at checkout', 'StopFailure');
  const codex = new SampleAgent(stage, 'codex', 'codemode-resume-compact');
  await codex.playTo('UserPromptSubmit', { prompt: 'Continue where we left off' });
  return [other, claude, codex];
}

main(async () => {
  if (process.argv[2] !== 'pitfall') await shootTimeline();
  if (process.argv[2] === 'timeline') return;
  const server = await startCodeServer({ vsix: packageExtension(), settings });
  if (process.argv[2] === 'pitfall') return shootPitfall(server).finally(() => server.stop());
  const demo = createDemo();
  const { workbench, close } = await openStage(server, demo.path, { width: 1440, height: 860 });
  const { page } = workbench;
  const shoot = async (name: string): Promise<void> => {
    await page.mouse.move(24, 500);
    // Colours and lenses arrive a little after the text, and a status message takes a moment to go.
    await page.waitForTimeout(4500);
    await workbench.screenshot(`docs/images/${name}.png`);
  };

  await workbench.openFile('src/checkout.ts');
  await page.locator('.view-line', { hasText: 'findCoupon(code' }).first().click();
  await workbench.runCommand('Leftoff: Pause Task');
  await workbench.answer('Why are you stopping?', 'End of the day');
  await workbench.statusBarItem().getByText('paused').waitFor();
  await workbench.runCommand('View: Close All Editors');
  await workbench.clickStatusBarItem();
  await workbench.webview().getByText('Next steps').waitFor();
  await workbench.treeRow('fragment', 'Work Memory').first().click();
  await shoot('resume-dark');

  await workbench.runCommand('View: Close All Editors');
  await workbench.switchTheme('light');
  await workbench.runCommand('Leftoff: Open Task File');
  await workbench.lens('Resume').waitFor();
  await page.locator('.view-line .mtkb').first().waitFor();
  await workbench.treeRow('Discount the tea', 'Decisions').locator('.monaco-tl-twistie').click();
  await shoot('task-light');

  await workbench.runCommand('View: Close All Editors');
  await workbench.treeRow('Discount the tea', 'Decisions').locator('.monaco-tl-twistie').click();
  demo.git('restore', 'src/checkout.ts');
  demo.git('mv', 'src/coupons.ts', 'src/discounts.ts');
  demo.git('commit', '--message', 'Name the module after what it works out');
  await workbench.treeRow('src/discounts.ts', 'Risks').first().waitFor();
  await workbench.clickStatusBarItem();
  await workbench.webview().getByText('no longer holds').waitFor();
  await shoot('verified-light');

  await workbench.runCommand('View: Close All Editors');
  await workbench.switchTheme('dark');
  await workbench.runCommand('Leftoff: Compare with Snapshot');
  await workbench.pick(/: pause$/);
  await workbench.pick('src/checkout.ts');
  await page.locator('.monaco-diff-editor').waitFor();
  await shoot('snapshot-dark');

  await workbench.runCommand('View: Close All Editors');
  const agents = await playAgents(demo, server.profile.env);
  for (const view of ['Decisions', 'Risks', 'Work Memory'])
    await workbench.view(view).locator('.pane-header .title').click();
  await workbench.clickInlineAction(workbench.treeRow('Codex: running'), 'What Agents Saw');
  await page.locator('.view-line', { hasText: 'Last request' }).click();
  // Past the instructions, which name the temporary folder.
  for (let line = 0; line < 5; line++) await page.keyboard.press('Control+ArrowDown');
  await shoot('journal-dark');
  await Promise.all(agents.map((agent) => agent.kill()));
  await close();
  await shootPitfall(server);
  server.stop();
});
