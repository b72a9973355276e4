import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { readDisposableJson } from '../../base/store/user-file';
import type { Approvals } from '../client';
import { fieldsOf, listOf } from '../events/payload';

export const approvals: Approvals = {
  missing({ home, hooks, entries }) {
    if (hooks.get(['hooks_auto_accept']) === true) return undefined;
    const allowed = listOf(fieldsOf(readDisposableJson(join(home, 'shell-hooks-allowlist.json'))).approvals);
    const commands = allowed.map((approval) => fieldsOf(approval).command);
    if (entries.every(({ command }) => commands.includes(command))) return undefined;
    return {
      problem: t`Hermes skips the hooks until you allow them.`,
      fix: t`Start \`hermes\` in a terminal and say yes.`,
    };
  },
};
