/** The quotes that fit, put back together as messages. */
import { groupBy } from '../../base/group';
import type { Place } from './worth';

export interface Quote {
  /** Its message's place in the list, and its own place in that message. */
  message: number;
  index: number;
  text: string;
  /** Its sentence began in the passage before, or goes on in the next. */
  isRest?: boolean;
  goesOn?: boolean;
  followsGap?: boolean;
}

export interface Ranking {
  /** In time order. `length` counts the passages, and a log that was left out after them. */
  messages: { place: Place; answers?: string; length: number }[];
  /** The most telling first. */
  quotes: Quote[];
}

export interface Excerpt {
  place: Place;
  text: string;
  answers?: string;
}

/** In time order, with "…" wherever something is left out. */
export function excerptsOf({ messages }: Ranking, quotes: Quote[]): Excerpt[] {
  const byMessage = groupBy(quotes, ({ message }) => message);
  let told = '';
  return messages.flatMap(({ place, answers, length }, number) => {
    const own = byMessage.get(number)?.sort((a, b) => a.index - b.index) ?? [];
    if (own.length === 0) return [];
    const pieces = own.map(({ index, text, isRest, followsGap }, at) => {
      const before = own[at - 1];
      if (!before) return isRest || followsGap || (index > 0 && place !== 'progress') ? `… ${text}` : text;
      return `${followsGap || index > before.index + 1 ? ' …' : isRest || /[.!?:;,。！？：…]["')`]*$/.test(before.text) ? '' : ';'} ${text}`;
    });
    const isCut = (own.at(-1)?.index ?? 0) < length - 1 && (place !== 'progress' || own.at(-1)?.goesOn);
    const text = pieces.join('') + (isCut ? ' …' : '');
    // The last request stands far from the line before it, so it repeats what it answers.
    const isNew = own[0]?.index === 0 && (place === 'request' || !told.includes(answers?.slice(-60) ?? ''));
    told += `${text}${answers}`;
    return { place, text, answers: isNew ? answers : undefined };
  });
}
