import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { statsOf } from '../../base/store/glance';
import { listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { findTranscripts } from '../find';
import type { PastSession, Transcript } from '../model';
import { openTranscriptFile, readSession } from '../read';
import { promptsOf } from './list';
import { renderSession } from './render';

type ShownSession = Omit<PastSession, 'version' | 'modifiedAt' | 'children' | 'isOpened'> & {
  prompts: string[];
};

async function transcriptNamed(name: string, { project, folder }: Context): Promise<Transcript> {
  const path = resolve(folder, name);
  if (statsOf(path)?.isFile() || /[\\/]|\.jsonl?$/.test(name)) return openTranscriptFile(path);
  const problems: string[] = [];
  const all = await findTranscripts(project, (problem) => problems.push(problem));
  const exact = all.find(({ id }) => id === name);
  const [first, ...others] = exact ? [exact] : all.filter(({ id }) => id.toLowerCase().startsWith(name.toLowerCase()));
  if (!first) {
    const missing = t`This project has no session "${name}". \`leftoff sessions list\` shows its sessions.`;
    throw new LeftoffError('bad-input', [missing, ...problems].join(' '));
  }
  if (others.length === 0) return first;
  const ids = listSome(
    [first, ...others].map(({ id }) => id),
    5,
  );
  throw new LeftoffError('bad-input', t`Several sessions start with "${name}": ${ids}.`);
}

export async function showPastSession(
  { session: name }: { session: string },
  context: Context,
): Promise<Outcome<ShownSession>> {
  const session = await readSession(context.project, await transcriptNamed(name, context), context);
  const { agent, id, version: _version, modifiedAt: _time, children: _children, isOpened: _opened, ...rest } = session;
  return { data: { agent, id, prompts: promptsOf(session), ...rest }, text: renderSession(session).text };
}

/** For an editor, which opens it at the turn on the transcript's line `from`. */
export async function sessionDocument(
  context: Context,
  name: string,
  from?: number,
): Promise<{ id: string; text: string; line: number }> {
  const session = await readSession(context.project, await transcriptNamed(name, context), context);
  return { id: session.id, ...renderSession(session, from) };
}
