import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import type { HookEntry } from '../../agents/install/hook-entries';
import { realPath } from '../../base/store/containment';
import type { Approvals, Installed, Trouble } from '../client';
import { fieldsOf, type Payload } from '../events/payload';
import { codex } from './client';

function snakeCase(event: string): string {
  return event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
}

/** What Codex has noted about the hook at this place. */
function stateOf({ event, path }: HookEntry, { home, hooks, config }: Installed): Payload {
  const files = [hooks.path, join(realPath(home), 'hooks.json')];
  const keys = files.map((file) => `${file}:${snakeCase(event)}:${path[2]}:${path[4]}`);
  return fieldsOf(keys.map((key) => config.get(['hooks', 'state', key])).find(Boolean));
}

/** Codex hashes the hook as JSON with sorted keys. */
function hashOf({ event, command, path }: HookEntry, { hooks }: Installed): string {
  const hook = { async: false, command, timeout: hooks.get([...path, 'timeout']), type: 'command' };
  const identity = JSON.stringify({ event_name: snakeCase(event), hooks: [hook] });
  return `sha256:${createHash('sha256').update(identity).digest('hex')}`;
}

function untrusted(): Trouble {
  return {
    problem: t`Codex skips the hooks until you trust them.`,
    fix: t`Start \`codex\` and approve them in /hooks.`,
  };
}

export const approvals: Approvals = {
  missing(installed) {
    const isTrusted = (entry: HookEntry): boolean =>
      stateOf(entry, installed).trusted_hash === hashOf(entry, installed);
    return installed.entries.every(isTrusted) ? undefined : untrusted();
  },
  missingForPlugin({ config }) {
    const states = Object.entries(fieldsOf(config.get(['hooks', 'state'])));
    const trusted = states.filter(([key, state]) => key.startsWith('leftoff@') && fieldsOf(state).trusted_hash);
    return trusted.length < Object.keys(codex.events).length ? untrusted() : undefined;
  },
  isSwitchedOff: (entry, installed) => stateOf(entry, installed).enabled === false,
  afterMove: () =>
    t`Codex will want new trust for the hooks that came after Leftoff's. Start \`codex\` and see /hooks.`,
};
