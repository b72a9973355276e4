import { type CodeAction, CodeActionKind, type Range } from 'vscode-languageserver/node';
import { command } from './command';
import { diagnosticsOf, findingsIn } from './diagnostics';
import { changeableTask, type OpenFile } from './open-file';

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
