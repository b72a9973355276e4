/** Fetches and opens what the user's other clones have pushed, and this one has not taken. */
import { t } from '@vscode/l10n';
import { LeftoffError, problemOf } from '../base/errors';
import type { Context } from '../operation';
import type { Clone } from './clone';
import { isOfProject } from './commits';
import { reasonToStay } from './files/uncommitted';
import { openParcel, type Parcel } from './parcel';
import type { Remote } from './remote';
import { cloneOf, refOf } from './seal';

export interface Delivery {
  /** The id of the clone that pushed it. */
  sender: string;
  commit: string;
  parcel: Parcel;
}

export interface Waiting {
  /** The oldest first. */
  deliveries: Delivery[];
  /** A sentence for each parcel that is the user's and cannot be taken. */
  refusals: string[];
  /** The same for a colleague's or another project's, which may well share the remote. Empty if any is the user's own. */
  strangers: string[];
}

/** `isWanted` says whether to fetch a parcel at all. */
export async function findWaiting(
  context: Context,
  clone: Clone,
  remote: Remote,
  key: Buffer,
  isWanted: (sender: string, commit: string) => boolean,
): Promise<Waiting> {
  const waiting: Waiting = { deliveries: [], refusals: [], strangers: [] };
  const listed = [...(await remote.list())].filter(([ref]) => cloneOf(ref) !== clone.history.id);
  for (const [ref, commit] of listed) {
    const sender = cloneOf(ref);
    const refusal = (cause: string): string => t`${ref} is refused: ${cause}.`;
    if (refOf(key, sender) !== ref)
      waiting.strangers.push(
        refusal(t`it was made with another key. If it is yours, run "leftoff key" there, and "leftoff key --set" here`),
      );
    else if (isWanted(sender, commit)) {
      const sealed = await remote.receive(commit);
      try {
        const parcel = examine(context, clone, ref, sealed && openParcel(key, ref, sealed));
        if (await isOfProject(context, parcel, !remote.isInBackground))
          waiting.deliveries.push({ sender, commit, parcel });
        else waiting.strangers.push(refusal(t`it comes from another project`));
      } catch (error) {
        waiting.refusals.push(refusal(problemOf(error)));
      }
    }
  }
  // The machines' times only choose whose branch to be on. No merge depends on them.
  waiting.deliveries.sort((a, b) => Date.parse(a.parcel.at) - Date.parse(b.parcel.at));
  return { ...waiting, strangers: waiting.strangers.length < listed.length ? [] : waiting.strangers };
}

function examine({ project }: Context, { history }: Clone, ref: string, parcel: Parcel | undefined): Parcel {
  const refuse = (cause: string): LeftoffError => new LeftoffError('refused', cause);
  if (!parcel) throw refuse(t`it was altered, and is larger than any parcel`);
  if (parcel.sequence < (history.taken[cloneOf(ref)]?.sequence ?? 0))
    throw refuse(t`it is older than what this clone has taken from ${parcel.machine}`);
  for (const { path, mode, data = '' } of parcel.files) {
    const reason = reasonToStay(project, path, mode === 'link' ? Buffer.from(data, 'base64') : undefined);
    if (reason) throw refuse(t`it holds ${path} (${reason})`);
  }
  return parcel;
}
