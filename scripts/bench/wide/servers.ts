/** The two servers, once they run. */
import { fork } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-languageserver/node';
import type { Repository } from '../../support/repository';
import { connectMcp } from '../mcp';
import { sentence } from '../project';
import { Samples } from './samples';

const TASK = '.git/leftoff/tasks/dev-task-state.md';
const FRAGMENT = 'docs/work-memory/day-0-lessons/pitfall_typed.md';

const toolCalls = (): [string, Record<string, unknown>][] => [
  ['start', { goal: sentence() }],
  ['record', { decisions: [{ text: sentence(), why: sentence() }], steps: [sentence()], risks: [sentence()] }],
  ['memory', { topic: 'day-0-lessons' }],
  ['search', { query: sentence(3) }],
  ['check', {}],
  ['pause', {}],
  ['resume', {}],
  ['handoff', {}],
  ['finish', {}],
  ['brief', {}],
];

export async function measureTools(project: Repository, runs: number): Promise<Samples> {
  const samples = new Samples();
  const sent = (answer: object) => ({ bytes: Buffer.byteLength(JSON.stringify(answer)) });
  const client = await samples.time('(start)', () => connectMcp(project));
  await samples.time('(list of tools)', () => client.listTools(), sent);
  for (const [name, input] of Array.from({ length: runs }, toolCalls).flat()) {
    const { isError, content } = await samples.time(name, () => client.callTool({ name, arguments: input }), sent);
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
  }
  await client.close();
  return samples;
}

export async function measureLanguageServer({ path, env }: Repository, dist: string, runs: number): Promise<Samples> {
  const samples = new Samples();
  const server = fork(join(dist, 'language-server.js'), ['--node-ipc'], { execArgv: [], env });
  const connection = createMessageConnection(new IPCMessageReader(server), new IPCMessageWriter(server));
  connection.listen();
  const workspaceFolders = [{ name: 'shop', uri: pathToFileURL(path).href }];
  const setUp = { capabilities: {}, workspaceFolders, initializationOptions: { isTrusted: true } };
  await samples.time('(start)', () => connection.sendRequest('initialize', setUp));
  const position = { line: 2, character: 8 };
  const place = { position, range: { start: position, end: position }, context: { diagnostics: [] } };
  const files = [
    ['task', TASK, readFileSync(join(path, TASK), 'utf8'), ['codeLens', 'codeAction', 'documentLink']],
    ['fragment', FRAGMENT, '---\ntitle: Typed\nlinks: [topic-7/pitfall_7]\n---\n', ['completion', 'documentLink']],
  ] as const;
  for (const [kind, file, text, features] of files) {
    const textDocument = { uri: pathToFileURL(join(path, file)).href, languageId: 'markdown', version: 1, text };
    await connection.sendNotification('textDocument/didOpen', { textDocument });
    for (const feature of Array.from({ length: runs }, () => features).flat()) {
      await samples.time(`${kind}: ${feature}`, () =>
        connection.sendRequest(`textDocument/${feature}`, { textDocument, ...place }),
      );
    }
  }
  connection.dispose();
  server.kill();
  return samples;
}
