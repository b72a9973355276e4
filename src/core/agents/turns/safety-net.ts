/** Keeps the uncommitted work round each tool call that may change files, and tells an agent what it destroyed. */

import { contentHash } from '../../base/hash';
import { inEnglish } from '../../base/locale';
import { filesWritten } from '../../clients/commands';
import type { HookEvent } from '../../clients/events/event';
import type { Context } from '../../operation';
import { keepAtToolCall } from '../../snapshots/tool-calls';
import { OWN_WORK_REVERTED, WORK_DESTROYED } from './messages';
import { projectFiles } from './tool';
import type { Notice } from './turn';

export async function keepWork(
  context: Context,
  { kind, tool, session, subagent }: HookEvent<'before-tool' | 'after-tool'>,
): Promise<Notice | undefined> {
  const { project } = context;
  const files = tool.files.length > 0 ? projectFiles(context, tool.files) : undefined;
  const by = kind === 'after-tool' ? { session: contentHash(session), files } : undefined;
  const losses = await keepAtToolCall(project, by);
  if (!by || losses.length === 0) return undefined;
  // Whoever removes its own scratch file by name knows that it is gone.
  const named = projectFiles(context, filesWritten(tool));
  const news = losses.filter(({ isOwn, files: lost }) =>
    isOwn ? lost.some(({ path }) => !named.includes(path)) : lost.some(({ path }) => !files || files.includes(path)),
  );
  if (news.length === 0) return undefined;
  const [{ lossFinding }, { fixCommand }] = await Promise.all([
    import('../../checks/rules/lost-work'),
    import('../../checks/fix-command'),
  ]);
  const lines = inEnglish(() =>
    news.map((loss) => {
      const { message, fix } = lossFinding(project, { ...loss, isKept: true });
      return fix ? `${message} ${fix.title}: ${fixCommand(fix)} --yes` : message;
    }),
  );
  const text = news.every(({ isOwn }) => isOwn) ? OWN_WORK_REVERTED : WORK_DESTROYED;
  return { text, data: lines.join('\n'), subagent };
}
