import { homedir } from 'node:os';
import { describe, expect, it } from 'vitest';
import { STATE } from '../../support/repository';
import { authorAtWork, GOAL, handoffText, pushHandoff } from './support';

const BELOW = ['- mind the **zone**', '  - and leap days', '```sh', 'TZ=UTC date', '```'];
const ROLLOUT = 'Staging first.\n\n| Day | Share |\n|---|---|\n| 1 | 5% |\n\n---\n\n### Later\n\n- all\n  - of them';
const indented = (width) => BELOW.map((line) => ' '.repeat(width) + line).join('\n');
const addSection = (folder, section) => folder.editState((text) => text.replace('<!-- leftoff', `${section}\n\n$&`));

async function handedOver() {
  const work = await authorAtWork();
  work.author.editState((text) => text.replace(/Reject expired codes.*\n.*\n/, `$&${indented(3)}\n`));
  addSection(work.author, `## Rollout\n\n${ROLLOUT}\n\n## Next session\n\nAsk in ${homedir()}/x\n\n- [ ] Book a room`);
  const path = await pushHandoff(work.author);
  const receiver = work.origin.clone();
  receiver.git('switch', 'feat/coupons');
  await receiver.run('resumeHandoff');
  const handBack = async () => {
    await pushHandoff(receiver);
    work.author.git('pull');
  };
  return { ...work, path, receiver, handBack };
}

describe('what a person wrote in the task', () => {
  it('reaches the receiver as written, once, and without what is private', async () => {
    const { author, receiver, path } = await handedOver();
    expect(author.read(path)).toContain(`${ROLLOUT}\n`);
    expect(author.read(path)).toContain(indented(2));
    expect(author.read(path)).not.toContain(homedir());
    const text = receiver.read(STATE);
    expect(text).toContain(`## Rollout\n\n${ROLLOUT}\n`);
    expect(text).toContain('## Next session\n\nAsk in ~/x\n');
    expect(text).toContain(indented(3));
    const { steps, commands } = await receiver.task();
    expect(steps.map(({ text }) => text)).toEqual(['Add the coupon table', 'Reject expired codes', 'Book a room']);
    expect(commands).toEqual([]);
    for (const folder of [receiver, author])
      expect(await folder.run('resumeHandoff')).toMatchObject({ added: 0, differences: [] });
  });

  it('follows an edit when the handoff is written again', async () => {
    const { author } = await handedOver();
    author.editState((text) => text.replace('Staging first', 'Canary first'));
    const text = await handoffText(author);
    expect(text).toContain(ROLLOUT.replace('Staging', 'Canary'));
    expect(text).not.toContain('Staging');
  });
});

describe("a colleague's rewording", () => {
  it('is shown, kept out until it is taken, and can be undone', async () => {
    const { author, receiver, decision, handBack } = await handedOver();
    await receiver.run('edit', { id: decision, text: 'Never store cents', why: 'Tax needs mills' });
    await handBack();
    const { stdout } = author.cli(['handoff', 'resume']);
    expect(stdout).toMatch(/Yours: Store cents — why: Floats lost one.*\n.*Theirs: Never store cents — why: Tax needs/);
    expect((await author.task()).decisions).toMatchObject([{ text: 'Store cents' }]);

    expect(author.cli(['handoff', 'resume', '--take', 'nothing']).status).toBe(2);
    expect(author.cli(['handoff', 'resume', '--take', decision]).stdout).toContain('Took 1 rewording');
    expect((await author.task()).decisions).toMatchObject([
      { id: decision, text: 'Never store cents', why: 'Tax needs mills', insteadOf: 'Decimals' },
    ]);
    await author.run('undo');
    expect((await author.task()).decisions).toMatchObject([{ text: 'Store cents', why: 'Floats lost one' }]);
  });

  it('is found in the goal, a sub-bullet and a section too', async () => {
    const { author, receiver, step, handBack } = await handedOver();
    const reword = (text) => text.replace('leap days', 'holidays').replace('Staging', 'Canary');
    receiver.editState(reword);
    await receiver.run('setGoal', { text: 'Accept vouchers' });
    await handBack();
    const { differences } = await author.run('resumeHandoff');
    expect(differences.map(({ id }) => id)).toEqual(['goal', step, 'Rollout']);
    expect(differences[0]).toEqual({ id: 'goal', here: GOAL, there: 'Accept vouchers' });
    expect((await author.run('resumeHandoff', { take: ['all'] })).differences).toEqual([]);
    for (const part of [indented(3), `## Rollout\n\n${ROLLOUT}\n\n`])
      expect(author.read(STATE)).toContain(reword(part));
    expect(author.read(STATE)).not.toMatch(/leap days|Staging/);
    await author.run('undo');
    for (const part of [indented(3), ROLLOUT]) expect(author.read(STATE)).toContain(part);
  });
});
