import type { Fingerprints } from '../base/project/fingerprint';
import type { Task } from './tasks';

/** Of these uncommitted files, those that changed while `task` was the active one. */
export function changedBy(task: Task, files: Fingerprints): Fingerprints {
  const inherited = new Map(task.record?.inherited);
  return files.filter(([path, print]) => inherited.get(path) !== print);
}

/** The task's foreign files among the present ones, each with the other task that changed it, if one did. */
export function foreignAmong(
  task: Task,
  others: readonly Task[],
  present: Fingerprints,
): Map<string, Task | undefined> {
  const inherited = new Map(task.record?.inherited);
  const adopted = new Set(task.record?.adopted);
  const seen = new Map(task.left?.files);
  const leftByOthers = others.map((other) => ({ other, files: new Map(changedBy(other, other.left?.files ?? [])) }));
  const foreign = new Map<string, Task | undefined>();
  for (const [path, print] of present) {
    // Switching branches carries one task's files into another's.
    const author = leftByOthers.find(({ files }) => files.get(path) === print)?.other;
    if (inherited.has(path) || (author && seen.get(path) !== print && !adopted.has(path))) foreign.set(path, author);
  }
  return foreign;
}
