import { expect, test } from 'vitest';
import { writeFiles } from '../../scripts/support/files';
import { createRepository } from '../../scripts/support/repository';
import { openEditor } from './editor';

const shop = createRepository('tea-shop');
shop.commit('加入購物車', { 'src/cart.ts': 'export const total = 0;\n' });
shop.leftoff('start', '結帳時可使用折價券');
shop.leftoff('decide', '金額用整數', '--why', '浮點數有誤差', '--file', 'src/cart.ts');
shop.git('mv', 'src/cart.ts', 'src/basket.ts');
const workbench = await openEditor(shop.path, { locale: 'zh-tw' });
const brief = workbench.page
  .frameLocator('iframe.webview.ready[src*="extensionId=leftoff"]')
  .frameLocator('#active-frame');

test('the palette, the prompts and the views are in Chinese', async () => {
  await workbench.ready();
  await workbench.openViewContainer();
  await workbench.runCommand('Leftoff: 新增步驟');
  await workbench.answer('下一步是什麼？', '拒絕過期的折價碼');
  await workbench.treeRow('拒絕過期的折價碼', '任務').waitFor();
  expect(await workbench.treeRow('步驟', '任務').innerText()).toContain('已完成 0 / 1');
  expect(shop.leftoff('show')).toContain('## Next Steps');
});

test('so are the lenses of the language server', async () => {
  await workbench.runCommand('Leftoff: 開啟任務檔');
  await expect.poll(() => workbench.lens('撰寫交接文件').count()).toBe(1);
});

test('so is the brief, whose emphasis, asides and fixes still work', async () => {
  await workbench.clickStatusBarItem();
  await expect.poll(() => brief.locator('.urgent').allInnerTexts()).toContain('警告');
  expect(await brief.locator('#decisions small').allInnerTexts()).toEqual([
    expect.stringContaining('原因：浮點數有誤差'),
  ]);
  expect(await brief.locator('body').innerText()).not.toContain('先前儲存的背景');
  await brief.getByRole('button', { name: '改用新名稱' }).click();
  await expect
    .poll(() => JSON.parse(shop.leftoff('show', '--json')).task.decisions[0].files)
    .toEqual(['src/basket.ts']);
});

test('the dialog that connects agents names no option of the command line', async () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'bash /opt/devlog-tracker/hooks/stop.sh' }] }] };
  shop.write({ '.claude/settings.local.json': JSON.stringify({ hooks }) });
  writeFiles(workbench.home.path, { '.claude/settings.json': '{}', '.codex/config.toml': '' });
  await workbench.runCommand('Leftoff: 連接 Agent');
  await workbench.quickInput().getByText('Hermes').waitFor();
  await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
  await workbench.pick('取代');
  await workbench.dialog().getByRole('button', { name: '詳細資料' }).click();
  await workbench.dialog().getByText('settings.json').waitFor();
  const text = await workbench.dialog().innerText();
  expect(text).toContain('連接 Agent？');
  expect(text).toContain('解除安裝即可還原。');
  expect(text).not.toMatch(/--|`/);
});
