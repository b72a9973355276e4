/** A note that grows by a section each session is true only in its newest one. */
import { MONTH_NAME, MONTHS } from '../../base/time';
import { plain } from '../../text/prose';
import type { Block } from './blocks';
import type { Found, Scope } from './found';
import { roleOf } from './roles';

const MONTH = `(?<month>${MONTH_NAME})\\.?`;
const DAY = '(?<day>\\d\\d?)(?:st|nd|rd|th)?';
const DATES = [
  /(?<year>20\d\d)[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)/,
  new RegExp(`\\b${MONTH} ${DAY},? (?<year>20\\d\\d)`, 'i'),
  new RegExp(`\\b${DAY} ${MONTH},? (?<year>20\\d\\d)`, 'i'),
];
const SESSION = /^(?:session #?|第 ?(?=\d+ ?(?:[轮輪]|次[会會][话話])))(\d+)\b/i;

export function dateIn(text: string): string | undefined {
  const { year, month = '', day = '' } = DATES.map((pattern) => pattern.exec(text)).find(Boolean)?.groups ?? {};
  const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  return year && `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}`;
}

export function sessionIn(title: string): number | undefined {
  return Number(SESSION.exec(plain(title))?.[1]) || undefined;
}

/** The scope under a block, which differs if it starts an entry of a log. */
export function scopeUnder({ type, text, line }: Block, outer: Scope): Scope {
  if (type !== 'heading') return outer;
  const date = dateIn(text);
  if (date) return { ...outer, date, entry: roleOf(text) && !sessionIn(text) ? outer.entry : line };
  // Under a plan, numbered sessions are still to come.
  const session = (!outer.role || outer.role === 'other') && sessionIn(text);
  return session ? { ...outer, session } : outer;
}

/** Bullets that start with a date make a log too. Those without one belong to the date above them. */
export function pastBullets(blocks: Block[]): Set<Block> {
  const bullets = blocks.filter(({ type, tick }) => type === 'item' && tick === undefined);
  let day = '';
  const days = bullets.map(({ text }) => {
    day = (/^\W*20\d\d/.test(text) && dateIn(text)) || day;
    return day;
  });
  const newest = days.toSorted().at(-1);
  return new Set(bullets.filter((_, at) => days[at] && days[at] !== newest));
}

export function latest(found: Found[]): Found[] {
  const ofDay = ofLastDay(found.filter(({ isPast }) => !isPast));
  const last = ofDay.reduce((most, { session = 0 }) => Math.max(most, session), 0);
  return ofDay.filter(({ session = last }) => session === last);
}

function ofLastDay(found: Found[]): Found[] {
  const newest = found.reduce((most, { date = '' }) => (date > most ? date : most), '');
  const entries = found.flatMap(({ date, entry }) => (date === newest && entry ? entry : []));
  // Of one day's entries, the one that lies furthest from the older days.
  const growsDown = found.some(({ date, line }) => date && date < newest && line < (entries[0] ?? 0));
  const last = entries.reduce((a, b) => (growsDown ? Math.max(a, b) : Math.min(a, b)), entries[0] ?? 0);
  return found.filter(({ date, entry = last }) => !date || (date === newest && entry === last));
}
