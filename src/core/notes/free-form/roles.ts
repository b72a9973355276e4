/** What a heading or a label says about the text under it. */

import { plain } from '../../text/prose';
import { HEADINGS, HINTS, OTHER_LANGUAGES, QUALIFIERS } from './headings';
import { anyOf } from './phrases';

/**
 * Steps come in four degrees: `next`, `open` (the rest of what is left), `plan` (which may be done by now) and `later`.
 * Under `issues` only what asks for work counts, under `other` only marked steps, and under `ignored` nothing.
 */
export type Role =
  | 'next'
  | 'open'
  | 'plan'
  | 'later'
  | 'done'
  | 'focus'
  | 'goal'
  | 'summary'
  | 'decision'
  | 'constraint'
  | 'question'
  | 'attempt'
  | 'issues'
  | 'other'
  | 'ignored';

const PATTERNS = HEADINGS.map(({ role, english, chinese }) => ({
  role,
  english: anyOf(english, /^…/),
  chinese: anyOf(chinese),
}));

/** "Pending changes (not committed)" lists work that is done. */
const UNCOMMITTED = /\b(?:uncommitted|unstaged|not (?:yet )?committed)\b|未提交/i;
/** "Completed to-dos" and "Next steps (superseded)" are no longer to do. */
const FINISHED = /^(?:completed|finished|resolved) |(?:items|tasks|steps|to ?dos) completed$|已完成/;
const OUTDATED = anyOf([/[(（](superseded|obsolete|outdated|stale|已?过[时期]|已?作废)/]);

export function isStepRole(role: Role | undefined): role is 'next' | 'open' | 'plan' | 'later' {
  return role === 'next' || role === 'open' || role === 'plan' || role === 'later';
}

export function isGoalRole(role: Role): role is 'focus' | 'goal' | 'summary' {
  return role === 'focus' || role === 'goal' || role === 'summary';
}

/** "Done and next" says neither, so only the marks under it count. */
export function roleOf(title: string): Role | undefined {
  const foreign = roleInOtherLanguage(plain(title));
  if (foreign) return foreign;
  const roles = namesIn(title).flatMap((name) => roleOfName(name) ?? []);
  if (roles.length > 0 && OUTDATED.test(title)) return 'ignored';
  if (roles.some(isStepRole) && UNCOMMITTED.test(title)) return 'other';
  if (roles.includes('done') && roles.some(isStepRole)) return 'other';
  return roles.find((role) => role !== 'other' && role !== 'issues' && role !== 'plan') ?? roles[0];
}

/** After "Session:" may come its subject, or only its number or date. */
export function roleOfField({ label, value }: { label: string; value: string }): Role | undefined {
  const isSubject = /^(?:session|topic|subject)$/i.test(label) && /(?:[a-z]{2,},? ){3}/i.test(value);
  return isSubject ? 'summary' : roleOf(label);
}

/** For a section of the note itself. Within another, such a word more often names a feature. */
export function roleOfSection(title: string): Role | undefined {
  const role = roleOf(title);
  if (role && role !== 'other') return role;
  const aside = roleOf(/[(（]([^()（）]*)[)）]/.exec(title)?.[1] ?? '');
  if (!role && (aside === 'open' || aside === 'decision')) return aside;
  const names = namesIn(title);
  if (
    names.some((name) => roleOfName(name) === 'done' || FINISHED.test(name)) ||
    UNCOMMITTED.test(title) ||
    /quick ?start/i.test(title)
  )
    return role;
  const hinted = names.flatMap((name) => HINTS.find(([, pattern]) => pattern.test(name))?.[0] ?? []);
  return hinted.find((each) => each !== 'other') ?? role;
}

function namesIn(title: string): string[] {
  return plain(title)
    .toLowerCase()
    .replace(/(?<![\w./-])[\w.-]*\/[\w./-]+\.[a-z]{1,5}\b/g, ' ')
    .replace(/[(（][^()（）]*[)）]/g, ' ')
    .split(/[:：/&,，、·—–|+与與和及]| - | and | vs\.? /)
    .slice(0, 4)
    .map((part) =>
      part
        .replace(/[^a-z\d\u3400-\u9fff]+/g, ' ')
        .replace(/^[\d ]+/, '')
        .trim(),
    )
    .filter((name) => name && name.length <= 60);
}

function roleOfName(name: string): Role | undefined {
  const bare = name.replace(QUALIFIERS, '').replace(/ in (?:brief|short|(?:one|a) \w+)$/, '');
  const isChinese = name.length <= 16 && /[\u3400-\u9fff]/.test(name);
  const role = PATTERNS.find(
    ({ english, chinese }) => english.test(bare) || english.test(name) || (isChinese && chinese.test(name)),
  )?.role;
  return isStepRole(role) && FINISHED.test(name) ? 'done' : role;
}

function roleInOtherLanguage(title: string): Role | undefined {
  const name = title
    .toLowerCase()
    .replace(/^[\d.) ]+/, '')
    .replace(/ ?[(（:：].*/, '');
  return OTHER_LANGUAGES.find(([, pattern]) => pattern.test(name))?.[0];
}
