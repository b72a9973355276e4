/** A report as a page to read. It is built from escaped text, so what someone stored can be no tag, image or link. */
import { randomUUID } from 'node:crypto';
import { shownLanguage } from '../core/base/locale';
import { entity } from '../core/text/markdown/inline';

export interface ReportLink {
  title: string;
  command: 'applyFix' | 'reveal';
  input: object;
}

interface Line {
  text: string;
  links?: ReportLink[];
}

interface Report {
  title: string;
  lead?: Line;
  /** A list without lines is left out, and so is a section without lists. */
  sections: { title?: string; lists: { title: string; lines: Line[] }[] }[];
}

const STYLE = `
  body { max-width: 46em; padding: 1em 1.8em 2em; line-height: 1.5; overflow-wrap: anywhere; }
  h1, h2, h3 { font-weight: 600; margin: 1.1em 0 0.2em; }
  h1 { font-size: 1.4em; margin-top: 0; }
  h2 { font-size: 1.15em; border-bottom: 1px solid var(--vscode-panel-border); }
  h3 { font-size: 1em; color: var(--vscode-descriptionForeground); }
  ul { margin: 0; padding-left: 1.3em; }
  li { margin-top: 0.3em; }
  a { margin-left: 0.8em; }
`;

/** `root` is the project that the links act on. */
export function reportPage({ title, lead, sections }: Report, root: string): string {
  const text = (plain: string): string => plain.replace(/[&<>"']/g, entity);
  const tag = (name: string, plain?: string): string => (plain ? `<${name}>${text(plain)}</${name}>` : '');
  const link = ({ title, command, input }: ReportLink): string =>
    ` <a href="command:leftoff.${command}?${text(encodeURIComponent(JSON.stringify([{ root, input }])))}">${text(title)}</a>`;
  const line = (name: string, each: Line): string =>
    `<${name}>${text(each.text)}${each.links?.map(link).join('') ?? ''}</${name}>`;
  const body = sections.map((section) => {
    const lists = section.lists.map(({ title, lines }) => {
      const items = lines.map((each) => line('li', each)).join('');
      return items && `${tag('h3', title)}<ul>${items}</ul>`;
    });
    return lists.some(Boolean) ? tag('h2', section.title) + lists.join('') : '';
  });
  const nonce = randomUUID();
  return `<!DOCTYPE html><html lang="${shownLanguage()}"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'">
<style nonce="${nonce}">${STYLE}</style>${tag('h1', title)}${lead ? line('p', lead) : ''}${body.join('')}</html>`;
}
