/** Tells an agent, once a session, of each active pitfall about a file that it is going to change. */

import { clip } from '../../base/secrets/mask';
import type { Session } from '../../journal/live-sessions/session';
import { findPitfalls } from '../../memory/citations/pitfalls';
import { PITFALLS } from './messages';
import { type Hook, memoOf, tell } from './turn';

/** More would not fit a hook's reply. The others come with the next change. */
const AT_ONCE = 5;
const MAX_REMEMBERED = 1000;

export async function watchPitfalls(
  { context: { project }, event: { subagent }, known }: Hook,
  files: readonly string[],
): Promise<((session: Session) => void) | undefined> {
  // A subagent has a context of its own.
  const keyOf = (fragment: string): string => `${subagent ?? ''} ${fragment}`;
  const isNew = (session: Session | undefined, fragment: string): boolean =>
    !memoOf(session).pitfalls?.includes(keyOf(fragment));
  const untold = [...(await findPitfalls(project, files))].filter(([fragment]) => isNew(known, fragment));
  if (untold.length === 0) return undefined;
  const [{ readFragment }, { placeFinder, placeText }] = await Promise.all([
    import('../../memory/store'),
    import('../../memory/citations/places'),
  ]);
  const placesOf = placeFinder(project, { isInHurry: true });
  const describing = untold.slice(0, AT_ONCE).map(async ([path, file]) => {
    const fragment = readFragment(project, path);
    const { title, body } = fragment;
    const cited = (await placesOf(fragment)).find(({ now }) => now.replace(/^repo:/, '').startsWith(`${file}:`));
    const place = cited ? placeText(cited) : file;
    return { path, text: `- ${clip(place, 100)}: ${clip(title, 120)}\n  ${clip(body, 300)}\n  (${clip(path, 120)})` };
  });
  const entries = await Promise.all(describing);
  return (session) => {
    // A hook that ran beside this one may have told them.
    const news = entries.filter(({ path }) => isNew(session, path));
    if (news.length === 0) return;
    const memo = memoOf(session);
    memo.pitfalls = [...(memo.pitfalls ?? []), ...news.map(({ path }) => keyOf(path))].slice(-MAX_REMEMBERED);
    const more = untold.length > AT_ONCE ? [`And ${untold.length - AT_ONCE} more.`] : [];
    const data = [...news.map(({ text }) => text), ...more].join('\n');
    tell(session, { text: PITFALLS, data, subagent, isAboutTool: true });
  };
}
