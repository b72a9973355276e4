import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inject, onTestFinished, vi } from 'vitest';
import {
  type CodeAction,
  type CodeLens,
  type CompletionItem,
  createMessageConnection,
  type Diagnostic,
  type DocumentLink,
  FileChangeType,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
  type PublishDiagnosticsParams,
  Range,
} from 'vscode-languageserver/node';
import type { Folder } from '../support/repository';

/** Starts the bundled server for one test, with this folder as the window's. */
export async function connect(folder: Folder, { isTrusted = true, env = {} } = {}): Promise<Client> {
  const server = fork(join(dirname(inject('cli')), 'language-server.js'), ['--node-ipc'], {
    execArgv: [],
    env: { ...process.env, ...env },
  });
  const client = new Client(folder, server);
  onTestFinished(() => client.stop());
  await client.connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: { workspace: { workspaceFolders: true } },
    workspaceFolders: [{ name: 'shop', uri: client.uri('.') }],
    initializationOptions: { isTrusted },
  });
  await client.connection.sendNotification('initialized', {});
  return client;
}

export class Client {
  readonly connection: MessageConnection;
  readonly published: PublishDiagnosticsParams[] = [];
  /** The methods that the server has called. */
  readonly requests: string[] = [];
  private readonly texts = new Map<string, string>();
  private version = 0;

  constructor(
    private readonly folder: Folder,
    private readonly server: ChildProcess,
  ) {
    this.connection = createMessageConnection(new IPCMessageReader(server), new IPCMessageWriter(server));
    this.connection.onNotification('textDocument/publishDiagnostics', (params) => void this.published.push(params));
    this.connection.onRequest((method) => void this.requests.push(method));
    this.connection.listen();
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest('shutdown');
    await Promise.all([once(this.server, 'exit'), this.connection.sendNotification('exit')]);
    this.connection.dispose();
  }

  uri(path = this.folder.state): string {
    return pathToFileURL(this.folder.path(path)).href;
  }

  async open(path = this.folder.state, text = this.folder.read(path)): Promise<void> {
    this.texts.set(path, text);
    const textDocument = { uri: this.uri(path), languageId: 'markdown', version: ++this.version, text };
    await this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  /** Changes the task file's buffer, without saving it. */
  async type(text: string): Promise<void> {
    this.texts.set(this.folder.state, text);
    const textDocument = { uri: this.uri(), version: ++this.version };
    await this.connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
  }

  reportChange(path: string): Promise<void> {
    const changes = [{ uri: this.uri(path), type: FileChangeType.Changed }];
    return this.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
  }

  /** Waits for those of the latest text. */
  async diagnostics(): Promise<Diagnostic[]> {
    const latest = () => this.published.find(({ version }) => version === this.version);
    return (await vi.waitUntil(latest, 60_000)).diagnostics;
  }

  lenses(path = this.folder.state): Promise<CodeLens[]> {
    return this.ask('codeLens', path);
  }

  /** The line is counted from 0. */
  fixes(line: number): Promise<CodeAction[]> {
    return this.ask('codeAction', this.folder.state, {
      range: Range.create(line, 0, line, 0),
      context: { diagnostics: [] },
    });
  }

  /** Each link's text and target. */
  async links(path = this.folder.state): Promise<[string, string][]> {
    const links = await this.ask<DocumentLink[]>('documentLink', path);
    return links.map(({ range, target }) => [this.textAt(range, path), target ?? '']);
  }

  /** The line is counted from 0. */
  async completions(path: string, line: number, character: number): Promise<CompletionItem[]> {
    return (await this.ask('completion', path, { position: { line, character } })).items;
  }

  textAt({ start, end }: Range, path = this.folder.state): string {
    return this.texts.get(path).split(/\r?\n/)[start.line].slice(start.character, end.character);
  }

  private ask<T>(feature: string, path: string, params = {}): Promise<T> {
    return this.connection.sendRequest(`textDocument/${feature}`, { textDocument: { uri: this.uri(path) }, ...params });
  }
}

/** Runs the operation that a lens or a fix names, as the editor would after asking for `answers`. */
export function runCommand(folder: Folder, { command }: CodeLens | CodeAction, answers = {}): Promise<unknown> {
  return folder.run(command.command.replace('leftoff.', ''), { ...command.arguments[0].input, ...answers });
}
