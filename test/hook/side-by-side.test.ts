import { describe, expect, test } from 'vitest';
import { Agent, connected, contextOf, FENCE, log, rounds, withTask } from './support';

describe('side by side', () => {
  test('two sessions keep their own prompts, answers, files and decisions', () => {
    const folder = connected();
    const [one, two] = [new Agent(folder, 'claude', 'one'), new Agent(folder, 'claude', 'two')];
    one.prompt('Question one');
    two.start();
    two.prompt('Question two');
    one.edit('one.ts');
    two.edit('two.ts');
    one.leftoff('decide', 'Choice one', '--why', 'Reason');
    two.stop('Answer two');
    one.stop('Answer one');
    const [second, first] = rounds(folder).map((round) => round.replace(/<workspace>.*<\/workspace>/s, ''));
    expect(first).toMatch(/Question one.*Answer one.*Choice one.*one\.ts.*DONE/s);
    expect(first).not.toMatch(/\btwo\b/);
    expect(second).toMatch(/Question two.*Answer two.*two\.ts.*DONE/s);
    expect(second).not.toMatch(/\bone\b/);
  });

  test('two sessions keep the files that their own commands wrote', () => {
    const folder = connected();
    const agents = [new Agent(folder), new Agent(folder, 'claude', 'session-2')];
    for (const agent of agents) agent.prompt();
    for (const agent of agents) {
      const call = agent.call('Bash', { command: 'npm run generate' });
      agent.send('PreToolUse', call);
      folder.write({ [`${agent.id}.ts`]: '' });
      agent.send('PostToolUse', call);
    }
    for (const agent of agents) agent.stop();
    expect(log(folder).match(/^added: .*/gm)).toEqual(['added: session-1.ts', 'added: session-2.ts']);
  });

  test('an edit that failed is no work on the file', async () => {
    const folder = await withTask();
    const [first, second] = [new Agent(folder), new Agent(folder, 'claude', 'session-2')];
    first.prompt();
    second.prompt();
    first.send('PostToolUseFailure', first.call('Edit', { file_path: 'src/cart.ts' }, { error: 'No match' }));
    expect(second.edit('src/cart.ts')).toBe('');
  });

  test('two sessions on one file are both told, once', () => {
    const folder = connected();
    const [one, two] = [new Agent(folder, 'claude', 'one'), new Agent(folder, 'copilot', 'two')];
    for (const agent of [one, two]) agent.prompt();
    expect(one.edit('src/cart.ts')).toBe('');
    expect(two.edit('src/cart.ts')).toContain('src/cart.ts was also changed by a claude session');
    expect(one.ran('ls')).toContain('src/cart.ts was also changed by a copilot session');
    expect(one.edit('src/cart.ts') + two.edit('src/cart.ts')).toBe('');
  });

  test('taking over from a session at its usage limit is no clash, and is not undone by closing that session', () => {
    const folder = connected();
    const [one, two] = [new Agent(folder, 'claude', 'one'), new Agent(folder, 'claude', 'two')];
    one.prompt();
    one.edit('src/cart.ts');
    one.send('StopFailure', { error: 'rate_limit' });
    two.prompt();
    expect(two.edit('src/cart.ts')).toBe('');
    two.stop();
    one.send('SessionEnd', { reason: 'other' });
    expect(new Agent(folder, 'codex', 'three').start()).not.toContain('**Interrupted**');
  });

  test('subagents get a short brief, hear of each other, and their parent learns what they left', async () => {
    const folder = await withTask();
    await folder.run('addConstraint', { text: 'No new packages' });
    const parent = new Agent(folder);
    parent.prompt();
    parent.edit('parent.ts');
    const [a, b] = ['a', 'b'].map((id) => ({ agent_id: id, agent_type: 'worker' }));
    for (const child of [a, b]) {
      expect(contextOf(parent.send('SubagentStart', child))).toMatch(/<leftoff-data>.*coupons.*No new packages/s);
    }
    parent.edit('shared.ts', a);
    expect(parent.edit('shared.ts', b)).toContain('shared.ts was also changed');
    folder.write({ 'generated.ts': 'x' });
    expect(parent.ran('npm run generate', '', a)).toContain('shared.ts was also changed');
    expect(parent.send('SubagentStop', a)).toBeUndefined();
    expect(parent.ran('ls', '', b)).toBe('');
    expect(parent.ran('ls')).toContain(`${FENCE}\nshared.ts, generated.ts\n`);
    const failure = parent.send('PostToolUseFailure', parent.call('Agent', {}, { error: 'Overloaded' }));
    expect(contextOf(failure)).toContain(`${FENCE}\nshared.ts\n`);
  });
});
