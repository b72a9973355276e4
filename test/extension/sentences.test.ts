import { t } from '@vscode/l10n';
import { beforeAll, expect, test } from 'vitest';
import { inEnglish, useLocale } from '../../src/core/base/locale';
import { snapshotNotice } from '../../src/core/snapshots/take';
import {
  firstSentence,
  snapshotFailure,
  withoutCommandLine,
  withoutOptions,
} from '../../src/extension/commands/sentences';

beforeAll(() => useLocale('zh-tw', 'l10n'));

const paused = (kept) => t`Paused. To come back: leftoff resume${''}${snapshotNotice(kept)}`;
const FULL_DISK = { failure: 'ENOSPC' };

test('finds that no snapshot was kept, in either language', () => {
  expect(snapshotFailure(paused(FULL_DISK))).toBe('未能為未提交的工作建立快照。ENOSPC');
  expect(inEnglish(() => snapshotFailure(paused(FULL_DISK)))).toBe(
    'No snapshot of the uncommitted work was kept. ENOSPC',
  );
  expect(snapshotFailure(paused(undefined))).toBeUndefined();
});

test.each([
  ['Paused. To come back: leftoff resume', 'Paused.'],
  ['Finished "Ship v2. Then rest". To reopen it: leftoff task switch a', 'Finished "Ship v2. Then rest".'],
  ['已暫停。回來時：leftoff resume', '已暫停。'],
  ['已完成「出貨。再休息」。重新開啟：leftoff task switch a', '已完成「出貨。再休息」。'],
])('leaves the advice for the command line out of %j', (text, sentence) => {
  expect(firstSentence(text)).toBe(sentence);
});

test.each([
  ['The task is linked to no topic. Name one with --topic.', 'The task is linked to no topic.'],
  ['任務沒有主題。請用 --topic 指定。再試一次。', '任務沒有主題。再試一次。'],
  ['"npm test. --watch" failed. Look at a--b.', '"npm test. --watch" failed. Look at a--b.'],
])('an error keeps its cause, and drops advice to give an option: %j', (text, shown) => {
  expect(withoutOptions(text)).toBe(shown);
});

test('a dialog drops the clause that names an option, in either language', () => {
  const kept = () => t`${'Codex'} keeps the hooks for ${'/a;b/c--d'}. They do nothing here; --everywhere removes them.`;
  expect(withoutCommandLine(kept())).toBe('Codex 為了 /a;b/c--d 仍保留 hook。它們在這裡不起作用。');
  expect(withoutCommandLine(inEnglish(kept))).toBe('Codex keeps the hooks for /a;b/c--d. They do nothing here.');
});
