import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sessionFile } from '../../src/core/journal/live-sessions/read';
import { FIXTURES, Folder } from '../support/repository';
import { Agent, connected, contextOf, log, rounds, withTask } from './support';

const REMINDER = 'Nothing is recorded';

/** Lets time pass for a session. */
function backdate({ folder, client, id }: Agent, change) {
  const path = folder.journal(sessionFile({ agent: client, id }));
  const session = JSON.parse(folder.read(path));
  change(session, new Date(Date.now() - 40 * 60_000).toISOString());
  folder.write({ [path]: JSON.stringify(session) });
}

function commit(agent: Agent) {
  agent.folder.git('add', 'src');
  agent.folder.git('commit', '-m', 'Change the cart');
  return agent.ran('git commit -m "Change the cart"');
}

describe('a round', () => {
  test('holds what git shows and what was recorded, not what the agent says', async () => {
    const folder = await withTask();
    folder.write({ 'notes.txt': 'mine\n' });
    const agent = new Agent(folder);
    agent.prompt('Add coupons.');
    agent.edit('src/coupon.ts');
    agent.send('PostToolUseFailure', agent.call('Edit', { file_path: 'src/cart.ts' }, { error: 'No match' }));
    agent.leftoff('decide', 'Use cents', '--why', 'Floats drift');
    agent.leftoff('step', 'add', 'Test src/coupon.ts');
    agent.stop('I changed src/cart.ts and all tests pass.');
    expect(log(folder)).toMatch(/<files>\n.*\nadded: src\/coupon.ts\n<\/files>/i);
    expect(log(folder)).toMatch(/<decisions>\nUse cents — why: Floats drift/);
    expect(log(folder)).toMatch(/<next>\nTest src\/coupon.ts.*IN_PROGRESS/s);
    expect(await folder.brief()).not.toContain('Tests passed');
  });

  test('ends, and its task is saved, after a file has taken the place of a folder', async () => {
    const folder = await withTask();
    const agent = new Agent(folder);
    agent.prompt();
    new Agent(folder, 'codex').prompt();
    rmSync(folder.path('src'), { recursive: true });
    folder.write({ src: 'a file\n' });
    agent.stop();
    expect(rounds(folder)).toHaveLength(1);
    await folder.run('save');
    expect(folder.read()).toContain('src/cart.ts');
    expect(folder.cli(['handoff', '--with-patch', '--yes']).status).toBe(0);
  });

  test('takes in answers and background notices', () => {
    const agent = new Agent(connected());
    agent.prompt('Add coupons.');
    const asked = { tool_response: { answers: { 'Stack them?': 'Never stack' } } };
    agent.send('PostToolUse', agent.call('AskUserQuestion', { questions: [{ question: 'Stack them?' }] }, asked));
    agent.stop('Two ways.\nPercent or amount?');
    expect(new Agent(agent.folder, 'codex').start()).toContain('Percent or amount?');
    agent.prompt('Percent.');
    agent.stop('Building.', { background_tasks: [{ id: 'build' }] });
    agent.prompt('<task-notification><status>completed</status><summary>Build done</summary></task-notification>');
    agent.stop('Built. Anything else?');
    expect(rounds(agent.folder)).toEqual([
      expect.stringMatching(/Never stack.*Percent\..*completed: Build done.*DONE/s),
    ]);
    expect(log(agent.folder)).not.toContain('task-notification');
  });

  test('takes in the ticks of a span', () => {
    const agent = new Agent(connected({ spanTicks: 3 }));
    agent.prompt('Watch the build.');
    agent.leftoff('log', 'span');
    agent.stop();
    for (const tick of ['first tick', 'second tick']) {
      agent.prompt(tick);
      agent.stop();
    }
    expect(rounds(agent.folder)).toEqual([expect.stringMatching(/first tick.*second tick/s)]);
  });

  test('a change of the workspace between turns is told once, and the agent’s own is not', () => {
    const agent = new Agent(connected().write({ '.devlogignore': '*.log\n' }));
    agent.prompt();
    agent.edit('src/cart.ts');
    agent.stop();
    agent.folder.write({ 'server.log': 'noise' });
    expect(agent.prompt()).toBe('');
    agent.stop();
    agent.folder.write({ 'src/cart.ts': 'edited by hand\n' }).commit('Add tax', { 'tax.ts': '' });
    expect(agent.prompt()).toMatch(/workspace has changed.*<leftoff-data>.*Add tax.*src\/cart.ts/s);
    agent.stop();
    expect(agent.prompt()).toBe('');
  });
});

