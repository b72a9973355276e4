import { commands, Disposable, type ExtensionContext, RelativePattern, Uri, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { storeFolder } from '../core/base/project/folders';
import { findRoot } from '../core/base/project/project';
import { DISMISSALS } from '../core/checks/dismissals';
import {
  COMMIT_SCHEME,
  type CommandArgument,
  type ServerOptions,
  SHOW_COMMIT,
  SWITCH_AND_RESUME,
} from '../language-server/protocol';
import { nextTurn } from './next-turn';

const TASK_FILES = inAnyCase('**/dev-task-state{.md,.*.md}');
const HANDOFFS = inAnyCase('**/*-handoff.md');
// What `mayBeMemory` accepts. The server knows where the store really is.
const MEMORY = [
  '**/{work-memory,WorkMemory}/*/*.md',
  '**/{_topic,decision_*,knowhow_*,pitfall_*,state_*,pointer_*}.md',
].map(inAnyCase);

function inAnyCase(glob: string): string {
  return glob.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

export async function startLanguageClient(context: ExtensionContext): Promise<{ stop(): Promise<void> }> {
  // Which task is the active one depends on the branch and on the other task files; findings, on the dismissals.
  // A plain pattern covers only the workspace, and a linked work tree's store lies outside it.
  const stores = new Set(workspace.workspaceFolders?.map(({ uri }) => storeFolder(findRoot(uri.fsPath))));
  const inStores = [...stores].map(
    (store) => new RelativePattern(Uri.file(store), `{tasks/*.md,trees/*/${DISMISSALS}}`),
  );
  const watched = [TASK_FILES, ...MEMORY, '**/.git/HEAD', ...inStores];
  const watchers = watched.map((pattern) => workspace.createFileSystemWatcher(pattern));
  const client = new LanguageClient(
    'leftoff',
    'Leftoff Language Server',
    { module: context.asAbsolutePath('dist/language-server.js'), transport: TransportKind.ipc },
    {
      documentSelector: [TASK_FILES, HANDOFFS, ...MEMORY].map((pattern) => ({ scheme: 'file', pattern })),
      initializationOptions: (): ServerOptions => ({ isTrusted: workspace.isTrusted }),
      synchronize: { fileEvents: watchers },
    },
  );
  const registrations = Disposable.from(
    ...watchers,
    workspace.onDidGrantWorkspaceTrust(() => client.restart()),
    workspace.registerTextDocumentContentProvider(COMMIT_SCHEME, {
      provideTextDocumentContent: (uri) => client.sendRequest<string>(SHOW_COMMIT, { uri: uri.toString() }),
    }),
    commands.registerCommand(`leftoff.${SWITCH_AND_RESUME}`, switchAndResume),
  );
  // Starting a process is a long task by itself.
  await nextTurn();
  await client.start().catch((error) => {
    registrations.dispose();
    throw error;
  });
  return {
    stop: () => {
      registrations.dispose();
      return client.dispose();
    },
  };
}

async function switchAndResume({ root, input }: CommandArgument): Promise<void> {
  const switched = await commands.executeCommand('leftoff.switchTask', { root, input });
  if (switched) await commands.executeCommand('leftoff.resume', { root });
}
