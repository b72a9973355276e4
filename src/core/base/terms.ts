import { t } from '@vscode/l10n';

/** Values that data holds in English, and that a person also reads. */
export const TERMS = (
  [
    ['note', 'constraint', 'decision', 'step', 'risk', 'blocker', 'insight', 'question', 'attempt'],
    ['claim', 'command', 'reference', 'environment'],
    ['active', 'paused', 'finished', 'error', 'warning', 'info'],
    ['changed', 'staged', 'partly staged', 'untracked', 'deleted', 'conflicted'],
    ['read', 'write', 'create', 'change', 'overwrite', 'merge', 'delete', 'erase', 'restore', 'write a snapshot to'],
    ['imports', 'stashes', 'builds', 'the branch', 'the last commit', 'the folder', 'the request', 'the history'],
    ['manual', 'pause', 'save', 'handoff', 'auto'],
    ['such files hold secrets', 'it has an unresolved conflict', 'it is a link', 'it is a repository of its own'],
    ['binary, or not UTF-8', 'it holds a secret', 'it holds a home path or a session id'],
    ['installed packages', 'new, and nothing ties it to the task'],
    ['unverified', 'verified', 'failed', 'stale', 'done', 'in progress', 'blocked', 'no status'],
    ['running', 'waiting on you', 'limited', 'stopped by a usage limit', 'interrupted', 'ended'],
    ['task', 'retro', 'journal', 'memory', 'session', 'fact', 'knowhow', 'pitfall', 'state', 'pointer'],
    ['archived', 'superseded', 'resolved', 'closed'],
  ] as const
).flat();

export type Term = (typeof TERMS)[number];

/** Any other text, such as a path, stays as it is. */
export function term(word: string): string {
  return TERMS.includes(word as Term) ? t(word) : word;
}
