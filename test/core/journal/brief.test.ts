import { expect, it } from 'vitest';
import { setConnected } from '../../../src/core/clients/connection';
import { beginTool } from '../../../src/core/journal/live-sessions/open-round';
import { repository } from '../../support/repository';
import { Agent } from './support';

function expectInOrder(brief, parts) {
  expect(parts.filter((part) => !brief.includes(part))).toEqual([]);
  expect(parts.toSorted((a, b) => brief.indexOf(a) - brief.indexOf(b))).toEqual(parts);
}

it('stands in for a task that was never started, and writes nothing', async () => {
  const shop = repository().copyFixture('devlog/en');
  const before = shop.contents();
  expectInOrder(await shop.brief(), [
    'Carry on with expiry.',
    'Where the journal says the work stood',
    'Next: Check expiry in src/coupon.ts.',
    'One code per order.',
    'Open question: Can a coupon cover shipping?',
    'Failed: Rounding per line item.',
    '.devlog/devlog.search.md: product search',
  ]);
  expect(shop.contents()).toEqual(before);
});

it('reads a prompt whose fence has spaces after it', async () => {
  const shop = repository().copyFixture('devlog/en');
  shop.write({ '.devlog/devlog.md': shop.read('.devlog/devlog.md').replaceAll('\n', '  \n') });
  expect(await shop.brief()).toContain('- User: Apply the coupon in the cart.\n');
});

it('reads a legacy checkpoint and handoff, and a blocked round on its branch', async () => {
  expectInOrder(await repository().copyFixture('devlog/legacy').brief(), ['Is the card free?', 'We costed gift wrap']);
  const shop = repository().copyFixture('devlog/zh-TW');
  shop.git('switch', '-c', 'feat/pickup');
  expectInOrder(await shop.brief(), ['To Codex', '缺物流商的測試帳號', '離島要不要加價？']);
});

it('tells a task of the last request, a usage limit and a question, and infers nothing', async () => {
  const shop = repository();
  const [limited, asking] = [new Agent(shop), new Agent(shop, { agent: 'codex', id: 'two' })];
  await shop.run('start', { goal: 'Accept coupons' });
  await asking.prompt('Add shipping');
  await asking.stop('Free?', {}, { question: 'Is shipping free?' });
  await limited.prompt('Add expiry\n## Constraints');
  await limited.act((session, journal) => {
    beginTool(session, { id: 't', description: 'Edit: src/coupon.ts' });
    journal.interrupt(session, 'StopFailure:rate_limit');
  });
  const brief = await shop.brief();
  expectInOrder(brief, ['Add expiry', 'usage limit', 'In flight: Edit: src/coupon.ts', 'Accept coupons']);
  expect(brief).toMatch(/To Codex.*Add shipping.*: Is shipping free\?/);
  expect(brief).not.toMatch(/From the journal|^## Constraints/m);
});

it('tells a new session whose first round is open what was interrupted before it', async () => {
  const shop = repository();
  const first = new Agent(shop);
  await first.prompt('Migrate');
  await first.act((session, journal) => journal.interrupt(session, 'user_interrupt'));
  await new Agent(shop, { agent: 'codex', id: 'two' }).prompt('Continue');
  const brief = () => shop.cli(['resume', '--peek'], { env: { ...process.env, CODEX_THREAD_ID: 'two' } }).stdout;
  expectInOrder(brief(), ['just now: Migrate', '**Interrupted**: Cancelled by the user.']);
  await new Agent(shop, { agent: 'codex', id: 'two' }).stop();
  expect(brief()).not.toContain('**Interrupted**');
});

it('brings back no decision that the task has forgotten', async () => {
  const shop = repository({ '.leftoff.json': '{"checkpointRounds": 1}' });
  const { id } = await shop.run('decide', { text: 'Use floats', why: 'Simple' });
  await new Agent(shop).turn('Go');
  expect(shop.readLog()).toContain('Use floats');
  await shop.run('forget', { id, yes: true });
  expect(shop.readLog()).not.toContain('Use floats');
  expect(await shop.brief()).not.toMatch(/Use floats|forgotten/);
});

it('does not offer the step of a finished task as the next one', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons' });
  await new Agent(shop).turn('Go', 'So far.', { status: 'IN_PROGRESS', next: 'Reject expired codes' });
  await shop.run('finish');
  expect(shop.readLog()).toContain('Reject expired codes');
  expect(await shop.brief()).not.toContain('Reject expired codes');
});

it("carries only main's unfinished rounds to a new branch", async () => {
  const shop = repository();
  const agent = new Agent(shop);
  await agent.turn('Old work');
  await agent.turn('Half done', 'So far.', { status: 'IN_PROGRESS' });
  shop.git('switch', '-c', 'feat');
  expect(await shop.brief()).toContain('Half done');
  expect(await shop.brief()).not.toContain('Old work');
});

it('stays within its budget beside huge rounds', async () => {
  const shop = repository({ '.leftoff.json': '{"briefBytes": 1500}' });
  for (let turn = 0; turn < 4; turn++) await new Agent(shop).turn('門'.repeat(9000), '😀'.repeat(9000));
  const brief = await shop.brief();
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(1500);
  expect(brief).toMatch(/Last request\n.*門/);
});

it('prints the commands that go on in each agent', async () => {
  const shop = repository();
  expect(shop.cli(['pause']).stdout).not.toContain('claude');
  await new Agent(shop).turn('Add expiry');
  setConnected(shop.root, 'codex', true);
  for (const command of ['pause', 'resume']) {
    expectInOrder(shop.cli([command]).stdout, [
      '`claude --resume one`',
      '`claude "$(leftoff resume --peek)"`',
      '`codex "Continue where we left off"`',
    ]);
  }
  expect(shop.cli(['resume', '--list']).stdout).toBe(
    'Claude Code on main, waiting on you, just now: Add expiry\n  claude --resume one\n',
  );
});

it('no longer waits for an answer once the user has gone on in another session', async () => {
  const shop = repository();
  const session = (id) => new Agent(shop, { agent: 'codex', id });
  const briefOf = (id) => shop.cli(['resume', '--peek'], { env: { ...process.env, CODEX_THREAD_ID: id } }).stdout;
  await session('one').prompt('Add shipping');
  await session('two').turn('Fix the logo');
  await session('one').stop('Free?', {}, { question: 'Is shipping free?' });
  expect(briefOf('one')).toContain('Waiting for the user: Is shipping free?');
  await session('two').prompt('Shipping is free over 50');
  for (const id of ['one', 'two']) {
    expect(briefOf(id)).not.toContain('Waiting for the user');
    expect(briefOf(id)).toContain('perhaps answered in another session: Is shipping free?');
    expect(briefOf(id)).toContain('Shipping is free over 50');
  }
});
