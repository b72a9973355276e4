import { t } from '@vscode/l10n';
import { shellWord } from '../base/text';
import { operationNamed } from '../catalog';
import { commandWords } from '../operation';
import type { Finding, Fix } from './finding';

/** The fix as a command line. What the person still has to write stands in angle brackets. */
export function fixCommand({ operation: name, input }: Fix): string {
  const spell = (text: string, field: string): string => (text ? shellWord(text) : `<${field}>`);
  return ['leftoff', ...commandWords(operationNamed(name), input, spell)].join(' ');
}

/** What to do about a finding, as command lines. */
export function remediesOf({ fix, otherFix, command }: Finding): { title: string; command: string }[] {
  const fixes = [fix, otherFix].flatMap((each) => (each ? { title: each.title, command: fixCommand(each) } : []));
  return command ? [...fixes, { title: fixes.length > 0 ? t`Or` : t`Next`, command }] : fixes;
}
