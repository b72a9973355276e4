import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../base/errors';
import { count } from '../base/text';
import { type Resumed, resume } from '../brief/resume';
import { findOperation } from '../checks/rules/git-operation';
import { type Context, lookAgain, type Outcome } from '../operation';
import { type Clone, saveClone, withClone } from './clone';
import { keepKey, requireKey } from './key';
import { confirmOwnCommands, openRemote } from './remote';
import { previewDelivery, type Role, takeDelivery } from './take';
import { type Delivery, findWaiting } from './waiting';

export interface Pulled extends Partial<Resumed> {
  /** The machines that something came from. */
  from: string[];
  /** Those that were written or deleted, beside what the commits changed. */
  files: string[];
  /** The files that could not be merged cleanly. */
  conflicts: string[];
  /** The snapshot of the work tree as it was. */
  undo: string | null;
  /** The text without the brief. */
  report: string;
}

export function pull(
  wish: { remote?: string; from?: string; yes: boolean },
  context: Context,
): Promise<Outcome<Pulled>> {
  const { project } = context;
  return withClone(context, async (clone) => {
    const key = requireKey();
    const remote = await openRemote(context, clone, wish.remote);
    await confirmOwnCommands(project, clone, wish.yes);
    const isWanted = (sender: string, commit: string): boolean => {
      const taken = clone.history.taken[sender];
      return Boolean(wish.from) || taken?.commit !== commit || taken.work === 'waiting';
    };
    const { deliveries, refusals, strangers } = await findWaiting(context, clone, remote, key, isWanted);
    clone.setUp.remote = remote.chosen;
    const roles = chooseRoles(clone, deliveries, wish.from);
    const pulled: Pulled = { from: [], files: [], conflicts: [], undo: null, report: '' };
    if (roles.size === 0) {
      const causes = [...refusals, ...strangers.slice(0, 5)];
      if (causes.length > 0) throw new LeftoffError('refused', [...causes, t`Nothing was changed.`].join('\n'));
      if (wish.remote) await saveClone(project, clone);
      const report = t`Nothing new from your other machines on ${remote.shown}.`;
      return { data: { ...pulled, report }, text: report };
    }
    const underWay = await findOperation(project);
    if (underWay) throw new LeftoffError('refused', t`A ${underWay.name} is under way. Finish it, and pull again.`);
    if (!wish.yes) {
      const lines: string[] = [];
      for (const [delivery, role] of roles) lines.push(...(await previewDelivery(context, clone, delivery, role)));
      throw new ConfirmationNeeded([...lines, ...refusals, t`The present is kept in a snapshot first.`].join('\n'));
    }

    keepKey();
    const lines = [...refusals];
    let needsAttention = refusals.length > 0;
    for (const [delivery, role] of roles) {
      const taken = await takeDelivery(lookAgain(context), clone, delivery, role);
      lines.push(...taken.lines);
      needsAttention ||= taken.needsAttention;
      pulled.from.push(delivery.parcel.machine);
      pulled.files.push(...taken.files);
      pulled.conflicts.push(...taken.conflicts);
      pulled.undo ??= taken.undo ?? null;
    }
    if (pulled.undo && pulled.files.length > 0)
      lines.push(
        t`Snapshot ${pulled.undo} has the uncommitted work as it was before ${count(pulled.files.length, 'file')} changed.`,
      );
    const report = lines.join('\n');
    // The leave point stays, so that an agent which starts now is told the same.
    const { data, text } = await resume({ peek: true }, lookAgain(context));
    return { data: { ...data, ...pulled, report }, text: `${report}\n\n${text}`, failed: needsAttention };
  });
}

/** Every parcel's tasks come. The newest one names the branch, and the files of all that are on it come too. */
function chooseRoles({ history }: Clone, all: Delivery[], from: string | undefined): Map<Delivery, Role> {
  const isFresh = ({ sender, parcel }: Delivery): boolean => {
    const taken = history.taken[sender];
    return taken?.sequence !== parcel.sequence || taken.work === 'waiting';
  };
  const isIncluded = ({ sender, parcel }: Delivery): boolean =>
    all.some((other) => (other.parcel.includes[sender] ?? 0) >= parcel.sequence);
  const named = from
    ? all.findLast(({ sender, parcel }) => parcel.machine === from || sender.startsWith(from))
    : undefined;
  // With no parcel at all, the caller tells why.
  if (from && !named && all.length > 0) {
    const known = all.map(({ sender, parcel }) => `${parcel.machine} (${sender.slice(0, 8)})`).join(', ');
    throw new LeftoffError('bad-input', t`No work from ${from} can be taken. These machines have pushed: ${known}`);
  }
  const fresh = all.filter(isFresh);
  const leader = named ?? fresh.findLast((each) => !isIncluded(each));
  const roleOf = (delivery: Delivery): Role =>
    isIncluded(delivery)
      ? 'included'
      : delivery.parcel.commits.branch === leader?.parcel.commits.branch
        ? 'work'
        : 'tasks';
  const roles = new Map(fresh.filter((each) => each !== leader).map((each) => [each, roleOf(each)]));
  return leader ? roles.set(leader, 'work') : roles;
}
