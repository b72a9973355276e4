import { join } from 'node:path';
import { commands, type Disposable, type Uri } from 'vscode';
import { readDisposableJson, writeDisposableJson } from '../core/base/store/user-file';
import { existingStore } from '../core/memory/folder';
import type { Projects } from './projects/projects';
import { hasRiskRows } from './views/risk-rows';

/** What the manifest's `when` clauses ask about. */
export function contextKeys(projects: Projects) {
  return {
    loaded: projects.all.every(({ state, problem }) => state || problem),
    checked: projects.all.every(({ checks }) => checks),
    hasTask: projects.all.some(({ task }) => task),
    hasJournal: projects.all.some(({ journal }) => journal.state || journal.problem),
    hasMemory: projects.all.some(({ state }) => state && existingStore(state.project)),
    hasDecisions: projects.all.some(({ task }) => task?.items.some(({ kind }) => kind === 'decision')),
    hasRisks: projects.all.some(hasRiskRows),
    working: projects.all.some(({ task }) => task?.status === 'active'),
  };
}

/**
 * The window takes longer to make a view than Leftoff takes to read its rows. So until it is known which views have any,
 * those of the last time are asked for.
 */
export function publishContextKeys(projects: Projects, storage: Uri | undefined): Disposable {
  const file = storage && join(storage.fsPath, 'views.json');
  const last = (file && (readDisposableJson(file) as Record<string, boolean>)) || {};
  const published = new Map<string, boolean>();
  const publish = (): void => {
    const keys = contextKeys(projects);
    const isKnown: Record<string, boolean> = {
      hasMemory: keys.loaded,
      hasDecisions: keys.loaded,
      hasRisks: keys.checked,
      hasJournal: projects.all.every(({ journal, problem }) => journal.isRead || problem),
    };
    for (const [key, present] of Object.entries(keys)) {
      const value = present || (isKnown[key] === false && last[key] === true);
      if (published.get(key) !== value) void commands.executeCommand('setContext', `leftoff.${key}`, value);
      published.set(key, value);
      if (file && isKnown[key] && last[key] !== value) writeDisposableJson(file, Object.assign(last, { [key]: value }));
    }
  };
  publish();
  return projects.onDidChange(publish);
}
