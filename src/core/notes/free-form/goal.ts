/** What a note says is being worked on. */
import { compareText, shorten } from '../../base/text';
import { splitLabel } from '../../task/format/list-syntax';
import { isBlank, saysNothing } from '../../task/format/placeholders';
import { plain } from '../../text/prose';
import { sentencesOf } from '../../text/sentences';
import type { Block } from './blocks';
import { entryText, titleOf } from './entries';
import { markOf } from './marks';
import { anyOf } from './phrases';
import { roleOf } from './roles';

export interface Statement {
  text: string;
  line: number;
}

const MAX_LENGTH = 300;
const TIMESTAMP = /^[[(]?\d{4}-\d\d-\d\d[\d :T]*[\])]?\s*[-–—:：]?\s*/;
const ABOUT_ITSELF = anyOf(
  [
    /this (file|document|section|was)/,
    /none\b/,
    /last updated/,
    /updated|date/,
    /status\b/,
    /本文/,
    /让(你|接手|下一)/,
    /最后更新|更新时间/,
  ],
  /^…/,
);

/** The sentences before it only set the scene. */
const NAMES_FOCUS =
  /^(?:we(?: are|['’]re)|i(?: am|['’]m)) (?:currently |now )?\w+ing |^(?:the |our )?(?:\w+ ){0,2}(?:focus|goal) (?:now )?is /i;

/** It only announces the list below, as "We are working on:" and "Three things for this week:" do. */
const INTRODUCES = /(?:\b(?:is|are|on|to)|(?:\b(?:following|things|parts|goals)\b|如下|包括)[^.]{0,20})[:：]$/;

export function statementOf(markdown: string, line: number): Statement | undefined {
  const sentences = sentencesOf(plain(markdown).replace(TIMESTAMP, ''));
  const telling = sentences.findIndex((sentence) => NAMES_FOCUS.test(sentence));
  const [first = '', second = ''] = sentences.slice(Math.max(telling, 0));
  const text = (first.length < 30 && second.length < 200 ? `${first} ${second}` : first).replace(/[\s:：✅]+$/u, '');
  const isEmpty = !/\p{L}/u.test(text) || isBlank(text) || saysNothing(text) || ABOUT_ITSELF.test(text);
  return isEmpty ? undefined : { text: shorten(text, MAX_LENGTH), line };
}

/** The first thing said under a heading such as "Current focus"; in a dated log, the latest. */
export function statementUnder({ children }: Block): Statement | undefined {
  const isUnderTitle = children[0]?.type === 'heading';
  const named = (isUnderTitle ? (children[0]?.children ?? []) : children)
    .flatMap(({ text }) => [text, ...sentencesOf(text)].map(splitLabel))
    .find((field) => field?.value && /^(?:goal|focus)$/.test(roleOf(field.label) ?? ''));
  if (named && children[0] && (isUnderTitle || children[0].type === 'item'))
    return statementOf(named.value, children[0].line);
  const stamp = ({ text }: Block): string => TIMESTAMP.exec(text)?.[0].replace(/\D/g, '') ?? '';
  const isLog = children.filter(stamp).length > 1;
  const ordered = isLog
    ? children.toReversed().sort((a, b) => compareText(stamp(b), stamp(a)))
    : children.toSorted((a, b) => Number(isTickedOff(a)) - Number(isTickedOff(b)));
  for (const block of ordered) {
    const isIntroduction =
      block.type === 'label' &&
      INTRODUCES.test(plain(block.text)) &&
      sentencesOf(block.text).length === 1 &&
      !/capabilities|features/.test(block.text);
    const isGroup =
      block.type !== 'paragraph' &&
      block.children.length > 0 &&
      !/[:：].| [-–—] /.test(titleOf(block)) &&
      roleOf(block.text);
    if (isIntroduction && block.children.length > 0) return statementOf(listed(block.children), block.line);
    const text =
      block.type === 'item' && !isLog
        ? listed(ordered.filter(({ type }) => type === 'item'))
        : block.cells
          ? entryText(block)
          : titleOf(block);
    const statement = isGroup ? statementUnder(block) : statementOf(text, block.line);
    if (statement) return statement;
  }
  return undefined;
}

function isTickedOff(block: Block): boolean {
  return block.type !== 'paragraph' && block.type !== 'label' && markOf(block) === 'done';
}

function listed(blocks: Block[]): string {
  const open = blocks.filter((block) => !isTickedOff(block));
  return (open.length > 0 ? open : blocks)
    .map((block) => statementOf(titleOf(block), block.line)?.text.replace(/[.。]$/, ''))
    .filter(Boolean)
    .join('; ');
}
