import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commands, type Disposable } from 'vscode';
import { storeFolder } from '../core/base/project/folders';
import { ORIGINAL_JOURNAL } from '../core/base/project/project';
import { existingStore } from '../core/memory/folder';
import type { ProjectModel } from './projects/project-model';
import type { Projects } from './projects/projects';
import { hasRiskRows } from './views/risk-rows';

/** What the manifest's `when` clauses ask about. */
export function contextKeys(projects: Projects) {
  return {
    loaded: projects.all.every(({ state, problem }) => state || problem),
    checked: projects.all.every(({ checks }) => checks),
    hasTask: projects.all.some(({ task }) => task),
    hasJournal: projects.all.some(hasJournal),
    hasMemory: projects.all.some(({ state }) => state && existingStore(state.project)),
    hasDecisions: projects.all.some(({ task }) => task?.items.some(({ kind }) => kind === 'decision')),
    hasRisks: projects.all.some(hasRiskRows),
    working: projects.all.some(({ task }) => task?.status === 'active'),
  };
}

export function publishContextKeys(projects: Projects): Disposable {
  const published = new Map<string, boolean>();
  const publish = (): void => {
    for (const [key, value] of Object.entries(contextKeys(projects))) {
      if (published.get(key) !== value) void commands.executeCommand('setContext', `leftoff.${key}`, value);
      published.set(key, value);
    }
  };
  publish();
  return projects.onDidChange(publish);
}

/** Until the journal is read its folder decides, so that the window makes its view along with the others. */
function hasJournal({ journal, root, problem }: ProjectModel): boolean {
  if (journal.isRead) return Boolean(journal.state || journal.problem);
  return (
    !problem && [join(root, ORIGINAL_JOURNAL), join(storeFolder(root), 'journal')].some((folder) => existsSync(folder))
  );
}
