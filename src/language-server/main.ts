/** The language server for task files, handoffs and work memory. It never writes: lenses and fixes call the editor's commands. */

import {
  CodeActionKind,
  CodeLensRefreshRequest,
  createConnection,
  type TextDocumentIdentifier,
  TextDocuments,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { useLocale } from '../core/base/locale';
import { commitLinks, showCommit } from './commits';
import { DiagnosticPublisher, quickFixes } from './diagnostics';
import { fileLinks } from './file-links';
import { codeLenses } from './lenses';
import { completions } from './memory/completion';
import { headerLinks } from './memory/links';
import { examine, type OpenFile } from './open-file';
import { type ServerOptions, SHOW_COMMIT } from './protocol';
import { Workspace } from './workspace';

const connection = createConnection();
const documents = new TextDocuments(TextDocument);
const workspace = new Workspace();
const diagnostics = new DiagnosticPublisher(connection, documents, workspace);

function answer<T>({ uri }: TextDocumentIdentifier, feature: (file: OpenFile) => T[] | Promise<T[]>): Promise<T[]> {
  return examine(documents.get(uri), workspace, feature);
}

connection.onInitialize(async ({ initializationOptions, workspaceFolders, locale }) => {
  await useLocale(locale);
  workspace.isTrusted = (initializationOptions as ServerOptions | undefined)?.isTrusted === true;
  workspace.changeFolders({ added: workspaceFolders ?? [], removed: [] });
  return {
    capabilities: {
      codeLensProvider: {},
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      documentLinkProvider: {},
      completionProvider: { triggerCharacters: ['[', ' ', '/'] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

connection.onInitialized(() => {
  connection.workspace.onDidChangeWorkspaceFolders((change) => workspace.changeFolders(change));
});
connection.onDidChangeWatchedFiles(() => {
  for (const uri of documents.keys()) diagnostics.schedule(uri);
  return connection.sendRequest(CodeLensRefreshRequest.type);
});
documents.onDidChangeContent(({ document }) => diagnostics.schedule(document.uri));
documents.onDidClose(({ document }) => diagnostics.publish(document.uri));

connection.onCodeLens(({ textDocument }) => answer(textDocument, codeLenses));
connection.onCodeAction(({ textDocument, range }) => answer(textDocument, (file) => quickFixes(file, range)));
connection.onDocumentLinks(({ textDocument }) =>
  answer(textDocument, async (file) => [
    ...(await headerLinks(file)),
    ...fileLinks(file),
    ...(await commitLinks(file)),
  ]),
);
connection.onCompletion(async ({ textDocument, position }) => ({
  items: await answer(textDocument, (file) => completions(file, position)),
  // A large store's fragments are picked by what has been typed.
  isIncomplete: true,
}));
connection.onRequest(SHOW_COMMIT, ({ uri }: TextDocumentIdentifier) => showCommit(uri, workspace));

documents.listen(connection);
connection.listen();
