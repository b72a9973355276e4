/** A note's title, and the goal that titles suggest where none is stated. */

import { compareText } from '../../base/text';
import type { Line } from '../../text/markdown/lines';
import { plain } from '../../text/prose';
import { type Block, hasHeadings } from './blocks';
import { type Statement, statementOf } from './goal';
import { isImperative } from './imperative';
import { dateIn, sessionIn } from './log';
import { anyOf } from './phrases';
import { roleOf } from './roles';

/** The words of a title that only say what kind of note it is. */
const KIND_OF_NOTE = new RegExp(
  anyOf([
    /(?<![\w-])(<whose> )?<note>( (notes?|document|doc|list))?( for (the )?next \w+| for\b|(?=\.md|\s*($|[:：·|(（–—-])))/,
    /(工程|项目|工作)?交接(文[档件]|说明)?/,
    /(实[施作现]|任务)计[划画]/,
    /当前(工作)?上下文/,
    /待办(事项|清单)?/,
    /\d{4}-\d\d-\d\d/,
    /\.md\b/,
  ]),
  'gi',
);
const WORK_WORD = anyOf([
  /\bfix(es)?\b/,
  /\b(bug|refactor|rewrite|redesign|migration|integration|upgrade|cleanup|feature)\b/,
  /\b(support|hardening|port|rollout|investigation|audit|overhaul|issue #\d+)\b/,
  /修复|重构|迁移|优化|改造|接入|升级/,
]);

/** A title names the whole note, whatever words it has. A first heading such as "# Next steps" is only a section. */
export function titleAmong(roots: Block[], lines: readonly Line[]): Block | undefined {
  const [first] = roots;
  if (first?.type !== 'heading' || /^ *##/.test(lines[first.line - 1]?.text ?? '')) return undefined;
  const isEntry = ({ text }: Block): boolean => Boolean(dateIn(text) ?? sessionIn(text));
  if (isEntry(first) && roots.slice(1).some(isEntry)) return undefined;
  const isOverSections = roots.length === 1 && hasHeadings(first);
  return isOverSections || !roleOf(first.text) || /hand-?off|交接/i.test(first.text) ? first : undefined;
}

/** "Plan: Move to Postgres" names work. "Shop Handoff" only names a project. */
export function statementInTitle({ text, line }: Block): Statement | undefined {
  const topic = plain(text)
    .replace(KIND_OF_NOTE, '')
    .replace(/[(（][\s,]*[)）]/g, '')
    .replace(/ : /, ': ')
    .replace(/^[\s:：·|&–—-]+/, '')
    .replace(/[\s:：·|&–—-]{1,20}$/, '');
  const words = topic.match(/[\u3400-\u9fff]{2}|[a-z][\w.-]*/gi) ?? [];
  const isPlan = /\bplan\b|next steps for|[计計][划劃畫]|方案/i.test(text);
  const isPhrase = words.length >= 3 && /(?:^| )[a-z]{3,}(?: |$)/.test(topic);
  const isAboutNote = /\b(?:session|chat|ideas?|future|read|notes?|agent|state)\b/i.test(topic);
  const namesWork =
    isPlan || (isPhrase && !isAboutNote) || (isImperative(topic) && !/^read\b/i.test(topic)) || WORK_WORD.test(topic);
  return words.length >= 2 && namesWork && !roleOf(topic) ? statementOf(topic, line) : undefined;
}

/** In a note that has a section for each day, the subject of the newest. */
export function statementInLog(sections: Block[]): Statement | undefined {
  const dated = sections.filter(({ type, text }) => type === 'heading' && dateIn(text));
  const [newest] = dated.toSorted((a, b) => compareText(dateIn(b.text) ?? '', dateIn(a.text) ?? ''));
  const title = plain(newest?.text ?? '');
  const subject =
    /\d{4}\D\d\d?\D\d\d?.{0,20}?(?:[：—–]|: | - )\s*(.{8,})/.exec(title)?.[1] ??
    /^[^：—–:]{1,30}[：—–:] ?(.{8,}?) ?[(（]\d{4}\D/.exec(title)?.[1];
  return newest && subject ? statementOf(subject, newest.line) : undefined;
}
