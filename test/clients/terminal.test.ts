/** What only a person at a terminal does. */
import { expect, test } from 'vitest';
import { CLIENTS } from '../../src/core/clients/clients';
import { copilot } from './support/copilot';
import { Desk } from './support/desk';
import { opencode } from './support/opencode';
import { pi } from './support/pi';

const [ESCAPE, CONTROL_C] = ['\x1b', '\x03'];

// Qwen Code tells neither a hook nor its transcript of a cancel.
test.for([opencode, copilot, pi])('a turn that is cancelled in $label is told as such', async (client) => {
  const desk = new Desk(client);
  const start = client === copilot ? ['copilot', '-i'] : CLIENTS[client.name].start;
  const terminal = await desk.terminal(client, `${start.join(' ')} "Migrate the old carts"`, [{ hangs: true }]);
  await expect.poll(() => terminal.model.requests.length).toBe(1);
  await terminal.pressUntil(client === copilot ? CONTROL_C : ESCAPE, () => terminal.model.wasCancelled());
  const told = () => /Interrupted.*|Unfinished.*/.exec(desk.leftoff('resume', '--peek'))?.[0];
  await expect.poll(told, { interval: 1000, timeout: 15_000 }).toContain('Cancelled by the user');
});

test('a turn that is undone in OpenCode is rewound', async () => {
  const desk = new Desk(opencode);
  await desk.session(opencode, 'Use cents');
  await desk.session(opencode, 'Use floats', [{ say: 'Floats it is.' }], { resume: true });
  const terminal = await desk.terminal(opencode, 'opencode --continue');
  await expect.poll(() => terminal.shows('Floats it is.')).toBe(true);
  await terminal.enter('/undo', () => terminal.shows('reverted'));
  const { turns, rewound } = desk.pastSession(opencode);
  expect(rewound).toEqual([[turns.find(({ text }) => text === 'Use floats').line, expect.any(Number)]]);
});
