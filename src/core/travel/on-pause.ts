/** Once a user has asked for it in a clone, their own pause pushes, and the editor looks for newer work. */
import { t } from '@vscode/l10n';
import { LeftoffError, problemOf } from '../base/errors';
import type { Context, Outcome } from '../operation';
import { pause } from '../task/commands/lifecycle';
import { isAgentCalling, readClone, saveClone, withClone } from './clone';
import type { Pushed } from './push';

type Paused = Awaited<ReturnType<typeof pause>>['data'] & { pushed?: Pushed; warning?: string };

export function startPushingOnPause(_input: object, context: Context): Promise<Outcome> {
  return withClone(context, async (clone) => {
    if (isAgentCalling(context))
      throw new LeftoffError('refused', t`Only you can switch this on. Run it in a terminal of your own.`);
    if (!clone.setUp.agreed) throw new LeftoffError('refused', t`Push once first, which says where the work goes.`);
    clone.setUp.onPause = true;
    await saveClone(context.project, clone);
    return { data: { onPause: true }, text: t`Each pause of yours now pushes, and the editor looks for newer work.` };
  });
}

export function stopPushingOnPause(_input: object, context: Context): Promise<Outcome> {
  return withClone(context, async (clone) => {
    if (clone.setUp.onPause)
      await saveClone(context.project, { ...clone, setUp: { ...clone.setUp, onPause: undefined } });
    return { data: { onPause: false }, text: t`Nothing is pushed or fetched now unless you ask.` };
  });
}

/** The pause stands, whatever becomes of the push. */
export async function pauseAndPush(input: Parameters<typeof pause>[0], context: Context): Promise<Outcome<Paused>> {
  const paused = await pause(input, context);
  if (isAgentCalling(context) || !readClone(context.project).setUp.onPause) return paused;
  try {
    const { data, text } = await (await import('./push')).push({ isSaved: true }, context);
    return { data: { ...paused.data, pushed: data }, text: `${paused.text}\n${text}` };
  } catch (error) {
    const cause = context.signal?.aborted ? t`It was cancelled.` : problemOf(error);
    const warning = t`Paused, but not sent to your other machines. To try again: leftoff push\n${cause}`;
    return { data: { ...paused.data, warning }, text: `${paused.text}\n${warning}` };
  }
}
