/** The parts of the brief that come from handoffs. */
import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import { clip } from '../../base/secrets/mask';
import { count, listSome, shellWord } from '../../base/text';
import { isMerged } from '../../handoff/read/merged';
import type { Context } from '../../operation';
import type { Task } from '../../task/tasks';
import { type BriefPart, part } from '../sections/part';

export async function handoffParts(context: Context, task: Task | undefined): Promise<BriefPart[]> {
  if (!task) return offeredParts(context);
  return task.record?.handoff ? absentParts(context, task, task.record.handoff) : [];
}

async function offeredParts({ project }: Context): Promise<BriefPart[]> {
  const { findHandoffs } = await import('../../handoff/read/find');
  const [found, { branch }] = await Promise.all([findHandoffs(project), readHead(project)]);
  const merged = await Promise.all(found.map((handoff) => isMerged(project, handoff)));
  const handoffs = found.filter((_, index) => !merged[index]);
  if (handoffs.length === 0) return [];
  const offers = part({ id: 'handoffs', title: t`Handoffs`, priority: 'next', essential: 3 }, handoffs, (found) => {
    const about = clip([found.date, found.branch && t`on ${found.branch}`].filter(Boolean).join(', '), 120);
    const command = `leftoff handoff resume ${clip(shellWord(found.source))}`;
    const fix = { operation: 'resumeHandoff', input: { source: found.source } };
    return { text: `${clip(found.title, 120)}${about && ` (${about})`}`, action: { command, fix } };
  });
  const newest = handoffs.find((found) => found.branch === branch || (!found.branch && !found.ref));
  if (!newest) return [offers];
  const { goal, items } = (await import('../../handoff/read/content')).readContent(newest);
  const steps = items.filter(({ kind, done }) => kind === 'step' && !done).map(({ text }) => t`Next: ${text}`);
  const title = t`From the handoff${newest.date ? t` of ${newest.date}` : ''} (not imported, not checked)`;
  return [
    part(
      { id: 'handoff', title, priority: 'next', essential: 6 },
      [...(goal ? [t`Goal: ${goal}`] : []), ...steps],
      clip,
    ),
    offers,
  ];
}

async function absentParts(
  context: Context,
  task: Task,
  { source, absent }: { source: string; absent: string[] },
): Promise<BriefPart[]> {
  const { project } = context;
  const { absentCommits, applyCommand, originOf, stillAbsent, switchCommand } = await import('../../handoff/arrival');
  const origin = originOf(task);
  const [files, commits, switching] = await Promise.all([
    stillAbsent(project, absent, origin),
    absentCommits(context, source, origin),
    switchCommand(project, origin.branch),
  ]);
  const path = source.slice(source.indexOf(':') + 1);
  const patched = new Set(origin.patched);
  const isUnapplied = patched.size > 0 && files.filter((file) => patched.has(file)).length === patched.size;
  const advice = [
    switching && { text: t`The work is on another branch`, action: { command: switching } },
    commits.length > 0 && {
      text: t`${count(commits.length, 'commit')} did not arrive (${clip(listSome(commits, 6), 600)}). Once the author has pushed`,
      action: { command: 'git fetch' },
    },
    isUnapplied && { text: t`The handoff holds a patch`, action: { command: applyCommand(project, path) } },
  ].flatMap((entry) => entry || []);
  // The other branch may well have them, committed together with the handoff.
  const lines = (switching ? [] : files).map((file) =>
    patched.has(file)
      ? t`${file}: its changes are in the handoff's patch`
      : t`${file}: its uncommitted changes are on the author's machine`,
  );
  const head = { id: 'not-arrived', title: t`Handed over, but not here`, priority: 'warnings', essential: 6 } as const;
  return [part(head, [...advice, ...lines], (entry) => (typeof entry === 'string' ? clip(entry) : entry))];
}