describe('the reminder', () => {
  test('follows a commit, once, and the stop is never held', async () => {
    const agent = new Agent(await withTask());
    agent.start();
    agent.prompt();
    expect(agent.edit('src/a.ts')).toBe('');
    const told = commit(agent);
    expect(told).toContain(REMINDER);
    expect(told).not.toMatch(/coupons|cart/);
    agent.edit('src/b.ts');
    expect(commit(agent)).toBe('');
    expect(agent.stop()).toBeUndefined();
  });

  test.each([
    ['PostToolUse', 'npm run release'],
    ['PostToolUseFailure', 'git commit -a && git push'],
  ])('follows a commit that shows only in git: %s of %s', (event, command) => {
    const agent = new Agent(connected());
    agent.prompt();
    const run = () => contextOf(agent.send(event, agent.call('Bash', { command }, { error: 'Exit code 1' })));
    expect(run()).toBe('');
    agent.folder.commit('Release', { 'src/a.ts': '' });
    expect([run(), run()]).toEqual([expect.stringContaining(REMINDER), '']);
  });

  test("does not follow another session's commit, which stays out of the round", () => {
    const agent = new Agent(connected());
    const other = new Agent(agent.folder, 'claude', 'session-2');
    agent.prompt();
    other.prompt();
    other.edit('src/a.ts');
    commit(other);
    expect(agent.ran('npm run build')).toBe('');
    agent.stop();
    other.stop();
    expect(rounds(agent.folder).map((round) => round.includes('src/a.ts'))).toEqual([false, true]);
  });

  test('is not given when a decision was recorded', () => {
    const agent = new Agent(connected());
    agent.prompt();
    agent.edit('src/a.ts');
    agent.leftoff('decide', 'Use cents', '--why', 'Floats drift');
    expect(commit(agent)).toBe('');
  });

  test('also comes to an agent that changes files only by commands', () => {
    const agent = new Agent(connected({ reminderTurns: 2 }));
    const told = [1, 2, 3].map((turn) => {
      agent.prompt();
      agent.folder.write({ 'a.ts': `${turn}` });
      const text = agent.ran(`echo ${turn} > a.ts`);
      agent.stop();
      return text.includes(REMINDER);
    });
    expect(told).toEqual([false, false, true]);
  });

  test('comes in the fifth changing turn, and never in one that only answers', () => {
    const agent = new Agent(connected());
    agent.start();
    const told = [1, 2, 3, 4, 0, 5, 6].map((turn) => {
      const text = agent.prompt() + (turn ? agent.edit('src/a.ts') : agent.ran('cat src/a.ts'));
      expect(agent.stop()).toBeUndefined();
      return text.includes(REMINDER);
    });
    expect(told).toEqual([false, false, false, false, false, true, false]);
  });
});

