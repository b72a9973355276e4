import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { TEXT_CODES } from '../../src/core/checks/rules/task-text';
import { FIXTURES, repository, STATE } from '../support/repository';
import { connect, runCommand } from './client';

const FAULTY = '## Goal\nCoupons\n## Decisions\n1. **Round down**\n## Next Steps\n  - [ ] Continue\n';

describe('diagnostics', () => {
  it.each(readdirSync(join(FIXTURES, 'task-state')))('agree with "check" on the sample %s', async (name) => {
    const shop = repository().copyFixture(`task-state/${name}`);
    const findings = (await shop.findings()).filter(({ code }) => TEXT_CODES.includes(code));
    const expected = findings.flatMap(({ code, message, line, lines = [line] }) =>
      lines.map((number) => [code, message, number]),
    );
    const before = shop.contents();
    const client = await connect(shop);
    await client.open();
    for (const text of [shop.read(), `\ufeff${shop.read().replaceAll('\n', '\r\n')}`]) {
      await client.type(text);
      const diagnostics = await client.diagnostics();
      expect(diagnostics.map(({ code, message, range }) => [code, message, range.start.line + 1])).toEqual(expected);
      expect(await client.lenses()).not.toEqual([]);
      await client.links();
    }
    expect(shop.contents()).toEqual(before);
  });

  it('follow the unsaved text, and go when the file is closed', async () => {
    const client = await connect(repository().write({ [STATE]: '## Goal\nCoupons\n' }));
    await client.open();
    expect(await client.diagnostics()).toEqual([]);
    await client.type(FAULTY);
    expect((await client.diagnostics()).map(({ code, range }) => [code, client.textAt(range)])).toEqual([
      ['missing-why', '1. **Round down**'],
      ['vague-step', '- [ ] Continue'],
    ]);
    await client.connection.sendNotification('textDocument/didClose', { textDocument: { uri: client.uri() } });
    await expect.poll(() => client.published.at(-1).diagnostics, { timeout: 60_000 }).toEqual([]);
  });

  it('report an empty file, and conflict markers as an error', async () => {
    const client = await connect(repository());
    await client.open(STATE, '');
    expect(await client.diagnostics()).toMatchObject([{ code: 'generic-template', severity: 2 }]);
    await client.type('## Goal\n<<<<<<< ours\nCoupons\n=======\nReceipts\n>>>>>>> theirs\n');
    expect(await client.diagnostics()).toMatchObject([{ code: 'unreadable-text', severity: 1 }]);
  });

  it('drop a finding when it is dismissed', async () => {
    const shop = repository().write({ [STATE]: FAULTY });
    const client = await connect(shop);
    await client.open();
    expect(await client.diagnostics()).toHaveLength(2);
    await shop.run('dismiss', { key: (await shop.findings('vague-step'))[0].key });
    await client.reportChange(shop.stored('trees/main/dismissed.txt'));
    const latest = () => client.published.at(-1).diagnostics;
    await expect.poll(latest, { timeout: 60_000 }).toMatchObject([{ code: 'missing-why' }]);
    expect(await client.fixes(5)).toEqual([]);
  });

  it('mask a secret that they quote', async () => {
    const client = await connect(repository());
    await client.open(STATE, '## Goal\nCoupons\n## Decisions\n1. Connect with password=kettle9Whistle\n');
    const [{ message }] = await client.diagnostics();
    expect(message).toContain('Connect with');
    expect(message).not.toContain('kettle9Whistle');
  });
});

describe('quick fixes', () => {
  it('name the command that settles the finding of the line', async () => {
    const shop = repository().write({ [STATE]: FAULTY });
    const client = await connect(shop);
    await client.open();
    expect(await client.fixes(1)).toEqual([]);
    const [[addWhy], [reword]] = [await client.fixes(3), await client.fixes(5)];
    await runCommand(shop, addWhy, { why: 'The till does' });
    await runCommand(shop, reword, { text: 'Refuse expired codes' });
    await client.type(shop.read());
    expect(await client.diagnostics()).toEqual([]);
  });

  it('offer to remove the placeholders once, from any of their lines', async () => {
    const shop = repository().copyFixture('task-state/unfilled-template');
    const client = await connect(shop);
    await client.open();
    const fixes = await client.fixes((await client.diagnostics()).at(-1).range.start.line);
    expect(fixes.map(({ title }) => title)).toEqual(['Remove the placeholders', 'Reconstruct the task']);
    await runCommand(shop, fixes[0]);
    expect(shop.read()).not.toContain('<Step 1>');
  });
});
