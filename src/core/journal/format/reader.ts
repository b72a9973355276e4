/** Reads blocks in every form that devlog-tracker has written. Nothing here fails: what is not understood is left out. */

import { kebabCase, oneLine } from '../../base/text';
import { parseTypedTime } from '../../base/time';
import { type Label, labelNamed, spellings } from './labels';
import { decode, sectionsIn } from './outline';
import {
  CARRIED_FIELDS,
  type Carried,
  type Checkpoint,
  HANDOFF_FIELDS,
  type IndexRow,
  type Round,
  type RoundStatus,
  SEGMENT_KINDS,
  type Segment,
  STATUSES,
} from './round';
import { readBody, textOf } from './text';

const HEADING = /^##[ \t]+Round[ \t]*#?(\d+)(.{0,200})/im;
const AUTHOR = /^.*\n<!-- leftoff: agent=([\w-]+)(?: session=(\S+))? -->/;

function readHeading(block: string): { number: number; at: string; agent?: string } {
  const [, number = 0, rest = ''] = HEADING.exec(block) ?? [];
  const [, at = '', agent] = /^[\s\p{Pd}−:：,.|·(]*(.*?)(?: · (\w+))?[\s#]*$/u.exec(rest) ?? [];
  return { number: Number(number), at: at.replace(/^([^(]*)\)$/, '$1'), agent };
}

/** The time in a round's heading, as written. */
export function readRoundTime(heading: string): string {
  return readHeading(heading).at;
}

/** In milliseconds; nothing for a heading whose time cannot be read. */
export function timeOf(at: string): number | undefined {
  return (/^\d{4}-\d\d-\d\dT/.test(at) && Date.parse(at)) || parseTypedTime(at)?.getTime();
}

/** However a person has cased or closed it. */
function isTitled(title: string, name: string): boolean {
  return title.toLowerCase().startsWith(name.toLowerCase()) && /^[\s:：#]*$/.test(title.slice(name.length));
}

export function isSegmentTitle(title: string): boolean {
  return spellings('segment').some((word) => title.toLowerCase().startsWith(word.toLowerCase()));
}

export function readRound(block: string, sections = sectionsIn(block, '###')): Round {
  const { number, at, agent: suffix } = readHeading(block);
  const [, agent = suffix ?? 'claude', session] = AUTHOR.exec(block) ?? [];
  const body = (name: string): string | undefined =>
    sections.find(({ title }) => title === name)?.body ?? sections.find(({ title }) => isTitled(title, name))?.body;
  const input = readBody(body('User Input') ?? '');
  const isInputCut = spellings('cut').includes(input.after);
  const carried = body('Session Handoff');
  const status = body('Status') ?? '';
  return {
    number,
    at,
    agent,
    session,
    input: unless('noPrompt', isInputCut ? input.text : textOf(body('User Input'))),
    isInputCut: isInputCut || undefined,
    segments: sections.filter(({ title }) => isSegmentTitle(title)).map(readSegment),
    summary: unless('none', textOf(body('Summary') ?? body('Response'))),
    reply: spellings('none').includes(body('Reply') ?? '') ? '' : textOf(body('Reply')),
    handoff: Object.fromEntries(
      fieldsIn(body('Handoff') ?? '', HANDOFF_FIELDS).map(([name, text]) => [name, textOf(text)]),
    ),
    sessionHandoff: carried === undefined ? undefined : readCarried(carried),
    status: statusIn(status),
    reason: /^\[reason: *(.*)\]/m.exec(status)?.[1],
  };
}

/** The body of a round's Status section. It is nearly always the last few bytes, which spares a pass over the round. */
export function statusSection(round: Buffer): string | undefined {
  // With no backtick below it, the heading cannot be inside a fence.
  const atEnd = /\n### Status\r?\n([^`#]*)$/.exec(round.toString('latin1', Math.max(0, round.length - 160)))?.[1];
  return atEnd?.trim() ?? sectionsIn(decode(round), '###').find(({ title }) => isTitled(title, 'Status'))?.body;
}

/** From the body of a round's Status section, where the first line counts. */
export function statusIn(body: string): RoundStatus | undefined {
  const [, word = ''] = /^[^a-z\n]*(in[ _-]progress|[a-z]+)/i.exec(body) ?? [];
  return STATUSES.find((known) => known === word.toUpperCase().replace(/[ -]/, '_'));
}

function unless(placeholder: Label, text: string): string {
  return spellings(placeholder).includes(text) ? '' : text;
}

function readSegment({ title, body }: { title: string; body: string }): Segment {
  return {
    kind: SEGMENT_KINDS.find((kind) => spellings(kind).some((ending) => title.endsWith(ending))),
    time: /\d\d?:\d\d/.exec(title)?.[0],
    text: textOf(body),
  };
}

/** Fields stand between tags, or in the legacy form below headings. */
function fieldsIn<Name extends Label>(body: string, names: readonly Name[]): [Name, string][] {
  if (!body) return [];
  const lines = body.split('\n');
  const bare = lines.map((line) => line.trim());
  const tagged = names.flatMap((name): [Name, string][] => {
    const from = bare.indexOf(`<${kebabCase(name)}>`);
    const to = from < 0 ? from : bare.indexOf(`</${kebabCase(name)}>`, from);
    return from >= 0 && to > from ? [[name, lines.slice(from + 1, to).join('\n')]] : [];
  });
  if (tagged.length > 0) return tagged;
  return [...sectionsIn(body, '###'), ...sectionsIn(body, '####')].flatMap(
    ({ title, body: text }): [Name, string][] => {
      const name = labelNamed(title, names);
      return name ? [[name, text]] : [];
    },
  );
}

/** A field's bullets with their wrapped lines, or else its lines. */
export function entriesOf(field = ''): string[] {
  const bullet = /^(?:[-*+•]|\d{1,3}[.)]) +/m;
  return field
    .split(bullet.test(field) ? bullet : '\n')
    .map(oneLine)
    .filter((entry) => entry && !labelNamed(entry, ['none']) && !/^(none|n\/a|無)[.。]?$/i.test(entry));
}

/** A session handoff, in a round or as `handoff.md`, or the body of a checkpoint. */
export function readCarried(body: string): Carried {
  const fields = new Map(fieldsIn(body, CARRIED_FIELDS));
  const list = (name: keyof Carried): string[] =>
    `\n${fields.get(name) ?? ''}`
      .split(/\n[-*+•] /)
      .map((entry) => unless('none', textOf(entry.replaceAll('\n  ', '\n').trim())))
      .filter(Boolean);
  return { decisions: list('decisions'), openQuestions: list('openQuestions'), failedAttempts: list('failedAttempts') };
}

export function readCheckpoint(block: string): Checkpoint {
  const [opening = ''] = block.split(/^### /m, 1);
  const [heading = '', ...rest] = opening.split('\n');
  return { heading: heading.slice(3).trim(), prose: textOf(rest.join('\n').trim()), ...readCarried(block) };
}

export function readIndex(block: string): IndexRow[] {
  return [...block.matchAll(/^[-*+] `([^`\n]+)`[：:]?(.*)$/gm)].map(([, file = '', rest = '']) => ({
    file,
    description: textOf((/kept_at [^，,]*[，,]?(.*)/.exec(rest)?.[1] ?? rest).trim()),
  }));
}
