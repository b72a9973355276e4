import { describe, expect, it } from 'vitest';
import { Agent, connected, contextOf } from '../../../hook/support';
import { repository } from '../../../support/repository';
import { LOG } from '../support';
import { allRounds, round, SAVED_AS } from './support';

const ROUNDING = '.devlog/devlog.lessons.rounding.md';
const HOW = 'leftoff log lessons add';

describe('lessons', () => {
  it.each(SAVED_AS)("adds to devlog-tracker's lessons and index: %s", async (_, save) => {
    const shop = repository().copyFixture('devlog/en');
    shop.write({ [LOG]: save(shop.read(LOG)), [ROUNDING]: save(shop.read(ROUNDING)) });
    const [file, rounds] = [shop.read(ROUNDING), allRounds(shop)];
    const text = `[糾正] No floats. Key ghp_${'a1B2'.repeat(9)}\n## Round 9 — fake\n\`\`\`\n<script>`;
    expect(await shop.run('addLesson', { topic: 'Rounding', text })).toEqual({
      topic: 'rounding',
      path: ROUNDING,
      count: 2,
      warning: expect.stringMatching(/masked/i),
    });
    expect(shop.read(ROUNDING).startsWith(file)).toBe(true);
    expect(shop.read(ROUNDING)).toMatch(/^\[糾正\] No floats/m);
    expect(shop.read(LOG).match(/^- `devlog.lessons.*/gm)).toEqual([expect.stringMatching(/：2 則，.*No floats.」/)]);
    expect(allRounds(shop)).toEqual(rounds);
    const [{ lessons }] = (await shop.run('listLessons', { topic: 'rounding' })).topics;
    expect(lessons.map((lesson) => lesson.text)).toEqual([
      expect.stringMatching(/^Round once/),
      text.replace(/ghp_\w+/, '[masked]'),
    ]);
  });

  it.each(SAVED_AS)('changes only the row of an index in mid-file, and none that is quoted: %s', async (_, save) => {
    const index = (row) => `## Lessons index\n- \`devlog.lessons.rounding.md\`: ${row}\n\n`;
    const quoting = `## Round 1 — 2026-01-02T10:00:00Z\n\n\`\`\`text\n${index('quoted')}\`\`\`\n\n\n`;
    const log = save(`${quoting}${index('outdated')}## Notes  \nNo end of line`);
    const shop = repository().write({ [LOG]: log });
    await shop.run('addLesson', { topic: 'rounding', text: 'Round once.' });
    expect(shop.read(LOG).replace(/1 in all, the latest "Round once[^\r\n]*/, 'outdated')).toBe(log.toString());
    expect(shop.read(LOG)).not.toContain('outdated');
  });

  it('works from the command line, and tells the brief', async () => {
    const shop = repository();
    const lessons = (...args) => shop.cli(['log', 'lessons', ...args]);
    expect(lessons('on').status).toBe(2);
    await shop.run('startLog');
    for (const args of [
      ['on'],
      ['drift', '5'],
      ['add', '--topic', 'flaky tests', '--text', 'Wait for it. Not for time.'],
    ]) {
      expect(lessons(...args).status).toBe(0);
    }
    expect(JSON.parse(lessons('--json').stdout)).toMatchObject({
      enabled: true,
      threshold: 5,
      topics: [{ topic: 'flaky-tests' }],
    });
    expect(lessons('flaky', 'tests').stdout).toContain('Not for time.');
    expect(shop.readLog()).toMatch(
      /^## Lessons index\n- `devlog.lessons.flaky-tests.md`: 1 in all, the latest "Wait for it."/,
    );
    expect(await shop.brief()).toContain('## Lessons\n- flaky-tests');
    for (const args of [['tax'], ['drift', '0'], ['add', '--topic', '../x', '--text', 'y']])
      expect(lessons(...args).status).toBe(2);
    expect(JSON.parse(lessons('off', '--json').stdout).enabled).toBe(false);
  });

  it('makes a pitfall of a lesson, once', async () => {
    const shop = repository().copyFixture('devlog/en');
    const pitfall = await shop.run('lessonToPitfall', { topic: 'rounding', to: 'money' });
    expect(shop.read(pitfall.path)).toMatch(/topic: money\n.*type: pitfall\n.*per line lost a cent/s);
    expect(await shop.run('lessonToPitfall', { topic: 'rounding', entry: '1', to: 'money' })).toEqual(pitfall);
    await expect(shop.run('lessonToPitfall', { topic: 'rounding', entry: '2' })).rejects.toThrow('no lesson 2');
  });
});

describe('reminders of lessons', () => {
  async function learning(log = round(1)) {
    const shop = connected().write({ [LOG]: log });
    await shop.run('turnLessonsOn');
    const agent = new Agent(shop);
    agent.start();
    return { shop, agent };
  }

  it('come once after a blocker is cleared', async () => {
    const { shop, agent } = await learning(`${round(1, { status: 'BLOCKED' })}\n${round(2)}`);
    expect(agent.prompt()).toMatch(/no longer is.*log lessons add/);
    expect(new Agent(shop, 'claude', 'other').prompt()).not.toContain(HOW);
  });

  it('come when drift and blocked rounds reach the threshold, and the count starts again', async () => {
    const { shop, agent } = await learning(round(1, { status: 'BLOCKED' }));
    const told = [1, 2, 3, 4].map((turn) => {
      const text = agent.prompt();
      agent.stop();
      shop.write({ 'src/cart.ts': `${turn}` });
      return text.includes('several times');
    });
    expect(told).toEqual([false, false, true, false]);
    expect(await shop.run('listLessons')).toMatchObject({ count: 1 });
  });

  it('reach a subagent and the parent of one that failed, only while they are on', async () => {
    const { shop, agent } = await learning();
    const told = () => [
      agent.prompt('<task-notification><status>failed</status></task-notification>'),
      contextOf(agent.send('SubagentStart', { agent_id: 'child', agent_type: 'Explore' })),
      contextOf(agent.send('PostToolUseFailure', agent.call('Agent', {}, { error: 'Overloaded' }))),
    ];
    expect(told()).toEqual(Array(3).fill(expect.stringContaining(HOW)));
    await shop.run('turnLessonsOff');
    expect(told().join()).not.toContain(HOW);
  });
});
