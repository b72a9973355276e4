/** Which pull request each branch has, as a hook or a session showed. The brief reads only this small file. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../base/errors';
import { CACHES } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { readDisposableJson, writeDisposableJson } from '../base/store/user-file';
import { compareText } from '../base/text';
import { DAY } from '../base/time';
import { fieldsOf, listOf } from '../clients/events/payload';
import type { PullRequest } from './model';

type Link = Pick<PullRequest, 'url' | 'branch' | 'base' | 'at'>;

/** By then a branch of that name is likely to be other work. */
const MAX_AGE = 90 * DAY;
const MAX_LINKS = 100;

function pathOf(project: Project): string {
  return join(CACHES.sessions.folder(project), 'pull-requests');
}

function readLinks(project: Project): Link[] {
  return listOf(readDisposableJson(pathOf(project))).filter((link) => typeof fieldsOf(link).url === 'string') as Link[];
}

export function pullRequestOf(project: Project, branch: string, now: Date): Link | undefined {
  return readLinks(project).findLast(
    (link) => link.branch === branch && !(now.getTime() - Date.parse(link.at ?? '') > MAX_AGE),
  );
}

/** An agent may have opened it in another repository. A fork has the same name. */
function fitsRemotes({ git }: Project, url: string): boolean {
  const settings = (git && unlessMissing(() => readFileSync(join(git.commonFolder, 'config'), 'utf8'))) ?? '';
  const names = [...settings.matchAll(/^\s*url = (?:\w+:\/\/|[\w.-]+@).*\/([\w.-]+?)(?:\.git)?\/?\s*$/gm)];
  return names.length === 0 || names.some(([, name]) => url.toLowerCase().includes(`/${name?.toLowerCase()}/`));
}

export function notePullRequests(project: Project, found: readonly Link[]): void {
  if (found.length === 0) return;
  const known = readLinks(project);
  const added = found
    .filter(({ url, branch }) => branch && !known.some((link) => link.url === url) && fitsRemotes(project, url))
    .map(({ url, branch, base, at }) => ({ url, branch, base, at }));
  const links = [...known, ...added].sort((one, other) => compareText(one.at ?? '', other.at ?? ''));
  if (added.length > 0) writeDisposableJson(pathOf(project), links.slice(-MAX_LINKS));
}
