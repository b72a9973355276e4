import { t } from '@vscode/l10n';
import { lookUpCommits } from '../../base/git/history';
import { isShallow } from '../../base/git/layout';
import { tryGit } from '../../base/git/run';
import type { Project } from '../../base/project/project';
import type { Task } from '../../task/tasks';
import type { Finding } from '../finding';
import { checkedItems, staleFinding } from './stale-finding';

const HEX_WORD = /(\bcommit[: ] ?`?|提交 ?`?)?(?<![\w#/.-])([0-9a-f]{7,64})(?![\w/-]|\.\w)/gi;
const MAX_CITED = 200;

export async function staleCommits(project: Project, task: Task): Promise<Finding[]> {
  const cited = checkedItems(task)
    .filter(({ text, why }) => /[0-9a-f]{7}/i.test(`${text} ${why}`))
    .flatMap((item) =>
      [...`${item.text} ${item.why ?? ''}`.matchAll(HEX_WORD)].map(([, label, id = '']) => ({
        item,
        id,
        isNamed: Boolean(label),
      })),
    )
    .slice(0, MAX_CITED);
  if (!project.git || cited.length === 0) return [];
  const answers = await lookUpCommits(
    project,
    cited.map(({ id }) => id),
  );
  if (!answers) return [];
  const existing = answers.flatMap(({ commit }) => commit ?? []);
  const query = ['rev-list', ...existing, '--not', '--branches', '--remotes', '--tags', 'HEAD', '--'];
  const stranded = (existing.length > 0 && (await tryGit(project.root, query))) || '';
  return cited.flatMap(({ item, id, isNamed }, index) => {
    const { commit, isUnknown } = answers[index] ?? {};
    if (commit)
      return stranded.includes(commit)
        ? staleFinding(task, item, `commit ${id}`, () => t`is gone from every branch`)
        : [];
    // Any other hex word may be a colour, a hash or a number.
    return isNamed && isUnknown && !isShallow(project.git)
      ? staleFinding(task, item, `commit ${id}`, () => t`is not in this repository`)
      : [];
  });
}
