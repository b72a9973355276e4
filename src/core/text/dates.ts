/** A day, a month or a time ago, as people type it. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { oneLine, shorten } from '../base/text';
import { HOUR, MINUTE, MONTHS, parseTypedTime } from '../base/time';

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const DAYS_BACK = new Map(Object.entries({ today: 0, yesterday: 1, 今天: 0, 昨天: 1, 前天: 2 }));
const AMOUNT = /^(?:last |past |-)?(\d{1,4}|an? |one |(?<=st ))[ .]?([a-z]+|天|小時|週)(?:[ .]ago|前)?$/;
const CLOCK = /(?:^| )(?:at )?(\d\d?)(?=:|\s?[ap]m)(?::([0-5]\d))? ?([ap]m)?$/;

const MOMENT = /:|\d ?(?:[ap]m|h|hrs?|hours?|min\w*)\b|hour|minute|小時/;
const WHOLE_MONTH = /^(?:\d{4}[-/.年]\d\d?月?|[a-z]+\.?(?:,? \d{4})?|this month)$/;

/** In milliseconds. */
export interface Period {
  from: number;
  /** The first moment after it. */
  to: number;
}

/** A named day starts at its local midnight. A day without a year is the latest such day. */
export function parseSince(typed: string, now: Date): Date {
  const time = startOf(normalised(typed), now);
  if (!time) throw unclear(typed);
  if (time > now) throw new LeftoffError('bad-input', t`"${typed}" is in the future.`);
  return time;
}

export function parsePeriod(typed: string, now: Date): Period {
  const period = periodOf(typed, now);
  if (!period) throw unclear(typed);
  return period;
}

/** The whole year, month or day that it names. With a time of day it is only that moment. */
export function periodOf(typed: string, now: Date): Period | undefined {
  const text = normalised(typed);
  const start = startOf(text, now);
  if (!start || MOMENT.test(text)) return start && { from: +start, to: +start + 1 };
  const [year, month, day] = [start.getFullYear(), start.getMonth(), start.getDate()];
  const isMonth = WHOLE_MONTH.test(text) && !text.endsWith('day') && indexOfName(WEEKDAYS, text) < 0;
  const months = /^\d{4}$/.test(text) ? 12 : Number(isMonth);
  const days = text === 'this week' ? 7 : Number(months === 0);
  return { from: +new Date(year, month, day), to: +new Date(year, month + months, day + days) };
}

function normalised(typed: string): string {
  return oneLine(shorten(typed, 100).normalize('NFKC').toLowerCase());
}

function startOf(text: string, now: Date): Date | undefined {
  return amountAgo(text, now) ?? withYear(text) ?? dayAndClock(text, now);
}

function unclear(typed: string): LeftoffError {
  return new LeftoffError(
    'bad-input',
    t`"${shorten(typed, 100)}" is not a clear date. Write it like yesterday, monday, 3d, "2 weeks ago" or 2026-03-02.`,
  );
}

function amountAgo(text: string, now: Date): Date | undefined {
  const [, digits, unit = ''] = AMOUNT.exec(text) ?? [];
  const amount = /\d/.test(digits ?? '') ? Number(digits) : 1;
  const time = new Date(now);
  if (/^min(ute)?s?$/.test(unit)) time.setTime(now.getTime() - amount * MINUTE);
  else if (/^(h|hrs?|hours?|小時)$/.test(unit)) time.setTime(now.getTime() - amount * HOUR);
  else if (/^(d|days?|天)$/.test(unit)) time.setDate(now.getDate() - amount);
  else if (/^(w|wks?|weeks?|週)$/.test(unit)) time.setDate(now.getDate() - amount * 7);
  else if (/^(mo|months?)$/.test(unit)) time.setMonth(now.getMonth() - amount);
  else if (/^(y|yrs?|years?)$/.test(unit)) time.setFullYear(now.getFullYear() - amount);
  else return undefined;
  return time;
}

function withYear(text: string): Date | undefined {
  const [, year, month, day] = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)/.exec(text) ?? [];
  const exists = year && calendarDay(Number(year), Number(month), Number(day));
  return exists ? parseTypedTime(text.replace(/(?<=:\d\d)\.\d+/, '')) : undefined;
}

function dayAndClock(text: string, now: Date): Date | undefined {
  const [clock = '', hour = '0', minute = '0', half] = CLOCK.exec(text) ?? [];
  const day = namedDay(text.slice(0, text.length - clock.length) || 'today', now);
  if (Number(hour) > (half ? 12 : 23)) return undefined;
  day?.setHours(half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour), Number(minute));
  return day;
}

function namedDay(text: string, now: Date): Date | undefined {
  const back = (days: number): Date => new Date(now.getFullYear(), now.getMonth(), now.getDate() - days);
  const days = DAYS_BACK.get(text);
  if (days !== undefined) return back(days);
  if (text === 'this week') return back((now.getDay() + 6) % 7);
  if (text === 'this month') return back(now.getDate() - 1);
  const weekday = indexOfName(WEEKDAYS, text.replace(/^last /, ''));
  if (weekday >= 0) return back((now.getDay() - weekday + 7) % 7 || (text.startsWith('last') ? 7 : 0));
  return spelledDay(text, now) ?? numberedDay(text);
}

function spelledDay(text: string, now: Date): Date | undefined {
  const words = text
    .replace(/^(\d\d?)月(\d\d?)[日號号]$/, (_all, month, day) => `${MONTHS[month - 1]} ${day}`)
    .split(/[ ,.-]+/)
    .filter((word) => word && word !== 'of' && indexOfName(WEEKDAYS, word) < 0);
  const month = 1 + Math.max(...words.map((word) => indexOfName(MONTHS, word)));
  const day = words.find((word) => /^\d\d?(st|nd|rd|th)?$/.test(word));
  const year = words.find((word) => /^\d{4}$/.test(word));
  if (month < 1 || words.length !== [month, day, year].filter(Boolean).length) return undefined;
  const inYear = (number: number): Date | undefined => calendarDay(number, month, Number.parseInt(day ?? '1', 10));
  if (year) return inYear(Number(year));
  return [0, 1].map((yearsBack) => inYear(now.getFullYear() - yearsBack)).find((date) => date && date <= now);
}

/** `25/03/2026` can be read in one way only, and `02/03/2026` cannot. */
function numberedDay(text: string): Date | undefined {
  const compact = /^((?:19|20)\d\d)(?:(\d\d)(\d\d)|[-/.年](\d\d?)月?)?$/.exec(text);
  if (compact) return calendarDay(Number(compact[1]), Number(compact[2] ?? compact[4] ?? 1), Number(compact[3] ?? 1));
  const [, a = 0, b = 0, year = 0] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text)?.map(Number) ?? [];
  return a === b || Math.max(a, b) > 12 ? calendarDay(year, Math.min(a, b), Math.max(a, b)) : undefined;
}

function indexOfName(names: string[], word: string): number {
  return word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word));
}

function calendarDay(year: number, month: number, day: number): Date | undefined {
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 && date.getDate() === day ? date : undefined;
}
