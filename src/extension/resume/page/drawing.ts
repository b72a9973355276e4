/** The page's markup is built from escaped text, so what someone stored can be no tag, image, link or button. */
import { t } from '@vscode/l10n';
import { contentHash } from '../../../core/base/hash';
import type { BriefEntry } from '../../../core/brief/sections/part';
import { operationNamed } from '../../../core/catalog';
import { CODE_SPAN, entity } from '../../../core/text/markdown/inline';
import { commandsIn } from '../../../core/text/shell';
import type { FilePlace } from '../../projects/files';

/** What a click does. */
export type Act = { open: FilePlace } | { command: string; input: object } | { git: string[]; line: string };

/** These run a command that someone stored. */
const NEVER_BUTTONS = ['runTests', 'verifyClaim'];
const INLINE = new RegExp(`${CODE_SPAN}|[&<>"']`, 'gu');

/** One version of the page. Its script can only name an act that was drawn. */
export class Drawing {
  readonly acts = new Map<string, Act>();

  /** The attribute that makes an element do this. */
  does(act: Act): string {
    const key = keyOf(act);
    this.acts.set(key, act);
    return `data-key="${key}"`;
  }

  button(title: string, act: Act, style = ''): string {
    return `<button class="${style}" ${this.does(act)}>${inline(title)}</button>`;
  }

  actOf({ action }: BriefEntry): Act | undefined {
    if (!action) return undefined;
    const { fix, command } = action;
    if (fix) return NEVER_BUTTONS.includes(fix.operation) ? undefined : { command: fix.operation, input: fix.input };
    const [[program, ...git] = [], another] = commandsIn(command);
    // The editor would put a value in the place of `${name}`.
    return program === 'git' && !another && !command.includes('${') ? { git, line: command } : undefined;
  }

  /** A button stands in for a command line, as someone in the editor may have no `leftoff` command. */
  action(entry: BriefEntry, style?: string): string {
    const { command = '', title, fix } = entry.action ?? {};
    const act = this.actOf(entry);
    if (act) return this.button(fix ? (title ?? t(operationNamed(fix.operation).title)) : command, act, style);
    return command && !command.startsWith('leftoff ') ? `<code>${escaped(command)}</code>` : '';
  }

  /** `end` is markup. */
  entry(entry: BriefEntry, end = this.action(entry)): string {
    const { text, label, isUrgent, when, caveat, details = [] } = entry;
    return [
      label ? `<span class="label${isUrgent ? ' urgent' : ''}">${inline(label)}</span> ` : '',
      `<span class="text">${inline(text)}</span>`,
      when ? ` <time>${escaped(when)}</time>` : '',
      caveat ? ` <span class="urgent">${inline(caveat)}</span>` : '',
      ...details.map((detail) => `<small>${inline(t`${detail.label}: ${detail.text}`)}</small>`),
      end && `<div class="actions">${end}</div>`,
    ].join('');
  }

  step(entry: BriefEntry, task: string | undefined, isDone = false): string {
    const act = { command: isDone ? 'reopen' : 'tickStep', input: { id: entry.id, task } };
    const name = escaped(t`Done: ${entry.text}`);
    const box = `<input type="checkbox" aria-label="${name}" ${this.does(act)}${isDone ? ' checked' : ''}>`;
    return `<div class="step">${box}<div>${this.entry(entry)}</div></div>`;
  }
}

export function keyOf(act: Act | undefined): string {
  return contentHash(JSON.stringify(act ?? null));
}

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, entity);
}

export function inline(text: string): string {
  return text.replace(INLINE, (match, _ticks, code?: string) =>
    code ? `<code>${escaped(code)}</code>` : entity(match),
  );
}
