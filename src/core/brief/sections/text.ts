/** The brief as Markdown, for a terminal or an agent. */
import { t } from '@vscode/l10n';
import type { Brief, BriefEntry, Section } from './part';

export function briefText({ title, sections }: Brief): string {
  const text = sections.map(sectionText).join('');
  // What stands under the title belongs to it.
  return (title ? `# ${title}${sections[0]?.title ? '\n' : ''}${text}` : text).trim();
}

export function sectionText({ title, entries }: Pick<Section, 'title' | 'entries'>): string {
  return openingOf(title) + entries.map((entry) => lineOf(entry, title)).join('');
}

export function openingOf(title: string | undefined): string {
  return title ? `\n## ${title}\n` : '\n';
}

export function lineOf(entry: BriefEntry, title?: string): string {
  const { text, label, isUrgent, when, details = [], id, caveat, action } = entry;
  const labelled = label ? t`${isUrgent ? `**${label}**` : label}: ${text}` : text;
  const remarks = [
    when ? ` (${when})` : '',
    ...details.map((detail) => ` — ${t`${detail.label}: ${detail.text}`}`),
    id ? ` [${id}]` : '',
    caveat ? ` (**${caveat}**)` : '',
    action ? t`${action.title ? ` ${action.title}` : ''}: ${`\`${action.command}\``}` : '',
  ];
  return `${title ? '- ' : ''}${labelled}${remarks.join('')}\n`;
}
