/** Takes from an outcome's text, which is worded for the command line, what the editor shows. It may be in Chinese. */
import { t } from '@vscode/l10n';

/** What follows it is advice for the command line. */
export function firstSentence(text: string): string {
  return /^("[^"\n]*"|「[^「」\n]*」|.)*?(\.(?= )|。|$)/m.exec(text)?.[0] ?? text;
}

/** A dialog has no use for a closing clause that names an option, and would show backticks as they are. */
export function withoutCommandLine(text: string): string {
  return text.replace(/[;；][^;；.。\n]*(?<![\w-])--[a-z][^.。\n]*/g, '').replaceAll('`', '');
}

/** An error's later sentences may advise an option, which the editor lacks. The log has the whole text. */
export function withoutOptions(text: string): string {
  const first = firstSentence(text);
  if (!text.startsWith(first) || text.includes('\n')) return text;
  const later = text.slice(first.length).split(/(?<=\.(?= )|。)/);
  return first + later.filter((sentence) => !/(?<![\w-])--[a-z]/.test(sentence)).join('');
}

export function lastLine(text: string): string {
  return text.slice(text.lastIndexOf('\n') + 1);
}

/** The line of `snapshotNotice` that says that a save kept no snapshot. */
export function snapshotFailure(text: string): string | undefined {
  const lead = t`\nNo snapshot of the uncommitted work was kept. ${''}`.trim();
  return text.split('\n').find((line) => line.startsWith(lead));
}
