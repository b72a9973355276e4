import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { tryGit } from '../../base/git/run';
import { type GitStatus, readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { count, listSome } from '../../base/text';
import type { Finding, Situation } from '../finding';

const OPERATIONS = [
  { marker: 'rebase-merge', name: 'rebase', command: 'git rebase --continue' },
  { marker: 'rebase-apply/applying', name: 'patch series', command: 'git am --continue' },
  { marker: 'rebase-apply/rebasing', name: 'rebase', command: 'git rebase --continue' },
  { marker: 'MERGE_HEAD', name: 'merge', command: 'git merge --continue' },
  { marker: 'CHERRY_PICK_HEAD', name: 'cherry-pick', command: 'git cherry-pick --continue' },
  { marker: 'REVERT_HEAD', name: 'revert', command: 'git revert --continue' },
  { marker: 'BISECT_LOG', name: 'bisect', command: 'git bisect reset' },
];

export async function gitOperation({ project }: Situation): Promise<Finding[]> {
  const status = await readStatus(project);
  const operation = await findOperation(project);
  const conflicted = status.files.filter(({ state }) => state === 'conflicted').map(({ path }) => path);
  const conflicts = conflicted.length > 0 && t`Conflicts are open in ${listSome(conflicted, 5)}.`;
  const message = [operation && t`A ${operation.name} is under way.`, conflicts].filter(Boolean).join(' ');
  const underWay: Finding = {
    code: 'git-operation',
    severity: 'warning',
    message,
    path: conflicted[0],
    evidence: conflicted,
    basis: [operation?.name, conflicted].join(),
    command: operation?.command ?? 'git status',
  };
  return [...(message ? [underWay] : []), ...upstreamFindings(status)];
}

export async function findOperation({ root, git }: Project): Promise<(typeof OPERATIONS)[number] | undefined> {
  const has = (name: string): boolean => Boolean(git && existsSync(join(git.folder, name)));
  const marked = OPERATIONS.find(({ marker }) => has(marker));
  if (marked || !has('reftable') || !has('MERGE_MSG')) return marked;
  // The marks of a cherry-pick and a revert are refs, which a reftable does not keep as files.
  for (const operation of OPERATIONS.filter(({ marker }) => marker.endsWith('_HEAD'))) {
    if (await tryGit(root, ['rev-parse', '--verify', '--quiet', operation.marker])) return operation;
  }
  return undefined;
}

function upstreamFindings({ branch = 'HEAD', commit, upstream }: GitStatus): Finding[] {
  if (!upstream || !commit) return [];
  const { name, ahead, behind } = upstream;
  const finding = {
    code: 'git-operation',
    severity: 'info',
    evidence: [name] as string[],
    basis: [name, ahead, behind].join(),
  } as const;
  if (ahead === undefined) return [{ ...finding, message: t`The upstream of ${branch}, ${name}, is gone.` }];
  if (!ahead && !behind) return [];
  const distance =
    ahead && behind
      ? t`${branch} is ${count(ahead, 'commit')} ahead of and ${count(behind, 'commit')} behind ${name}, as of the last fetch.`
      : ahead
        ? t`${branch} is ${count(ahead, 'commit')} ahead of ${name}, as of the last fetch.`
        : t`${branch} is ${count(behind ?? 0, 'commit')} behind ${name}, as of the last fetch.`;

  return [
    {
      ...finding,
      message: distance,
      command: !behind ? 'git push' : ahead ? undefined : 'git pull --ff-only',
      isRoutine: !behind,
    },
  ];
}
