import { t } from '@vscode/l10n';
import {
  CodeAction,
  CodeActionKind,
  Diagnostic,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  Disposable,
  Location,
  languages,
  Range,
  type TextDocument,
  type Uri,
  workspace,
} from 'vscode';
import type { Finding, Severity } from '../../core/checks/finding';
import type { KeyedFinding } from '../../core/checks/findings';
import { REFERENCE_CODES } from '../../core/checks/memory/codes';
import { TEXT_CODES } from '../../core/checks/rules/task-text';
import { isTaskDocument, mayBeMemory } from '../language-features';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import { dismissalOf, remediesFor } from './remedies';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
const END_OF_LINE = 10_000;
const SERVED_CODES = [...TEXT_CODES, ...Object.values(REFERENCE_CODES)];

/** Shows the findings in Problems, with their fixes. */
export class Problems implements Disposable {
  private readonly collection = languages.createDiagnosticCollection('leftoff');
  private readonly sources = new WeakMap<Diagnostic, { project: ProjectModel; finding: KeyedFinding }>();
  private readonly listeners: Disposable;

  constructor(private readonly projects: Projects) {
    const followDocument = (document: TextDocument): unknown => isServed(document) && this.publish();
    this.listeners = Disposable.from(
      projects.onDidChange(({ part }) => ['findings', 'state', 'projects'].includes(part) && this.publish()),
      workspace.onDidOpenTextDocument(followDocument),
      workspace.onDidCloseTextDocument(followDocument),
      languages.registerCodeActionsProvider(
        { scheme: 'file' },
        { provideCodeActions: (_document, _range, { diagnostics }) => diagnostics.flatMap((one) => this.fixes(one)) },
        { providedCodeActionKinds: [CodeActionKind.QuickFix] },
      ),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.collection.dispose();
  }

  private publish(): void {
    const served = workspace.textDocuments.filter((document) => isServed(document) && !document.isClosed);
    const entries = this.projects.all.flatMap((project) => {
      const servedPaths = served.map(({ uri }) => project.pathOf(uri));
      return project.findings.flatMap((finding): [Uri, Diagnostic[]][] => {
        // The language server reports these from the buffer, which may be newer than the file.
        if (SERVED_CODES.includes(finding.code) && servedPaths.includes(finding.path)) return [];
        const uri = resourceOf(project, finding);
        return uri ? [[uri, [this.diagnostic(project, finding, uri)]]] : [];
      });
    });
    this.collection.clear();
    this.collection.set(entries);
  }

  private diagnostic(project: ProjectModel, finding: KeyedFinding, uri: Uri): Diagnostic {
    const { message, severity, code, path, line } = finding;
    const range = line ? new Range(line - 1, 0, line - 1, END_OF_LINE) : new Range(0, 0, 0, 0);
    const diagnostic = Object.assign(new Diagnostic(range, message, SEVERITIES[severity]), { code, source: 'Leftoff' });
    if (path && path !== project.pathOf(uri)) {
      const file = new Location(project.uriOf(path), range);
      diagnostic.relatedInformation = [new DiagnosticRelatedInformation(file, t`the file`)];
    }
    this.sources.set(diagnostic, { project, finding });
    return diagnostic;
  }

  private fixes(diagnostic: Diagnostic): CodeAction[] {
    const source = this.sources.get(diagnostic);
    if (!source || !workspace.isTrusted) return [];
    return [...remediesFor(source.finding), ...dismissalOf(source.finding)].map(({ title, operation, input }) => {
      const action = new CodeAction(title, CodeActionKind.QuickFix);
      action.diagnostics = [diagnostic];
      action.command = { title, command: `leftoff.${operation}`, arguments: [{ root: source.project.root, input }] };
      return action;
    });
  }
}

/**
 * Information about a whole file, such as "not committed", must not underline someone's code. It is listed under the
 * task file, and without a task only in the Risks view.
 */
function resourceOf(project: ProjectModel, { path, line, severity }: Finding): Uri | undefined {
  if (path && (line || severity !== 'info')) return project.uriOf(path);
  if (project.task) return project.uriOf(project.task.path);
  return severity === 'info' ? undefined : project.uri;
}

function isServed(document: TextDocument): boolean {
  return isTaskDocument(document) || mayBeMemory(document);
}
