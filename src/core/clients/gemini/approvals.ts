import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { pathWithin, realPath } from '../../base/store/containment';
import { readDisposableJson } from '../../base/store/user-file';
import type { Approvals, Installed } from '../client';
import { fieldsOf, listOf } from '../events/payload';

/** The rule for the nearest folder decides. */
function trustsFolder({ root, home, hooks: settings }: Installed): boolean {
  if (settings.get(['security', 'folderTrust', 'enabled']) === false) return true;
  if (process.env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  const file = process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(home, 'trustedFolders.json');
  const [nearest] = Object.entries(fieldsOf(readDisposableJson(file)))
    .filter(
      ([path, rule]) => pathWithin(realPath(resolve(path, rule === 'TRUST_PARENT' ? '..' : '.')), root) !== undefined,
    )
    .sort(([a], [b]) => b.length - a.length);
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}

export const approvals: Approvals = {
  missing(installed) {
    if (trustsFolder(installed)) return undefined;
    return {
      problem: t`Gemini CLI runs no hooks in a folder that it does not trust.`,
      fix: t`Start \`gemini\` here and trust the folder.`,
    };
  },
  isSwitchedOff: ({ command }, _installed, layers) =>
    layers.some((file) => listOf(file.get(['hooksConfig', 'disabled'])).includes(command)),
};
