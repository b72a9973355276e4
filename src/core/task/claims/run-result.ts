/** What is kept of a command that checked something, and what has changed since it ran. */

import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { changesSince, commitsSince } from '../../base/git/changes';
import { shortId } from '../../base/git/history';
import { readHead, readStatus } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import { fingerprint } from '../../base/project/fingerprint';
import { worktreeStorePath } from '../../base/project/folders';
import { isHandoffPath, oncePerProject, type Project } from '../../base/project/project';
import { locate } from '../../base/store/locate';
import type { Transaction } from '../../base/store/transaction';
import { readDisposableJson } from '../../base/store/user-file';
import { listSome } from '../../base/text';
import { DAY } from '../../base/time';
import { asRecord, parseEntry, type RunResult, runResult } from '../records';

const NAMED_FILES = 4;

/** A branch's last run, and the earlier ones that still stand. */
const storedRuns = v.object({ ...runResult.entries, earlier: v.optional(v.array(runResult)) });

function newestFirst(stored: v.InferOutput<typeof storedRuns> | undefined): RunResult[] {
  if (!stored) return [];
  const { earlier = [], ...last } = stored;
  return [last, ...earlier];
}

export function testRunPath(project: Project, branch = ''): string {
  return worktreeStorePath(project, `tests/${contentHash(branch)}.json`);
}

/** The branch's test results that still stand, one for each command, newest first. They need no task. */
export const readTestResults = oncePerProject(async (project): Promise<RunResult[]> => {
  const { branch } = await readHead(project);
  return newestFirst(asRecord(storedRuns, readDisposableJson(locate(project, testRunPath(project, branch)))));
});

/** The same as they are under the lock. */
export function storedTestResults(transaction: Transaction, branch: string | undefined): RunResult[] {
  return newestFirst(parseEntry(storedRuns, transaction.read(testRunPath(transaction.project, branch))));
}

/** The work has gone on for a day since, or the result is a week old and its files have changed. */
export async function isLongPast(project: Project, result: RunResult, now: Date): Promise<boolean> {
  const ran = Date.parse(result.at);
  if (now.getTime() - ran < DAY || (await filesChangedSince(project, result))?.length === 0) return false;
  if (now.getTime() - ran > 7 * DAY) return true;
  const later = [...(await readTestResults(project)), ...((await commitsSince(project, result.commit ?? '')) ?? [])];
  return later.some(({ at }) => Date.parse(at) - ran > DAY);
}

/** Committing what was checked changes nothing. Gives nothing if git cannot tell. */
export async function filesChangedSince(project: Project, result: RunResult): Promise<string[] | undefined> {
  const status = await readStatus(project);
  const committed = await committedSince(project, result.commit);
  if (!status.isKnown || !committed) return undefined;
  const then = new Map(result.files);
  const paths = [...committed, ...status.files.map(({ path }) => path)];
  return [...new Set([...paths, ...then.keys()])].filter(
    (path) => !isHandoffPath(path) && (!then.has(path) || then.get(path) !== fingerprint(project, path)),
  );
}

/** A run without a commit came before the first one. */
async function committedSince(project: Project, commit: string | undefined): Promise<string[] | undefined> {
  if (!commit) return (await commitsSince(project, ''))?.flatMap(({ files }) => files);
  return (await changesSince(project, commit))?.flatMap(({ path, renamedTo }) => [path, renamedTo ?? path]);
}

/** `passed at a1b2c3d, nothing changed since`, or `passed before these files changed: a.ts, b.ts` */
export async function describeResult(project: Project, result: RunResult): Promise<string> {
  const { passed, files } = result;
  const changed = await filesChangedSince(project, result);
  const commit = result.commit && shortId(result.commit);
  const hadEdits = files.some(([path]) => !isHandoffPath(path));
  if (changed?.length) {
    const names = listSome(changed, NAMED_FILES);
    if (passed) return t`passed before these files changed: ${names}`;
    return hadEdits
      ? t`failed with uncommitted edits, before these files changed: ${names}`
      : t`failed before these files changed: ${names}`;
  }
  const since = changed ? t`nothing changed since` : t`unknown what changed since`;
  if (!commit) return passed ? t`passed, ${since}` : t`failed, ${since}`;
  if (!hadEdits) return passed ? t`passed at ${commit}, ${since}` : t`failed at ${commit}, ${since}`;
  return passed
    ? t`passed with uncommitted edits on top of ${commit}, ${since}`
    : t`failed with uncommitted edits on top of ${commit}, ${since}`;
}
