import { chmodSync, readdirSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { Desk } from './support/desk';

/** Copies what the server is sent and what it answers to `~/wire`. */
function listenIn({ home }: Desk) {
  const names = readdirSync(home.root, { recursive: true, encoding: 'utf8' });
  const launcher = names.find((name) => name.endsWith('runtime/leftoff'));
  renameSync(home.path(launcher), home.path(`${launcher}-itself`));
  const copy = `tee -a '${home.path('wire')}'`;
  chmodSync(home.write({ [launcher]: `#!/bin/sh\n${copy} | "$0-itself" "$@" | ${copy}\n` }).path(launcher), 0o755);
}

test.each([claude, codex])('$label records and reads in the revision 2026-07-28, without roots', async (client) => {
  const desk = new Desk(client);
  listenIn(desk);
  const decisions = [{ text: 'Store money as cents', why: 'Floats lost a cent' }];
  const script = [{ mcp: 'record', input: { decisions } }, { mcp: 'brief', input: {} }, { say: 'Here you are.' }];
  const { requests } = await desk.session(client, 'Choose a money type', script);
  expect(requests.at(-1)).toMatch(/<leftoff-data>.*Floats lost a cent/s);
  expect(desk.task().decisions).toMatchObject(decisions);
  expect(desk.shop.read()).toContain(`"${client.name}"`);
  const wire = desk.home.read('wire');
  expect(wire).toContain('"supportedVersions":["2026-07-28"]');
  expect(wire).not.toMatch(/"error":|"initialize"|roots\/list/);
});
