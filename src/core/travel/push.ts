import { t } from '@vscode/l10n';
import { ConfirmationNeeded } from '../base/errors';
import type { Context, Outcome } from '../operation';
import { describeSkipped } from '../snapshots/describe';
import type { Skipped } from '../snapshots/manifest';
import { save } from '../task/commands/lifecycle';
import { readOpenTasks } from '../task/tasks';
import { type Clone, saveClone, withClone } from './clone';
import { findKey, keepKey } from './key';
import { pack, survey } from './pack';
import { closeParcel, MOST_SEALED_BYTES } from './parcel';
import { confirmOwnCommands, openRemote, type Remote } from './remote';
import { cloneOf, REFS, refOf } from './seal';
import { tooLarge, totalOf } from './size';
import { nextCounter } from './versions';

export interface Pushed {
  /** False if the remote had all of it already. */
  sent: boolean;
  remote: string;
  ref?: string;
  /** What stays on this machine. */
  behind: Skipped[];
  isFirst?: boolean;
}

interface Wish {
  remote?: string;
  delete?: boolean;
  yes?: boolean;
  /** A pause has just saved. */
  isSaved?: boolean;
}

export function push(wish: Wish, context: Context): Promise<Outcome<Pushed>> {
  return withClone(context, async (clone) => {
    const remote = await openRemote(context, clone, wish.remote);
    await confirmOwnCommands(context.project, clone, Boolean(wish.yes));
    return wish.delete ? remove(context, clone, remote, Boolean(wish.yes)) : send(context, clone, remote, wish);
  });
}

async function send(context: Context, clone: Clone, remote: Remote, { yes, isSaved }: Wish): Promise<Outcome<Pushed>> {
  const { project } = context;
  const { history, setUp } = clone;
  const work = await survey(project);
  const behind = [...work.behind, ...work.ignored];
  const staying = describeSkipped(behind, t`These stay behind:`);
  const isFirst = setUp.agreed !== remote.id;
  const notice = isFirst ? firstNotice(remote) : [];
  if (isFirst && !yes) {
    const newKey = findKey()
      ? []
      : [t`This machine has no key, so one is made. If another of your machines has one, enter that here first.`];
    throw new ConfirmationNeeded(
      [t`This sends ${work.contents} to ${remote.shown}.`, ...notice, ...newKey, ...staying].join('\n'),
    );
  }

  const listing = remote.list();
  // If it fails, it does so below.
  listing.catch(() => {});
  const key = keepKey();
  const ref = refOf(key, history.id);
  const saved =
    !isSaved && (await readOpenTasks(project)).active ? await save({ trigger: 'push' }, context) : undefined;
  // The clone's id must last before any version is counted under it.
  history.sequence = nextCounter(history.sequence);
  await saveClone(project, clone);
  const { digest, parcel } = await pack(context, clone, work);
  const present = (await listing).get(ref);
  const sent = !present || present !== history.sent?.commit || digest !== history.sent.digest;
  if (sent) {
    const sealed = closeParcel(key, ref, await parcel());
    const rest = { name: t`tasks and sessions`, bytes: sealed.length - totalOf(work.weights) };
    if (sealed.length > MOST_SEALED_BYTES) throw tooLarge([...work.weights, rest]);
    history.sent = { digest, commit: await remote.send(ref, present, sealed) };
  }
  Object.assign(setUp, { agreed: remote.id, remote: remote.chosen });
  await saveClone(project, clone);
  const lines = [
    sent ? t`Sent ${work.contents} to ${remote.shown}.` : t`Nothing new to send to ${remote.shown}.`,
    ...notice,
    saved?.data.loss,
    ...staying,
    isFirst &&
      context.surface === 'cli' &&
      Object.keys(history.taken).length === 0 &&
      t`On the other machine: leftoff key --set with what leftoff key prints here, then leftoff pull`,
  ];
  return { data: { sent, remote: remote.shown, ref, behind, isFirst }, text: lines.filter(Boolean).join('\n') };
}

function firstNotice({ shown }: Remote): string[] {
  return [
    t`It goes with the journal's last turns, the sessions that the brief quotes and your open files to one hidden ref under ${REFS}, encrypted with your key. Whoever can read ${shown} sees only that the ref exists, its size, and when it changes.`,
    t`A host keeps deleted objects, so what is sent may stay there after you remove it.`,
  ];
}

/** Also those that it pushed with an earlier key. */
async function remove({ project }: Context, clone: Clone, remote: Remote, yes: boolean): Promise<Outcome<Pushed>> {
  const own = [...(await remote.list())].filter(([ref]) => cloneOf(ref) === clone.history.id);
  const data = { sent: false, remote: remote.shown, ref: own[0]?.[0], behind: [] };
  if (own.length === 0) return { data, text: t`This clone has no ref on ${remote.shown}.` };
  if (!yes)
    throw new ConfirmationNeeded(
      t`This removes ${data.ref ?? ''} from ${remote.shown}. Your other machines can then not pull it.`,
    );
  for (const [ref, commit] of own) await remote.remove(ref, commit);
  // The next pause would only put it back.
  Object.assign(clone.setUp, { agreed: undefined, onPause: undefined });
  await saveClone(project, clone);
  return { data, text: t`Removed this clone's ref from ${remote.shown}. The host may keep its encrypted objects.` };
}
