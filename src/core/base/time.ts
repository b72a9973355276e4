import { t } from '@vscode/l10n';
import { count } from './text';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

function localIso(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * MINUTE).toISOString().slice(0, -1);
}

function zoneOffset(time: Date): string {
  const minutes = -time.getTimezoneOffset();
  return (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * MINUTE).toISOString().slice(11, 16);
}

/** `2026-03-02T12:30:11.204+08:00` */
export function zonedTime(time: Date): string {
  return localIso(time) + zoneOffset(time);
}

/** `2026-03-02T04:30:11Z` */
export function utcSecond(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}

/** `2026-03-02T12:30:11+08:00` */
export function secondsTime(time: Date): string {
  return localIso(time).slice(0, 19) + zoneOffset(time);
}

/** `2026-03-02` */
export function localDate(time: Date): string {
  return localIso(time).slice(0, 10);
}

/** `2026-03-02 12:30` */
export function localMinute(time: Date): string {
  return localIso(time).slice(0, 16).replace('T', ' ');
}

/** `2026-03-02 12:30:11 +08:00` */
export function readableTime(time: Date): string {
  return `${localIso(time).slice(0, 19).replace('T', ' ')} ${zoneOffset(time)}`;
}

const YEAR_FIRST =
  /(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T\s]*(\d\d?):(\d\d)(?::(\d\d))?\s*([AP]M)?\s*(Z|[+-]\d\d:?\d\d)?)?/i;

/** Reads a typed time; one without a zone is local. Day-first and month-first numbers are ambiguous, and give nothing. */
export function parseTypedTime(text: string): Date | undefined {
  const [, year, month, day, hour = '0', minute = '00', second = '00', half = '', zone = ''] =
    YEAR_FIRST.exec(text) ?? [];
  const spelled = /\b[a-z]{3,}\.? \d[^(`]*|\d\d? [a-z]{3,}\.? \d[^(`]*/i.exec(text)?.[0] ?? '';
  const time = new Date(year ? `${year}/${month}/${day} ${hour}:${minute}:${second} ${half} ${zone}` : spelled);
  return Number.isNaN(time.getTime()) || (!year && !/\d{4}/.test(spelled)) ? undefined : time;
}

export function ago(time: Date | string, now: Date): string {
  const elapsed = now.getTime() - new Date(time).getTime();
  if (elapsed < MINUTE) return t`just now`;
  if (elapsed < HOUR) return t`${count(Math.floor(elapsed / MINUTE), 'minute')} ago`;
  if (elapsed < 2 * DAY) return t`${count(Math.floor(elapsed / HOUR), 'hour')} ago`;
  return t`${count(Math.floor(elapsed / DAY), 'day')} ago`;
}

export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** The source of a pattern for a month's name, whole or in three letters. */
export const MONTH_NAME = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|sept)\\b`;
