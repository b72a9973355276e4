import { t } from '@vscode/l10n';
import { RemoteError } from '../http';
import { type Keys, keyName, SERVICES } from '../services';
import type { Target } from '../targets';
import { honcho } from './honcho';
import { hostedMem0, mem0Server } from './mem0';
import type { Remote } from './remote';

const REMOTES = { mem0: hostedMem0, 'mem0-server': mem0Server, honcho };

export function connect(target: Target, keys: Keys): Remote {
  const { service } = target;
  const { url, keyVariable } = SERVICES[service];
  const key = (keys[keyName(target)] || process.env[keyVariable])?.trim() || undefined;
  // A server of one's own may run without keys.
  if (!key && target.url === url) {
    throw new RemoteError(t`There is no key. Set ${keyVariable}, or run "Set Up Sync" in the editor.`, 'setup');
  }
  if (key && /[^!-~]/.test(key)) {
    throw new RemoteError(t`The key holds a space or another character that no key has. Copy it again.`, 'setup');
  }
  return REMOTES[service](target, key);
}
