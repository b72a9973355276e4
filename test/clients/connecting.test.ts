import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { codex } from './support/codex';
import { Desk } from './support/desk';
import { installed } from './support/install';

async function hooksAsCodexSeesThem(desk) {
  const options = { cwd: desk.shop.root, env: desk.env, stdio: ['pipe', 'pipe', 'ignore'] };
  const child = spawn(process.execPath, [installed('@openai/codex/bin/codex.js'), 'app-server'], options);
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [desk.shop.root] } });
    if (id !== 2) continue;
    child.stdin.end();
    await once(child, 'exit');
    return result.data[0].hooks;
  }
}

test('doctor and Codex agree on trust, which a second install keeps', async () => {
  const desk = new Desk(codex);
  expect(desk.shop.cli(['doctor'], { env: desk.env }).stdout).toContain('until you trust them');
  for (const { key, currentHash } of await hooksAsCodexSeesThem(desk)) {
    const approval = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(desk.home.path('.codex/config.toml'), approval);
  }
  expect(desk.leftoff('agents', 'install', 'codex')).not.toContain('trust');
  desk.leftoff('doctor');
  expect(new Set((await hooksAsCodexSeesThem(desk)).map(({ trustStatus }) => trustStatus))).toEqual(
    new Set(['trusted']),
  );
});
