/** Chooses the one thing that the page offers first. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import type { BriefEntry } from '../../../core/brief/sections/part';
import { citationsOf, looksLikePath, parseCitation } from '../../../core/task/citations';
import type { Item } from '../../../core/task/item';
import type { FilePlace } from '../../projects/files';
import type { Act, Drawing } from './drawing';
import type { Shown } from './layout';

const MOST_STEP_FILES = 3;
/** Going on before these are settled could lose work. */
const PRESSING = ['workspace-drift', 'git-operation'];

export interface NextAction {
  html: string;
  /** It is not shown again in its section. */
  entry?: BriefEntry;
}

export function filesOfStep(step: Item | undefined): FilePlace[] {
  return step ? citationsOf(step).filter(looksLikePath).slice(0, MOST_STEP_FILES).map(parseCitation) : [];
}

export function nextAction(drawing: Drawing, shown: Shown): NextAction {
  const { sections, session, heard, edits, places, steps, taskId } = shown;
  const entriesOf = (...ids: string[]): BriefEntry[] =>
    ids.flatMap((id) => sections.find((section) => section.id === id)?.entries ?? []);
  const taken = (entries: BriefEntry[]): NextAction | undefined => {
    const entry = entries.find((each) => drawing.actOf(each));
    return entry && { entry, html: drawing.entry(entry, drawing.action(entry, 'primary')) };
  };
  const button = (title: string, act: Act): string => drawing.button(title, act, 'primary');
  const offer = (text: string, title: string, act: Act): NextAction => ({
    html: drawing.entry({ text }, button(title, act)),
  });
  const [last] = [...edits, ...places];

  const step = (): NextAction | undefined => {
    const [entry] = entriesOf('steps');
    if (!entry) return undefined;
    const [place = last] = filesOfStep(steps.find(({ id }) => id === entry.id));
    const go = place ? `<div class="actions">${button(goTo(place), opening(place))}</div>` : '';
    return { entry, html: drawing.step(entry, taskId) + go };
  };
  const agent = (): NextAction | undefined => {
    // Two clients must not write to one session.
    if (!session?.id || heard?.isAlive) return undefined;
    const act = heard
      ? { command: 'continueIn', input: { session: { agent: heard.agent, id: heard.id, worktree: heard.worktree } } }
      : { command: 'resumePastSession', input: { session: session.id } };
    return offer(t`Go on with the session where it stopped.`, t`Continue in ${session.label}`, act);
  };
  return (
    taken(entriesOf('not-arrived')) ??
    taken(entriesOf('findings').filter(({ isUrgent, code = '' }) => isUrgent && PRESSING.includes(code))) ??
    (session?.isUnfinished && session.isAfterNote ? agent() : undefined) ??
    step() ??
    taken(entriesOf('handoffs', 'notes')) ??
    (session?.isAfterNote && places.length === 0 ? agent() : undefined) ??
    (last
      ? offer(t`Go on where you stopped.`, goTo(last), opening(last))
      : offer(t`Say what comes next, for when you are back.`, t`Leave a Note`, { command: 'note', input: {} }))
  );
}

function opening({ path, line }: FilePlace): Act {
  return { open: { path, line } };
}

function goTo({ path, line }: FilePlace): string {
  return t`Go to ${posix.basename(path) + (line ? `:${line}` : '')}`;
}
