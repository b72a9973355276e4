import { Disposable, Range, Uri, ViewColumn, type WebviewPanel, window, workspace } from 'vscode';

const SCHEME = 'leftoff';
const PAGE_COMMANDS = ['leftoff.applyFix', 'leftoff.reveal'];

/** Read-only documents for text that is no file: a report, or a file as a snapshot holds it. */
export class Documents implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly pages = new Map<string, WebviewPanel>();
  private made = 0;
  private readonly registrations = Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => this.texts.get(query) ?? '',
    }),
    workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.texts.delete(uri.query)),
  );

  /** The name's extension chooses the language. Lines count from 1. */
  async show(name: string, text: string, line = 1): Promise<void> {
    const query = String(++this.made);
    this.texts.set(query, text);
    const uri = Uri.from({ scheme: SCHEME, path: `/${name.replaceAll('/', ' ')}`, query });
    await window.showTextDocument(uri, { selection: new Range(line - 1, 0, line - 1, 0) });
  }

  /** A page takes the place of an earlier one of that name. */
  showPage(name: string, html: string): void {
    const options = { enableFindWidget: true, enableCommandUris: PAGE_COMMANDS, localResourceRoots: [] };
    const panel = this.pages.get(name) ?? window.createWebviewPanel('leftoff.report', name, ViewColumn.Active, options);
    this.pages.set(name, panel);
    panel.onDidDispose(() => this.pages.delete(name));
    panel.webview.html = html;
    panel.reveal();
  }

  dispose(): void {
    for (const panel of this.pages.values()) panel.dispose();
    this.registrations.dispose();
  }
}
