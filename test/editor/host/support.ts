import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { writeFiles } from '../../../scripts/support/files';
import { createRepository, type Repository } from '../../../scripts/support/repository';
import { storeFolder } from '../../../src/core/base/project/folders';
import type { Leftoff } from '../../../src/extension/leftoff';
import type { Row } from '../../../src/extension/views/row';

export const STATE = '.git/leftoff/tasks/dev-task-state.md';
export const extension = vscode.extensions.getExtension('leftoff.leftoff');

type ViewName = 'task' | 'decisions' | 'risks' | 'memory' | 'journal';

export async function started(): Promise<Leftoff> {
  return (await extension.activate()).started;
}

export async function until<T>(look: () => T | PromiseLike<T>): Promise<T> {
  for (let tries = 0; tries < 600; tries++) {
    const seen = await look();
    if (seen) return seen;
    await sleep(100);
  }
  assert.fail(`This never held: ${look}`);
}

/** Changes a user setting; without a value, takes it back. */
export function setting(name: string, value?: unknown): Thenable<void> {
  return vscode.workspace.getConfiguration().update(name, value, vscode.ConfigurationTarget.Global);
}

export async function changeFolders(start: number, removed: number, ...added: { uri: vscode.Uri }[]): Promise<void> {
  let listener: vscode.Disposable;
  await new Promise((changed) => {
    listener = vscode.workspace.onDidChangeWorkspaceFolders(changed);
    vscode.workspace.updateWorkspaceFolders(start, removed, ...added);
  });
  listener.dispose();
}

/** Leaves the window as the suite found it. */
export async function closeFolders(): Promise<void> {
  await vscode.workspace.saveAll();
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  const added = vscode.workspace.workspaceFolders.length - 1;
  if (added > 0) await changeFolders(1, added);
}

/** Runs a command that asks, and accepts whatever it offers first. */
export async function accepting<T>(command: PromiseLike<T>): Promise<T> {
  let isDone = false;
  const result = Promise.resolve(command).finally(() => {
    isDone = true;
  });
  await until(async () => {
    await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    return isDone;
  });
  return result;
}

export function shopRepository(name = 'tea shop'): Repository {
  const repository = createRepository(name);
  repository.commit('Add the cart', { 'src/cart.ts': 'export const total = 0;\nexport const tax = 0;\n' });
  return repository;
}

/** A project as a person meets it in the window. */
export class OpenFolder {
  constructor(readonly root: string) {}

  /** Adds the root, or some of its folders, to the workspace. */
  async add(...subfolders: string[]): Promise<this> {
    const uris = (subfolders.length > 0 ? subfolders : ['']).map((name) => ({ uri: this.uri(name) }));
    await started();
    await changeFolders(vscode.workspace.workspaceFolders.length, 0, ...uris);
    await this.watched();
    return this;
  }

  uri(path: string): vscode.Uri {
    return vscode.Uri.file(resolve(this.root, path));
  }

  read(path = join(storeFolder(this.root), 'tasks', 'dev-task-state.md')): string {
    return readFileSync(resolve(this.root, path), 'utf8');
  }

  write(files: Record<string, string>): void {
    writeFiles(this.root, files);
  }

  run(name: string, input?: object) {
    return vscode.commands.executeCommand<Record<string, string>>(`leftoff.${name}`, { root: this.root, input });
  }

  cli(...args: string[]) {
    const cli = join(extension.extensionPath, 'dist/cli.js');
    return JSON.parse(execFileSync(process.execPath, [cli, ...args, '--json'], { cwd: this.root, encoding: 'utf8' }));
  }

  async open(path: string, selection?: vscode.Range): Promise<vscode.TextEditor> {
    return vscode.window.showTextDocument(this.uri(path), { selection, preview: false });
  }

  /** This project's rows in a view, from the top, with all of them expanded. */
  async rows(view: ViewName): Promise<Row[]> {
    const tree = (await started()).views[view];
    const below = async (row: Row): Promise<Row[]> =>
      (await Promise.all((await tree.getChildren(row)).map(async (child) => [child, ...(await below(child))]))).flat();
    const heading = (await tree.getChildren()).find(({ project }) => project.root === this.root);
    return heading ? below(heading) : [];
  }

  async labels(view: ViewName): Promise<string[]> {
    return (await this.rows(view)).map(({ label }) => String(label));
  }

  /** Waits for the row whose label holds this text. */
  row(view: ViewName, text: string): Promise<Row> {
    return until(async () => (await this.rows(view)).find(({ label }) => String(label).includes(text)));
  }

  /** The editor starts to watch a folder some time after it was added, and does not say when. */
  private async watched(): Promise<void> {
    const project = (await started()).projects.at(this.root);
    await project.reload();
    const probe = this.uri('.watched');
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(this.uri(''), '**'));
    let isSeen = false;
    for (const event of [watcher.onDidCreate, watcher.onDidChange]) {
      event(() => {
        isSeen = true;
      });
    }
    await until(() => isSeen || this.write({ '.watched': String(Date.now()) }));
    watcher.dispose();
    await vscode.workspace.fs.delete(probe);
    await project.reload();
  }
}

export async function type(editor: vscode.TextEditor, text: string, line = 0): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(editor.document.uri, new vscode.Position(line, 0), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export function click({ command }: Pick<vscode.TreeItem, 'command'>): Thenable<unknown> {
  return vscode.commands.executeCommand(command.command, ...command.arguments);
}

/** The active editor's file and cursor, counted from 1. */
export function cursor(): string {
  const { document, selection } = vscode.window.activeTextEditor ?? {};
  const path = document && vscode.workspace.asRelativePath(document.uri, false);
  return `${path}:${selection?.active.line + 1}:${selection?.active.character + 1}`;
}
