import { readHead } from '../../base/git/status';
import { openedPullRequest } from '../../clients/records/pull-requests';
import { notePullRequests } from '../../transcripts/branch-links';
import type { Hook } from './turn';

/** So the next brief can name it. */
export async function notePullRequest({ context: { project, now }, event }: Hook<'after-tool'>): Promise<void> {
  const opened = openedPullRequest(event.tool.command ?? '', event.result.output);
  if (!opened?.url) return;
  const branch = opened.branch ?? (await readHead(project)).branch;
  notePullRequests(project, [{ ...opened, url: opened.url, branch, at: now.toISOString() }]);
}
