/** What is kept of a command that checked something, and what has changed since it ran. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { changesSince, commitsSince } from '../base/git/changes';
import { shortId } from '../base/git/history';
import { readHead, readStatus } from '../base/git/status';
import { contentHash } from '../base/hash';
import { fingerprint } from '../base/project/fingerprint';
import { isHandoffPath, LOCAL_FOLDER, oncePerProject, type Project } from '../base/project/project';
import { readDisposableJson } from '../base/store/user-file';
import { count } from '../base/text';
import { asRecord, type RunResult, runResult } from '../task/records';

export function testRunPath(branch = ''): string {
  return `${LOCAL_FOLDER}/tests/${contentHash(branch)}.json`;
}

/** The branch's last test run. It needs no task. */
export const readLastTestRun = oncePerProject(async (project): Promise<RunResult | undefined> => {
  const { branch } = await readHead(project);
  return asRecord(runResult, readDisposableJson(join(project.root, testRunPath(branch))));
});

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

/** `passed at a1b2c3d, 3 files changed since` */
export async function describeResult(project: Project, result: RunResult): Promise<string> {
  const changed = await filesChangedSince(project, result);
  const since = !changed
    ? t`unknown what changed since`
    : changed.length > 0
      ? t`${count(changed.length, 'file')} changed since`
      : t`nothing changed since`;
  if (!result.commit) return result.passed ? t`passed, ${since}` : t`failed, ${since}`;
  const commit = shortId(result.commit);
  return result.passed ? t`passed at ${commit}, ${since}` : t`failed at ${commit}, ${since}`;
}
