import { t } from '@vscode/l10n';
import { term } from '../../base/terms';
import { quoted } from '../../task/quoted';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import type { Finding, Fix } from '../finding';

/** A pull keeps both machines' wordings of an item, and only a person can tell which is right. */
export function twoWordings({ path, items, document }: Task): Finding[] {
  const marked = [...document.meta.entries].filter(([, { text }]) => text.includes('"rivalOf"'));
  return (marked.length > 0 ? items : []).flatMap((theirs): Finding[] => {
    const rivalOf = readStamp(document.meta, theirs.id)?.rivalOf;
    const ours = items.find(({ id }) => id === rivalOf);
    if (!ours || [ours, theirs].some(({ done, superseded }) => done || superseded)) return [];
    const keep = (title: string, other: string): Fix => ({ title, operation: 'forget', input: { id: other } });
    return [
      {
        code: 'two-wordings',
        severity: 'warning',
        message: t`Two machines reworded one ${term(ours.kind)}: ${quoted(ours)} and ${quoted(theirs)}.`,
        path,
        line: theirs.line,
        item: theirs.id,
        basis: [ours.text, theirs.text].join(),
        fix: keep(t`Keep the first`, theirs.id),
        otherFix: keep(t`Keep the second`, ours.id),
      },
    ];
  });
}