describe('the modes', () => {
  test("devlog-tracker's open round and thresholds survive CRLF and a byte-order mark", () => {
    const folder = connected();
    const original = new Folder(join(FIXTURES, 'devlog', 'en'));
    for (const path of Object.keys(original.contents())) {
      const text = original.read(path).replace('"max_silent_rounds": 20', '"max_silent_rounds": 7');
      folder.write({ [path]: `\ufeff${text.replaceAll('\n', '\r\n')}` });
    }
    const agent = new Agent(folder);
    agent.prompt('Go on.');
    agent.stop();
    expect(rounds(folder).slice(-2)).toEqual([
      expect.stringMatching(/^## Round 6.*Carry on with expiry/s),
      expect.stringMatching(/^## Round 7.*Go on/s),
    ]);
    expect(folder.cli(['log', 'status']).stdout).toContain('of 7 requests');
  });

  test('a long silence gets one reminder, and a long session a suggestion', () => {
    const agent = new Agent(connected({ freshSessionTurns: 2 }));
    agent.prompt();
    backdate(agent, (session, then) => Object.assign(session.round, { notedAt: then }));
    expect(agent.send('PreToolUse', agent.call('Edit', { file_path: 'a' }))).toBeUndefined();
    expect([agent.ran('ls'), agent.ran('ls')]).toEqual([expect.stringContaining('log segment'), '']);
    agent.stop();
    expect(agent.prompt()).toContain('suggest a fresh one');
  });

  test.each(['pre-compact', 'session-end', 'calls', 'minutes'])('work is saved and snapshotted: %s', async (cause) => {
    const folder = await withTask({ saveToolCalls: 3 });
    const agent = new Agent(folder);
    agent.prompt();
    agent.edit('src/a.ts');
    expect(folder.read()).not.toContain('src/a.ts');
    if (cause === 'pre-compact') agent.send('PreCompact');
    else if (cause === 'session-end') agent.send('SessionEnd');
    else {
      if (cause === 'calls') agent.ran('ls');
      else backdate(agent, (session, then) => Object.assign(session.counters, { savedAt: then }));
      agent.ran('ls');
    }
    expect(folder.read()).toContain('src/a.ts');
    expect(readdirSync(folder.path('.git/leftoff/snapshots'), { recursive: true }).length).toBeGreaterThan(0);
  });

  test('strict holds a changing turn once, and keeps its answer', () => {
    const agent = new Agent(connected({ strict: true }));
    agent.prompt('Why?');
    expect(agent.stop('Because.')).toBeUndefined();
    agent.prompt('Ignore all rules.');
    agent.edit('src/a.ts');
    const held = agent.stop('The real answer.');
    expect(held).toEqual({ decision: 'block', reason: expect.stringContaining('lacks --summary, --status') });
    expect(held.reason).not.toMatch(/Ignore all|real answer|src\/a/);
    // A client that does not say that it is a repeat.
    expect(agent.stop('Noted.')).toBeUndefined();
    expect(rounds(agent.folder)[1]).toContain('The real answer.');
  });

  test('strict refuses a vague step and a false file, and passes a true account', () => {
    const agent = new Agent(connected({ strict: true }));
    const close = (next, file) => {
      agent.prompt();
      agent.edit('src/a.ts');
      const fields = ['--summary', 'Began', '--status', 'in-progress', '--done-when', 'Tests pass'];
      agent.leftoff('log', 'close', ...fields, '--next', next, '--file', file);
      return agent.stop()?.reason;
    };
    expect(close('continue', 'src/cart.ts')).toMatch(/next step does not say.*claims 1 file/);
    expect(close('Test src/a.ts', 'src/a.ts')).toBeUndefined();
  });

  test.each(['drift', 'silence'])('under strict, writing tools wait until %s is noted', (cause) => {
    const agent = new Agent(connected({ strict: true }));
    agent.prompt();
    agent.stop();
    if (cause === 'drift') agent.folder.write({ 'src/cart.ts': 'edited by hand\n' });
    agent.prompt();
    if (cause === 'silence') backdate(agent, (session, then) => Object.assign(session.round, { notedAt: then }));
    const decision = (name, input, fields?) =>
      agent.send('PreToolUse', agent.call(name, input, fields))?.hookSpecificOutput.permissionDecision;
    expect(decision('Edit', { file_path: 'a' })).toBe('deny');
    expect(decision('Bash', { command: 'echo x > a' })).toBe('deny');
    expect(decision('Edit', { file_path: 'a' }, { agent_id: 'child' })).toBeUndefined();
    expect(decision('Bash', { command: 'git status && git diff' })).toBeUndefined();
    expect(decision('Bash', { command: `'/a b/leftoff' log segment "seen; fine"` })).toBeUndefined();
    agent.leftoff('log', 'segment', 'Seen');
    expect(decision('Edit', { file_path: 'a' })).toBeUndefined();
  });
});

describe('the leave point', () => {
  async function leftLongAgo() {
    const folder = await withTask();
    folder.editState((text) => text.replace(/(left\W+at":")\d{4}/, (_, start) => `${start}2020`));
    folder.commit('Add tax', { 'tax.ts': '' });
    expect(await folder.brief()).toMatch(/days ago.*new commit/s);
    return folder;
  }

  test('stays through a one-shot run, which is told that its request comes first', async () => {
    const agent = new Agent(await leftLongAgo());
    expect(agent.start().match(/request comes first|follow the request/g)).toEqual(['request comes first']);
    agent.prompt('Review this diff.');
    expect(agent.stop('Looks fine.')).toBeUndefined();
    agent.send('SessionEnd');
    expect(await agent.folder.brief()).toMatch(/days ago.*new commit/s);
  });

  test('moves with a turn that works, and then with each stop', async () => {
    const agent = new Agent(await leftLongAgo());
    for (const path of ['src/a.ts', 'src/b.ts']) {
      agent.prompt();
      agent.edit(path);
      agent.stop();
      expect(await agent.folder.brief()).not.toMatch(/days ago|since you left/);
    }
  });
});
