/** What kept topics and lessons are called. */

import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import { sentencesOf } from '../../text/sentences';

const MAX_NAME = 64;

/** The part between `devlog.` and `.md`, from that part or from a file's name. It is valid on every system. */
export function topicName(typed: string): string {
  const bare = typed.trim().replace(/^(\.devlog[\\/])?devlog\.(?!md$)|\.md$/gi, '');
  const name = bare
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}._]+/gu, '-')
    .replace(/^[-.]+|[-.]$/g, '');
  if (!name || /[\\/]|\.\./.test(bare) || name.length > MAX_NAME || /^(devlog|archive|lessons(\..*)?)$/i.test(name)) {
    throw new LeftoffError(
      'bad-input',
      t`"${typed}" cannot name a topic. Give up to ${MAX_NAME} letters, digits and dashes, other than "archive" and "lessons".`,
    );
  }
  return name;
}

/** Masked, and short enough for a row of an index. */
export function firstSentence(text: string): string {
  return shorten(sentencesOf(oneLine(maskSecrets(text)))[0] ?? '', 160);
}

/** Some file systems tell neither letter case nor Unicode forms apart. */
export function isSameName(a: string, b: string): boolean {
  return a.normalize('NFC').toLowerCase() === b.normalize('NFC').toLowerCase();
}
