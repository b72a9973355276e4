import { expect, test } from 'vitest';
import { writeTranscripts } from '../../scripts/bench/conversations';
import { rounds } from '../../scripts/bench/project';
import { shop } from '../../scripts/demo/files';
import { createRepository } from '../../scripts/support/repository';
import { openEditor } from './editor';

const repository = createRepository('tea-shop');
repository.commit('Add the cart and checkout', {
  ...shop,
  'docs/work-memory/money/pitfall_rounding.md':
    '---\ntitle: Round once, at the end\ncreated_at: 2026-03-02\n---\n\nTotals are sums.\n\nRounding each line loses pennies.\n',
  'docs/work-memory/shop/knowhow_descale.md':
    '---\ntitle: Descale the kettle\n---\n\nA furred kettle is a slow kettle.\n',
  'docs/work-memory/shop/knowhow_shelves.md':
    '---\ntitle: Kettle, cups, trays, spoons and tins go on the lower shelves\n---\n\nThe upper ones are loose.\n',
});
repository.leftoff('start', 'Accept a coupon at checkout');
repository.leftoff('decide', 'Store money as integers', '--why', 'Floats lost pennies on large orders');
const workbench = await openEditor(repository.path);
const said = ['The $(alert) total is off. Can you look?', 'The pennies go missing in the discount.', 'Good, fix that.'];
writeTranscripts({ ...repository, env: workbench.home.env }, [
  { at: new Date(), turns: said.map((text, at) => ({ id: text, isUser: at !== 1, text })) },
]);

const { page } = workbench;
const rows = () => workbench.quickInput().locator('.monaco-list-row');
const field = () => workbench.quickInput().getByPlaceholder(/a name from the code/);
const cursor = (line) => workbench.statusBarItem('status.editor.selection').getByText(`Ln ${line},`);

async function searchFor(text) {
  await workbench.runCommand('Leftoff: Search');
  await field().pressSequentially(text);
}

test('it answers as you type, and opens a hit at its line', async () => {
  await workbench.ready();
  await searchFor('penn');
  await expect.poll(() => rows().filter({ hasText: 'pennies' }).count(), { timeout: 30_000 }).toBe(3);
  await workbench.screenshot('test-results/search.png');
  await workbench.pick('Round once, at the end');
  await workbench.activeTab().getByText('pitfall_rounding.md').waitFor();
  await cursor(8).waitFor();
});

test('the best hit stays first, though the editor would prefer a title that starts with the query', async () => {
  await searchFor('kettle');
  await expect
    .poll(() => rows().allInnerTexts())
    .toEqual([expect.stringMatching(/^\s*Descale/), expect.stringMatching(/^\s*Kettle, cups/)]);
  await page.keyboard.press('Escape');
  await field().waitFor({ state: 'hidden' });
});

test('a filter narrows it, and a session opens with the turns around the hit', async () => {
  await searchFor('pennies');
  await rows().nth(2).waitFor();
  // The field's tooltip may lie over the button, and stays there.
  await workbench
    .quickInput()
    .getByRole('button', { name: /Filter by/ })
    .dispatchEvent('click');
  await workbench.pick('Kind');
  await workbench.pick('session');
  await workbench.quickInput().getByText('Kind: session').waitFor();
  await rows().filter({ hasText: 'pennies' }).waitFor();
  expect(await rows().count()).toBe(1);
  await field().press('Enter');
  await workbench
    .activeTab()
    .getByText(/^Session /)
    .waitFor();
  for (const text of ['Can you look?', 'Good, fix that.'])
    await page.locator('.view-line', { hasText: text }).last().waitFor();
  await cursor(11).waitFor();
  await workbench.screenshot('test-results/search-session.png');
});

test('a long build shows its progress, can be cancelled, and ends the next time', async () => {
  repository.write({ '.git/leftoff/journal/devlog.md': `${rounds(60_000)}\n## Round 60001\n\nThe samovar leaks.\n` });
  await searchFor('');
  await rows().filter({ hasText: 'Indexing' }).waitFor();
  await page.keyboard.press('Escape');
  await field().waitFor({ state: 'hidden' });
  await searchFor('samovar');
  await rows().filter({ hasText: 'samovar' }).waitFor({ timeout: 90_000 });
}, 120_000);
