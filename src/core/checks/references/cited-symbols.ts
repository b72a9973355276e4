/** Names that a fact mentions without a file. One counts as gone if a change removed it and no file has it now. */
import { t } from '@vscode/l10n';
import { isCommitId } from '../../base/git/history';
import { tryGit } from '../../base/git/run';
import { readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { holdsSymbol, symbolsIn } from '../../task/anchors';
import { readWorkspaceState } from '../../task/leave-point';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import type { Finding } from '../finding';
import { checkedItems, isLastingFact, staleFinding } from './stale-finding';

const MAX_SYMBOLS = 200;
const MAX_BASELINES = 8;
// A name that only prose still mentions is gone from the code.
const CODE_ONLY = ':(exclude)*.md';

export async function staleSymbols(project: Project, task: Task): Promise<Finding[]> {
  const status = await readStatus(project);
  const cited = checkedItems(task)
    .filter(isLastingFact)
    .slice(-MAX_SYMBOLS)
    .flatMap((item) => {
      const symbols = symbolsIn(item);
      const stamp = symbols.length > 0 ? readStamp(task.document.meta, item.id) : undefined;
      const commit = stamp?.commit ?? task.left?.commit;
      if (!isCommitId(commit) || (commit === status.commit && status.files.length === 0)) return [];
      const anchored = stamp?.anchors?.flatMap((anchor) => anchor.symbols ?? []);
      return symbols.filter((symbol) => !anchored?.includes(symbol)).map((symbol) => ({ item, symbol, commit }));
    });
  if (cited.length === 0) return [];
  const questions = cited.map(({ symbol, commit }) => ({ symbol, commit }));
  const cached = new CachedAnswer<string[]>(project, 'symbols', [questions, await readWorkspaceState(project)]);
  const gone = cached.read() ?? cached.keep(await findGone(project.root, questions));
  return cited
    .filter(({ symbol }) => gone.includes(symbol))
    .map(({ item, symbol }) => staleFinding(task, item, symbol, () => t`is gone from the code`));
}

async function findGone(root: string, cited: { symbol: string; commit: string }[]): Promise<string[]> {
  const baselines = [...new Set(cited.map(({ commit }) => commit))].slice(-MAX_BASELINES);
  const removedSince = async (baseline: string): Promise<string[]> => {
    const symbols = cited.filter(({ commit }) => commit === baseline).map(({ symbol }) => symbol);
    const diff = await gitOnCode(root, ['diff-index', '-p', '-U0', `-G${symbols.join('|')}`, baseline]);
    const [removed = '', added = ''] = [/^-(?!-- ).*/gm, /^\+(?!\+\+ ).*/gm].map((lines) =>
      diff?.match(lines)?.join('\n'),
    );
    return symbols.filter((symbol) => holdsSymbol(removed, symbol) && !holdsSymbol(added, symbol));
  };
  const suspects = (await Promise.all(baselines.map(removedSince))).flat();
  if (suspects.length === 0) return [];
  const patterns = suspects.flatMap((symbol) => ['-e', symbol]);
  const found = await gitOnCode(root, ['grep', '--untracked', '-I', '-h', '-o', '-w', '-F', ...patterns]);
  return found === undefined ? [] : suspects.filter((symbol) => !holdsSymbol(found, symbol));
}

function gitOnCode(root: string, command: string[]): Promise<string | undefined> {
  return tryGit(root, ['--no-literal-pathspecs', ...command, '--', CODE_ONLY], { accept: [1] });
}
