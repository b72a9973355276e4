/** The brief as a page. It is built from escaped text, so what someone stored can be no tag, image or link. */

import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { shownLanguage } from '../../core/base/locale';
import type { Action, Brief, Entry, Section } from '../../core/brief/sections/part';
import { operationNamed } from '../../core/catalog';
import { CODE_SPAN, entity } from '../../core/text/markdown/inline';

const STYLE = `
  body { max-width: 46em; padding: 0.5em 1.8em 2em; line-height: 1.5; overflow-wrap: anywhere; }
  h1 { font-size: 1.4em; font-weight: 600; margin: 0.7em 0 0.1em; }
  h2 { font-size: 0.85em; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase; margin: 1.7em 0 0.4em;
    padding-bottom: 0.25em; border-bottom: 1px solid var(--vscode-panel-border); }
  h2, h1 + p, b, small, ul + p { color: var(--vscode-descriptionForeground); }
  p, ul { margin: 0.25em 0; }
  ul { padding-left: 1.3em; }
  li { margin: 0.25em 0; }
  b { font-weight: 400; }
  small { display: block; font-size: 1em; }
  ul + p { margin-top: 2em; }
  code { font-family: var(--vscode-editor-font-family); font-size: 0.92em; }
`;

const INLINE = new RegExp(`${CODE_SPAN}|[&<>"']`, 'gu');

/** `root` is the project that the links act on. */
export function briefPage({ title, sections }: Brief, root: string): string {
  const nonce = randomUUID();
  // That line is for an agent.
  const body = sections.filter(({ id }) => id !== 'background').map((section) => sectionHtml(section, root));
  return `<!DOCTYPE html>
<html lang="${shownLanguage()}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'">
<title>${t`Brief`}</title><style nonce="${nonce}">${STYLE}</style></head>
<body><h1>${inline(title)}</h1>${body.join('')}</body></html>`;
}

function sectionHtml({ title, entries }: Section, root: string): string {
  const each = (tag: string): string => entries.map((entry) => `<${tag}>${entryHtml(entry, root)}</${tag}>`).join('');
  return title ? `<h2>${inline(title)}</h2><ul>${each('li')}</ul>` : each('p');
}

function entryHtml({ text, label, isUrgent, caveat, details = [], action }: Entry, root: string): string {
  const tag = isUrgent ? 'strong' : 'b';
  return [
    label ? t`${`<${tag}>${inline(label)}</${tag}>`}: ${inline(text)}` : inline(text),
    caveat ? ` (<strong>${inline(caveat)}</strong>)` : '',
    action ? ` ${actionHtml(action, root)}` : '',
    ...details.map((detail) => `<small>${inline(t`${detail.label}: ${detail.text}`)}</small>`),
  ].join('');
}

/** A link stands in for a command line, as someone in the editor may have no `leftoff` command. */
function actionHtml({ command, title, fix }: Action, root: string): string {
  if (!fix) return `${title ? t`${inline(title)}: ${''}` : ''}<code>${escaped(command)}</code>`;
  const name = title ?? t(operationNamed(fix.operation).title);
  const request = JSON.stringify([{ root, input: { fixes: [{ ...fix, title: name }] } }]);
  return `<a href="${escaped(`command:leftoff.applyFix?${encodeURIComponent(request)}`)}">${escaped(name)}</a>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, entity);
}

function inline(text: string): string {
  return text.replace(INLINE, (match, _ticks, code?: string) =>
    code ? `<code>${escaped(code)}</code>` : entity(match),
  );
}
