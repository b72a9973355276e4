import { basename } from 'node:path';
import { Disposable, type ExtensionContext, type TextDocument, workspace } from 'vscode';
import { isHandoffPath, TASK_FILE_PATTERN } from '../core/base/project/project';
import { logFailure } from './messages';
import { nextTurn } from './next-turn';
import type { Projects } from './projects/projects';

export function isTaskDocument({ uri }: Pick<TextDocument, 'uri'>): boolean {
  return uri.scheme === 'file' && TASK_FILE_PATTERN.test(basename(uri.fsPath));
}

export function mayBeMemory({ uri }: Pick<TextDocument, 'uri'>): boolean {
  const pattern =
    /\/((work-memory|WorkMemory)\/[^/]+\/[^/]+|_topic|(decision|knowhow|pitfall|state|pointer)_[^/]*)\.md$/i;
  return uri.scheme === 'file' && pattern.test(uri.path);
}

/** In two turns, as it is the longest task that Leftoff gives the host. */
async function loadClient(): Promise<typeof import('./language-client')> {
  await nextTurn();
  await import('vscode-languageserver-protocol/node');
  await nextTurn();
  return import('./language-client');
}

/** Starts the language server when the first file that it serves is opened. */
export class LanguageFeatures {
  private client?: Promise<{ stop(): Promise<void> } | undefined>;
  private readonly listener: Disposable;

  constructor(
    private readonly context: ExtensionContext,
    projects: Projects,
  ) {
    this.listener = Disposable.from(
      workspace.onDidOpenTextDocument((document) => this.startFor(document)),
      // Opening a Markdown file keeps every core busy, so someone with a task has the client's code beforehand.
      projects.onDidChange(({ part, project }) => part === 'findings' && project?.task && loadClient()),
    );
    for (const document of workspace.textDocuments) this.startFor(document);
  }

  async stop(): Promise<void> {
    this.listener.dispose();
    await (await this.client)?.stop();
  }

  private startFor(document: TextDocument): void {
    if (!isTaskDocument(document) && !mayBeMemory(document) && !isHandoffPath(document.uri.path)) return;
    this.client ??= this.start().catch((error) => void logFailure('Starting the language server', error));
  }

  private async start(): Promise<{ stop(): Promise<void> }> {
    const { startLanguageClient } = await loadClient();
    await nextTurn();
    return startLanguageClient(this.context);
  }
}
