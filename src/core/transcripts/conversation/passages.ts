/** Splits a message into the smallest pieces that can be quoted alone: sentences, list items, headings and table rows. */

import { headingOf, type Line, scanLines } from '../../text/markdown/lines';
import { plain } from '../../text/prose';
import { sentencesOf } from '../../text/sentences';
import { errorLinesIn } from '../error-lines';

export interface Passage {
  text: string;
  kind: 'prose' | 'heading' | 'row' | 'code' | 'error';
  /** It goes on with the sentence of the passage before. */
  isRest?: boolean;
  /** Lines of code or of a log were left out just before it. */
  followsGap?: boolean;
  /** Such lines end the message, just after it. */
  precedesGap?: boolean;
  /** Its writer set it, or its start, in bold. */
  isStressed?: boolean;
  /** The heading or the line that introduces it. */
  under?: string;
}

/** Of a long message, only the start and the end are read. */
const [START, END] = [12_000, 3000];
const MOST_BYTES = 260;
/** A line of this length that ends in mid-sentence was wrapped. */
const WRAPPED = /^.{50,100}[\w,]$/;
const MOST_CODE_LINES = 3;
/** A heading or label this short, such as "Root cause", only introduces what follows. */
const LEAD_IN_BYTES = 32;
const SAYS_NOTHING =
  /^(?:(?:here(?:'s| is| are) )?(?:an? |the |my )?(?:quick )?(?:summary|overview|recap|changes|results?|details)(?:\b.{0,30}[:：]| (?:of|made|so far)\b.{0,27})?|(?:all )?done|ok(?:ay)?|good|great(?: question| idea)?|perfect|excellent|absolutely|sure|you're (?:absolutely )?right|まとめ|.{0,4}サマリー|总结|總結)[.!:：。！]*$/i;
const LEANS_BACK = /^(?:However|But|That|This|These|It|They|So|Otherwise)\b|^(?:ただし|しかし|但是|不过|不過)/;
const SHELL_PROMPT = /^\s*\S{0,60}[$❯➜] |^\S+ on \ue0a0/;
/** Up to the next empty line after a shell's prompt, less is enough to tell its output from typed words. */
const AFTER_PROMPT = /^\s\s|^\S+:|\w=|:\/\/|^exit status \d+$/;
/** Lines of a program's output or source. */
const PASTED = [
  /^\s*(?:at \S.*[:(]|File "|Traceback)/, // stack frames
  /^\s*(?:[\w.]*(?:Error|Exception)\b.{0,20}:|error(?:\[\w+\])?:|npm (?:ERR|error|warn))/, // errors
  /^\s*(?:\d+ ?[|│]|\S+:\d+[: ]|\S*\/\S+\.\w+$)/, // numbered source, and places in files
  /^\s*"\w+": /, // JSON
  /^[\w :]{1,40}: +\d+% \(/, // progress
  /^\s*(?:\[|time=)?(?:\d{2,4}[-:/]\d\d[-:/]\d\d|INFO|WARN|DEBUG|ERROR|FAIL|PASS)/, // time stamps and log levels
  /^\s*(?:\((?:pass|fail)\)|[✓✔✗✖×❌^~{}<])|[;{}]$/, // runners' marks and code
  /^\s*(?:Usage:$|=== [A-Z]+ |> \S+@\d|remote: )|^ +[a-z-][\w, -]{0,30} {2}\w|--help\W+for /, // help and banners
  SHELL_PROMPT,
];
const saysNothing = (text: string): boolean => text.length < 70 && SAYS_NOTHING.test(text);
const isOutput = (text: string): boolean => PASTED.some((pattern) => pattern.test(text));

export function passagesOf(message: string, { isTyped }: { isTyped: boolean }): Passage[] {
  const text = message.length > START + END ? `${message.slice(0, START)}\n…\n${message.slice(-END)}` : message;
  const lines = unwrapped(scanLines(text).lines);
  const pasted = isTyped ? pastedAmong(lines) : new Set<Line>();
  const errors = pasted.size > 0 ? errorLinesIn([...pasted].map((line) => line.text).join('\n')) : [];
  const passages: Passage[] = [];
  let [leadIn, under, codeLines, isGap] = ['', '', 0, false];
  const add = (kind: Passage['kind'], words: string, isStressed = false): void => {
    if (!/[\w\xc0-\u1fff\u3040-\ud7af]/.test(words) || (!isTyped && saysNothing(words))) return;
    const introduces = kind === 'heading' || /[:：]$/.test(words);
    if (introduces) under = words;
    const isLeadIn = introduces && Buffer.byteLength(words) <= LEAD_IN_BYTES;
    if (isLeadIn && !isTyped) leadIn = `${words.replace(/[:：]$/, '')}: `;
    else {
      const pieces = piecesOf(leadIn + words).slice(0, kind === 'prose' ? undefined : 1);
      for (const [index, piece] of pieces.entries())
        passages.push({ kind, text: piece, isRest: index > 0, followsGap: isGap && index === 0, isStressed, under });
      [leadIn, isGap] = ['', false];
    }
  };
  for (const [index, line] of lines.entries()) {
    codeLines = line.kind === 'code' ? codeLines + 1 : 0;
    const words = line.text.trim();
    if (/─{5}/.test(words)) continue;
    if (pasted.has(line)) {
      if (errors.includes(words)) add('error', errors.splice(errors.indexOf(words), 1).join());
      else isGap ||= words !== '' && !line.isFence;
    } else if (line.kind === 'code') {
      const isNearEnd = lines[index + 2]?.kind !== 'code';
      if (!line.isFence && (codeLines <= MOST_CODE_LINES + 1 || isNearEnd)) add('code', words);
      else isGap ||= !line.isFence;
    } else if (line.kind === 'heading') add('heading', plain(headingOf(line).title));
    else if (line.kind !== 'text') continue;
    else if (words.startsWith('|')) {
      if (!/^\s*\|[\s:|-]+$/.test(lines[index + 1]?.text ?? '')) add('row', cellsOf(words));
    } else if (/^\*\*[^*]+\*\*$/.test(words)) add('heading', plain(words));
    else {
      const bold = words.match(/(?<=\*\*)[^*\s][^*]{5,}(?=\*\*)/g)?.map((span) => span.slice(0, 20)) ?? [];
      const isBold = (sentence: string): boolean => bold.some((span) => sentence.includes(span));
      const sentences = sentencesOf(plain(words.slice(0, 4000).replace(/^(?:[-*+•>] )+/, '')));
      for (const sentence of sentences) add('prose', sentence, isBold(sentence));
    }
  }
  if (passages.length > 0 || pasted.size === 0) {
    const joined = withTheirSubjects(passages);
    if (isGap) Object.assign(joined.at(-1) ?? {}, { precedesGap: true });
    return joined;
  }
  // A log that came alone and names no error is still the request.
  const rows = [...pasted].filter((line) => line.text.trim() && !line.isFence);
  for (const line of new Set([...rows.slice(0, 1), ...rows.slice(-1)])) {
    isGap = rows.indexOf(line) > 1;
    add('code', line.text.trim());
  }
  return passages;
}

/** "That is why…" needs the sentence before it, and that one misleads without its "However…". */
function withTheirSubjects(passages: Passage[]): Passage[] {
  const joined: Passage[] = [];
  for (const passage of passages) {
    const last = joined.at(-1);
    const leansBack = last?.kind === 'prose' && !passage.followsGap && LEANS_BACK.test(passage.text);
    const text = leansBack && `${last.text} ${passage.text}`;
    if (last && text && /[.!。]$/.test(last.text) && Buffer.byteLength(text) <= MOST_BYTES * 1.5) last.text = text;
    else joined.push(passage);
  }
  return joined;
}

function unwrapped(lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const last = joined.at(-1);
    const goesOn = line.kind === 'text' && last?.kind === 'text' && /^\s*[a-zA-Z(]/.test(line.text);
    if (goesOn && WRAPPED.test(lines[index - 1]?.text ?? '') && !isOutput(line.text) && !isOutput(last.text)) {
      joined[joined.length - 1] = { ...last, text: `${last.text} ${line.text}` };
    } else joined.push(line);
  }
  return joined;
}

/** Fenced text, and everything from the first line of a log to its last. */
function pastedAmong(lines: Line[]): Set<Line> {
  if (lines.length < 2) return new Set();
  let isInShell = false;
  const marked = lines.filter(({ kind, text }) => {
    isInShell = isInShell ? text.trim() !== '' : kind === 'text' && SHELL_PROMPT.test(text);
    return (kind === 'text' && isOutput(text)) || (isInShell && AFTER_PROMPT.test(text));
  });
  const [from = 0, to = 0] = marked.length > 1 ? [marked[0]?.number, marked.at(-1)?.number] : [];
  // A review with a few lines of code in it is still prose.
  const isLog =
    marked.length * 5 >= lines.filter(({ kind, number }) => kind === 'text' && from <= number && number <= to).length;
  const isLong = lines.filter(({ kind }) => kind === 'code').length > MOST_CODE_LINES + 2;
  return new Set(
    lines.filter(({ kind, number }) => (kind === 'code' && isLong) || (isLog && from <= number && number <= to)),
  );
}

function cellsOf(row: string): string {
  const cells = plain(row).split('|');
  return cells
    .map((cell) => cell.trim())
    .filter(Boolean)
    .join(' · ');
}

/** A long sentence is split, after a clause where it has one. A Chinese character takes three bytes. */
function piecesOf(text: string): string[] {
  const most = Math.floor((MOST_BYTES * text.length) / Buffer.byteLength(text));
  if (text.length <= most * 1.3) return [text];
  const start = text.slice(0, most);
  const end =
    (/^.{40,}(?:[,;:—] |[，、；])/.exec(start) ?? /^.{40,} /.exec(start))?.[0] ?? start.replace(/[\ud800-\udbff]$/, '');
  return [end.trim(), ...piecesOf(text.slice(end.length))];
}
