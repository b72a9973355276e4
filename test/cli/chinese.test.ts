import { expect, test } from 'vitest';
import { type Folder, repository } from '../support/repository';

const CHINESE = /[\u3000-\u9fff\uff00-\uffef]/;

function cliOf(shop: Folder, variables: object = { LANG: 'zh_TW.UTF-8' }) {
  return (...args: string[]): string => {
    const { stdout, stderr } = shop.cli(args, { env: { ...process.env, ...variables } });
    return stdout + stderr;
  };
}

test.each([
  [{ LANG: 'zh_TW.UTF-8' }, true],
  [{ LANG: 'zh_HK' }, true],
  [{ LANG: 'en_US.UTF-8', LC_MESSAGES: 'zh_TW' }, true],
  [{ LC_ALL: 'C', LEFTOFF_LANGUAGE: 'zh-Hant' }, true],
  [{ LANG: 'zh_TW', LC_ALL: '' }, true],
  [{ LANG: 'zh_CN.UTF-8' }, false],
  [{ LANG: 'zh_TW', LC_MESSAGES: 'zh_TW', LC_ALL: 'C' }, false],
  [{ LC_ALL: 'zh_TW', LEFTOFF_LANGUAGE: 'en' }, false],
])('with %o, whether it speaks Chinese is %s', (variables, isChinese) => {
  expect(cliOf(repository(), variables)('task', 'list')).toBe(
    isChinese ? '沒有進行中的任務。\n' : 'No task is open.\n',
  );
});

test('a task is started, paused and resumed in Chinese, within the brief’s bytes', () => {
  const shop = repository();
  const leftoff = cliOf(shop);
  expect(leftoff('start', '折價券')).toContain('已開始「折價券」');
  expect(leftoff('decide', '用整數', '--why', '浮點數有誤差', '--file', 'src/cart.ts')).toContain('已記錄決策');
  expect(leftoff('pause', '午餐')).toContain('已暫停');
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  const brief = leftoff('resume', '--peek');
  expect(brief).toMatch(/暫停：午餐[\s\S]*## 目標\n- 折價券[\s\S]*src\/cart\.ts 已改名為 src\/basket\.ts/);
  expect(brief).toContain('原因：浮點數有誤差');

  shop.write({ '.leftoff.json': '{ "briefBytes": 500 }' });
  const cut = leftoff('resume', '--peek').trimEnd();
  expect(cut).toContain('因篇幅省略了');
  expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(500);
});

test('help and mistakes in a command line are in Chinese', () => {
  const leftoff = cliOf(repository());
  expect(leftoff('decide', '--help')).toMatch(
    /^用法：[\s\S]*記錄決策與原因[\s\S]*引數：[\s\S]*選項：[\s\S]*顯示指令說明/,
  );
  expect(leftoff('decde')).toBe("leftoff: 沒有 'decde' 這個指令\n（是不是要用 decide？）\n");
  for (const args of [['decide'], ['start'], ['show', 'a'], ['show', '--x'], ['show', '--task']]) {
    expect(leftoff(...args)).toMatch(CHINESE);
  }
});

test('no file follows the locale', () => {
  const shop = repository();
  const leftoff = cliOf(shop);
  shop.git('switch', '--create', 'coupons');
  leftoff('start', 'Accept coupons');
  leftoff('decide', 'Use cents', '--why', 'Floats drift');
  shop.commit('Add coupons', { 'src/coupon.ts': 'export {};\n' });
  shop.write({ '.env': 'A=1\n', ...Object.fromEntries([...'abcdefghijkl'].map((name) => [`src/${name}.ts`, name])) });
  leftoff('test', 'node --version', '--yes');
  leftoff('pause');
  expect(leftoff('handoff', '--with-patch', '--yes')).toContain('未放入 patch：.env（這類檔案含有機密）');
  expect(leftoff('log', 'pr')).toContain('草稿在');
  expect(leftoff('finish', '--retro', '--keep', '--topic', 'checkout')).toMatch(/已寫入[\s\S]*已保留到主題/);
  expect(Object.keys(shop.contents()).filter((path) => CHINESE.test(shop.read(path)))).toEqual([]);
});

test('findings have the same codes and keys in both languages, so a dismissal holds in both', () => {
  const shop = repository({ 'src/cart.ts': "import './tax';\n", 'src/price.ts': 'export const price = 1;\n' });
  const [chinese, english] = [cliOf(shop), cliOf(shop, { LANG: 'C' })];
  const findings = (leftoff) => JSON.parse(leftoff('check', '--json')).findings;
  const facts = (leftoff) => findings(leftoff).map(({ code, severity, key }) => ({ code, severity, key }));
  shop.write({ 'src/price.ts': 'export const price = 2;\n' }).git('stash');
  shop.commit('Raise the price', { 'src/price.ts': 'export const price = 3;\n' });
  shop.write({ 'src/tax.ts': '' });
  expect(facts(chinese)).toEqual(facts(english));

  english('start', 'Accept coupons');
  english('decide', 'Use cents', '--why', 'Floats drift', '--file', 'src/price.ts');
  english('claim', 'add', 'It rounds');
  shop.git('rm', 'src/price.ts');
  shop.commit('Drop the price');
  const all = facts(chinese);
  expect(all).toEqual(facts(english));
  expect(new Set(all.map(({ key }) => key)).size).toBe(all.length);
  expect(all.map(({ code }) => code)).toEqual(expect.arrayContaining(['stale-stash', 'untracked-import']));

  const stale = all.find(({ code }) => code === 'stale-reference');
  chinese('dismiss', stale.key);
  expect(facts(english)).toEqual(all.filter((each) => each !== stale));
});

test('what a Chinese check has cached stays out of an English brief', () => {
  const shop = repository({ 'src/cart.ts': "import './tax';\n" }).write({ 'src/tax.ts': '' });
  cliOf(shop)('check');
  expect(cliOf(shop)('resume', '--peek')).toContain('匯入的 src/tax.ts 未被追蹤');
  expect(cliOf(shop, { LANG: 'C' })('resume', '--peek')).not.toMatch(CHINESE);
});
