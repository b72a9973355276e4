import {
  CodeAction,
  CodeActionKind,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  languages,
  Range,
  type TextDocument,
  type Uri,
  workspace,
} from 'vscode';
import type { KeyedFinding } from '../../core/checks/findings';
import { REFERENCE_CODES } from '../../core/checks/memory/codes';
import { TEXT_CODES } from '../../core/checks/rules/task-text';
import { isTaskDocument, mayBeMemory } from '../language-features';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import { dismissalOf, remediesFor } from './remedies';

const END_OF_LINE = 10_000;
const SERVED_CODES = [...TEXT_CODES, ...Object.values(REFERENCE_CODES)];

/** Shows errors and warnings in Problems, with their fixes. Information is no problem. */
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
        const path = finding.path ?? project.task?.path;
        const uri = path ? project.uriOf(path) : project.uri;
        return finding.severity === 'info' ? [] : [[uri, [this.diagnostic(project, finding)]]];
      });
    });
    this.collection.clear();
    this.collection.set(entries);
  }

  private diagnostic(project: ProjectModel, finding: KeyedFinding): Diagnostic {
    const { message, severity, code, line } = finding;
    const range = line ? new Range(line - 1, 0, line - 1, END_OF_LINE) : new Range(0, 0, 0, 0);
    const level = severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
    const diagnostic = Object.assign(new Diagnostic(range, message, level), { code, source: 'Leftoff' });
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

function isServed(document: TextDocument): boolean {
  return isTaskDocument(document) || mayBeMemory(document);
}
