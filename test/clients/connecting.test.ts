import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { Desk } from './support/desk';
import { gemini } from './support/gemini';
import { installed } from './support/install';

const CONTINUE = { claude: '/leftoff-continue', codex: '$leftoff-continue', gemini: '/leftoff-continue' };

test.for([claude, codex, gemini])('$label has the skills, and hears nothing in another project', async (client) => {
  const desk = new Desk(client);
  const skilled = await desk.session(client, CONTINUE[client.name]);
  expect(skilled.requests[0]).toContain('It prints the brief, checked against the repository.');

  desk.shop.git('clone', '.', '../other');
  const folder = desk.shop.path('../other');
  // The whole request, with the tools and the system prompt.
  const { requests } = await desk.session({ ...client, conversation: (body) => body }, 'Hello', undefined, { folder });
  expect(requests[0]).toContain('Hello');
  // Gemini CLI names its own files, and the checkout that holds them is usually called leftoff.
  const told = requests[0].replaceAll(realpathSync(installed('')), '');
  expect(told.match(/.{0,80}leftoff(?!-test-).{0,80}/gi)).toBeNull();
});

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
