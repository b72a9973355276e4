import { argumentsOf, commandsIn, optionValues } from '../../text/shell';
import type { PullRequest } from '../../transcripts/model';

const LINK = /\bhttps?:\/\/[\w.:-]{1,200}(?:\/[\w.-]{1,100}){2,8}?\/(?:pull|merge_requests)\/\d+/g;

export function isPullRequestLink(text: string): boolean {
  return text.match(LINK)?.[0] === text;
}

export function pullRequestLinksIn(text: string): string[] {
  return text.match(LINK) ?? [];
}

/** The pull request that a command opened, or found to be open already. One that was only looked at is not the work's. */
export function openedPullRequest(command: string, output: string): Partial<PullRequest> | undefined {
  const commands = commandsIn(command);
  const [onGitHub] = argumentsOf(commands, 'gh', 'pr', 'create');
  const words = onGitHub ?? argumentsOf(commands, 'glab', 'mr', 'create')[0];
  if (!words || words.some((word) => /^(--help|--dry-run|--web|-w)$/.test(word))) return undefined;
  const url = pullRequestLinksIn(output).at(-1);
  const value = (long: string, short: string): string | undefined => optionValues(words, long, short)[0];
  const [branch, base] = onGitHub
    ? [value('head', 'H'), value('base', 'B')]
    : [value('source-branch', 's'), value('target-branch', 'b')];
  const named = branch?.includes('$') ? undefined : branch?.replace(/^.*:/, '');
  return { url, branch: named, base: /[$`]/.test(base ?? '') ? undefined : base, title: value('title', 't') };
}

export function addPullRequest(known: PullRequest[], found: PullRequest): void {
  const same = known.find(({ url }) => url === found.url);
  if (same) Object.assign(same, { base: found.base ?? same.base, title: found.title ?? same.title });
  else known.push(found);
}
