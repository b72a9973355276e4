/** Writes blocks that devlog-tracker can read too. Each text is masked by itself, so that no mask can touch the structure. */
import type { Language } from '../../base/project/settings';
import { maskDeep } from '../../base/secrets/mask';
import { kebabCase } from '../../base/text';
import { zonedTime } from '../../base/time';
import { label } from './labels';
import { CARRIED_FIELDS, type Carried, HANDOFF_FIELDS, type Round } from './round';
import { prose, quote } from './text';

/** The agents that devlog-tracker knows. Its headings and file names name each but Claude Code. */
export const SUFFIXED_AGENTS = ['codex', 'cursor'];
export const ORIGINAL_AGENTS = ['claude', ...SUFFIXED_AGENTS];

/** `2026-03-02T09:15:00+0800` */
export function roundTime(time: Date): string {
  return zonedTime(time).replace(/\.\d+([+-]\d\d):/, '$1');
}

export function writeRound(unmasked: Round, language: Language): string {
  const round = maskDeep(unmasked);
  const { number, at, agent, session, input, handoff, sessionHandoff, reason } = round;
  const none = label('none', language);
  const fields = HANDOFF_FIELDS.flatMap((name) => (handoff[name] ? tagged(name, prose(handoff[name])) : []));
  const author = `<!-- leftoff: agent=${word(agent)}${session ? ` session=${word(session)}` : ''} -->`;
  const sections = [
    `## Round ${number} — ${at}${SUFFIXED_AGENTS.includes(agent) ? ` · ${agent}` : ''}\n${author}`,
    `### User Input\n${quote(input || label('noPrompt', language))}${round.isInputCut ? `\n${label('cut', language)}` : ''}`,
    ...round.segments.map(({ kind, time, text }, index) => {
      const title = `${label('segment', language)} ${index + 1}${time ? ` - ${time}` : ''}`;
      return `### ${title}${kind ? label(kind, language) : ''}\n${quote(text)}`;
    }),
    `### Summary\n${prose(round.summary) || none}`,
    `### Reply\n${round.reply ? quote(round.reply) : none}`,
    `### Handoff\n${tagged('handoff', fields.join('\n'))}`,
    sessionHandoff && `### Session Handoff\n${writeSessionHandoff(sessionHandoff, language)}`,
    `### Status\n${round.status ?? 'IN_PROGRESS'}${reason ? `\n[reason: ${word(reason)}]` : ''}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

export function writeSessionHandoff(carried: Carried, language: Language): string {
  return tagged('sessionHandoff', CARRIED_FIELDS.map((name) => tagged(name, list(carried[name], language))).join('\n'));
}

export function writeCheckpoint(first: number, last: number, carried: Carried, language: Language): string {
  const range = `Round ${first}-${last}`;
  const sections = CARRIED_FIELDS.map((name) => `### ${label(name, language)}\n${list(carried[name], language)}`);
  return `## Checkpoint${language === 'en' ? ` (${range})` : `（${range}）`}\n\n${sections.join('\n\n')}\n`;
}

/** What has to follow these bytes so that a heading comes after an empty line. */
export function gapAfter(bytes: Buffer, eol: string): string {
  const ending = bytes.subarray(-4).toString('latin1').replace(/\r\n?/g, '\n');
  if (!ending || ending === '\xef\xbb\xbf' || ending.endsWith('\n\n')) return '';
  return ending.endsWith('\n') ? eol : eol + eol;
}

function tagged(field: string, text: string): string {
  return `<${kebabCase(field)}>\n${text}\n</${kebabCase(field)}>`;
}

function list(entries: string[], language: Language): string {
  const lines = maskDeep(entries).map((entry) => `- ${prose(entry).replaceAll('\n', '\n  ')}`);
  return lines.join('\n') || `- ${label('none', language)}`;
}

function word(text: string): string {
  return text.replace(/[^\w:.-]+/g, '_');
}
