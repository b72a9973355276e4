import {
  type CodeAction,
  CodeActionKind,
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  Range,
  type TextDocuments,
} from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { maskSecrets } from '../core/base/secrets/mask';
import { keyOf, readDismissals } from '../core/checks/dismissals';
import type { Finding } from '../core/checks/finding';
import { findingsInText } from '../core/checks/rules/task-text';
import type { Line } from '../core/text/markdown/lines';
import { command } from './command';
import { memoryFindings } from './memory/findings';
import { changeableTask, examine, type OpenFile, rangeIn } from './open-file';
import type { Workspace } from './workspace';

const PAUSE_IN_TYPING = 300;

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  // A hint keeps its quick fix, and is not listed in Problems.
  info: DiagnosticSeverity.Hint,
};

export class DiagnosticPublisher {
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly connection: Connection,
    private readonly documents: TextDocuments<TextDocument>,
    private readonly workspace: Workspace,
  ) {}

  schedule(uri: string): void {
    clearTimeout(this.timers.get(uri));
    const timer = setTimeout(() => this.publish(uri), PAUSE_IN_TYPING);
    this.timers.set(uri, timer);
  }

  /** A closed file gets none: the extension reports what is saved in it. */
  async publish(uri: string): Promise<void> {
    const document = this.documents.get(uri);
    const version = document?.version;
    const diagnostics = await examine(document, this.workspace, (file) =>
      findingsIn(file).flatMap((finding) => diagnosticsOf(finding, file.lines)),
    );
    if (this.documents.get(uri)?.version !== version) return;
    await this.connection.sendDiagnostics({ uri, version, diagnostics });
  }
}

export function findingsIn(file: OpenFile): Finding[] {
  const dismissed = readDismissals(file.project);
  return (file.task ? findingsInText(file.task) : memoryFindings(file)).filter(
    (finding) => !dismissed.has(keyOf(finding)),
  );
}

/** One for each of the finding's lines. */
export function diagnosticsOf(finding: Finding & { range?: Range }, lines: readonly Line[]): Diagnostic[] {
  const message = maskSecrets(finding.message);
  return (finding.lines ?? [finding.line ?? 1]).map((number) => ({
    range: finding.range ?? contentRange(lines[number - 1]),
    severity: SEVERITIES[finding.severity],
    code: finding.code,
    source: 'Leftoff',
    message,
  }));
}

function contentRange(line: Line | undefined): Range {
  if (!line) return Range.create(0, 0, 0, 0);
  const content = line.text.trim();
  return rangeIn(line, line.text.indexOf(content), content.length);
}

/** Found anew, as the published diagnostics may be a few keys behind the text. */
export function quickFixes(file: OpenFile, { start, end }: Range): CodeAction[] {
  const task = changeableTask(file);
  if (!task && !(file.memory && file.project.isTrusted)) return [];
  return findingsIn(file).flatMap((finding) => {
    const diagnostics = diagnosticsOf(finding, file.lines).filter(
      ({ range }) => range.start.line >= start.line && range.start.line <= end.line,
    );
    if (diagnostics.length === 0) return [];
    return [finding.fix ?? [], finding.otherFix ?? []].flat().map(({ title, operation, input }, index) => ({
      title,
      kind: CodeActionKind.QuickFix,
      isPreferred: index === 0,
      diagnostics,
      command: command(file, title, operation, { ...(task && { task: task.path }), ...input }),
    }));
  });
}
