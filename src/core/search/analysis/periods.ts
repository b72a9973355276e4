/** The days that a query names, in local time. */

import { DAY, MONTH_NAME } from '../../base/time';
import { type Period, periodOf } from '../../text/dates';

const MONTH = `${MONTH_NAME}\\.?`;
const ORDINAL = '\\d\\d?(?:st|nd|rd|th)?\\b';
const YEAR = ',? ?\\d{4}\\b';
const AFTER_LEAD = '(?<=\\b(?:in|of|during|since) )';
/** Where a date stands in a sentence. By themselves, "may" and "2049" are none. */
const DATES = [
  '(?<!\\d)\\d{4}[-/.年]\\d\\d?(?!\\d)(?:[-/.月]\\d\\d?(?!\\d))?|(?<![年\\d])\\d\\d?月\\d\\d?[日號号]',
  `\\b${ORDINAL} (?:of )?${MONTH}(?:${YEAR})?|\\b${MONTH}(?: ${ORDINAL}(?:${YEAR})?|${YEAR})|${AFTER_LEAD}${MONTH}`,
  `${AFTER_LEAD}(?:19|20)\\d\\d\\b`,
  '\\b\\d{1,4} (?:day|week|month)s? ago\\b|\\b(?:today|yesterday|this week|(?<=\\b(?:on|last) )[a-z]{3,6}day)\\b|(?<![目之以如當当])[今昨前]天',
];
/** Each of those has one of these. Most queries have none, and are spared compiling them. */
const CLUE = /\d|day|week|天|\b(?:in|of|during|since) /i;
/** People mean these loosely. Each has how many days it reaches back. */
const LOOSE: [RegExp, number][] = [
  [/[本這这][週周]/, 6],
  [/\blast week\b|上[週周]|上星期/i, 13],
  [/\blast month\b|上[個个]月/i, 61],
];

export function periodIn(query: string, now: Date): Period | undefined {
  const text = query.slice(0, 5000);
  for (const source of CLUE.test(text) ? DATES : []) {
    const date = new RegExp(source, 'i').exec(text)?.[0];
    if (date) return periodOf(date, now);
  }
  const days = LOOSE.find(([pattern]) => pattern.test(text))?.[1];
  const midnight = new Date(now).setHours(0, 0, 0, 0);
  return days ? { from: midnight - days * DAY, to: midnight + DAY } : undefined;
}
