import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { userFolder } from '../../../../src/core/base/project/user-folder';
import { connected, Agent as HookedAgent } from '../../../hook/support';
import { repository } from '../../../support/repository';
import { Agent, LOG, roundsOf } from '../support';
import { ARCHIVE, branchLog, numbersIn, round, rounds, SAVED_AS, textsIn } from './support';

describe('log migrate', () => {
  it.each(SAVED_AS)('turns headings into tags that read the same, once: %s', async (_, save) => {
    const shop = repository().copyFixture('devlog/legacy');
    const saved = Buffer.from(save(shop.read(LOG).replace('Form finished.', 'Fine. 加油 à')));
    shop.write({ [LOG]: saved, [ARCHIVE]: saved });
    const read = async () => (await roundsOf(shop)).map(({ line, ...rest }) => rest);
    const before = await read();
    expect(await shop.run('migrateLog')).toMatchObject({
      migrated: 2,
      files: [LOG, '.devlog/handoff.md'],
      skipped: [],
    });
    expect(await read()).toEqual(before);
    expect(shop.read(LOG)).not.toContain('####');
    expect(/[^\r]\n/.test(shop.read(LOG))).toBe(!saved.includes('\r'));
    expect(shop.read('.devlog/handoff.md')).toMatch(/^<session-handoff>\n<decisions>\n- Gift.*<\/session-handoff>\n$/s);
    for (const path of [`${LOG}.pre-migrate`, ARCHIVE]) expect(shop.contents()[path]).toBe(saved.toString('latin1'));
    expect(await shop.run('migrateLog')).toMatchObject({ migrated: 0, files: [] });
  });

  it('converts a handoff file whose name has a capital', async () => {
    const shop = repository().write({ '.devlog/Handoff.md': '### 決策\n- Use cents\n' });
    expect(await shop.run('migrateLog')).toMatchObject({ files: ['.devlog/Handoff.md'] });
  });

  it.each([
    ['#### 心得\nx', 'No tag stands'],
    ['#### 下一步\nx\n#### 現況\ny', 'out of order'],
    ['#### 現況\nx\n#### 現況\ny', 'repeated'],
    ['Prose.\n#### 現況\nx', 'under no'],
    ['#### 現況\n\n#### 下一步\nx', 'may not be empty'],
    ['#### 現況\n</state>', 'mixes'],
    ['#### 現況\n```\nx', 'fence'],
  ])('leaves and lists a round that has no exact form: %j', async (handoff, cause) => {
    const legacy = (number, text) => `## Round ${number} — 2026-02-10\n\n### Handoff\n${text}\n\n### Status\nDONE\n\n`;
    const shop = repository().write({
      [LOG]: legacy(1, '#### 現況\nx') + legacy(2, handoff),
      [`${LOG}.pre-migrate`]: 'Older.',
    });
    expect(await shop.run('migrateLog')).toMatchObject({
      migrated: 1,
      backups: [`${LOG}.2.pre-migrate`],
      skipped: [{ file: LOG, round: 2, line: 10, reason: expect.stringContaining(cause) }],
    });
    expect(shop.read(LOG).endsWith(legacy(2, handoff))).toBe(true);
  });
});

describe('log clean', () => {
  it("erases this branch's log only once confirmed, and keeps a running turn", async () => {
    const shop = repository()
      .copyFixture('devlog/en')
      .write({ '.devlog/devlog.side.md': branchLog('side', round(1)) });
    const { 'devlog.md': log, ...others } = textsIn(shop);
    expect(shop.cli(['log', 'clean'])).toMatchObject({ status: 3, stderr: expect.stringContaining('Requests: 3') });
    expect(textsIn(shop)['devlog.md']).toBe(log);
    const agent = new Agent(shop);
    await agent.prompt('Clean up');
    expect(await shop.run('cleanLog', { yes: true })).toMatchObject({ rounds: 3, erased: [LOG] });
    expect([textsIn(shop), shop.has('.devlog/handoff.md')]).toEqual([others, false]);
    shop.git('clean', '-fdx');
    await agent.stop();
    expect(numbersIn(shop, LOG)).toEqual([1]);
  });

  it.each([false, true])('leaves the words in no backup, session, vault or cache (--all: %s)', async (all) => {
    const word = `zebra${all}`;
    const shop = connected().write({ [LOG]: `${rounds(1, 2, { summary: word })}\n${round(3)}` });
    const agent = new HookedAgent(shop);
    await shop.run('keepRounds', { name: 'tax', from: all ? '1' : '3', yes: true });
    if (all) await shop.run('addLesson', { topic: 'tax', text: word });
    agent.start();
    agent.prompt(word);
    agent.stop(word);
    agent.prompt(word);
    agent.stop(`Which ${word}?`);
    const holders = () =>
      [shop.root, userFolder('cache')].flatMap((root) =>
        readdirSync(root, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => join(entry.parentPath, entry.name))
          .filter((path) => readFileSync(path).includes(word)),
      );
    expect(holders().length).toBeGreaterThan(3);
    await shop.run('cleanLog', { all, yes: true });
    expect(holders()).toEqual([]);
    expect(shop.has('.devlog/devlog.tax.md')).toBe(!all);
  });
});
