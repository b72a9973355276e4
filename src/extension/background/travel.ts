/** The calls about other machines that are no operations. */
import { t } from '@vscode/l10n';
import { type Caller, openContext } from '../../core/invoke';

const keys = () => import('../../core/travel/key');

export const travelCalls = {
  hasKey: async () => Boolean((await keys()).findKey()),

  async showKey() {
    const { keepKey, spellKey } = await keys();
    return spellKey(keepKey());
  },

  takeKey: async (typed: string) => (await import('../../core/travel/key-command')).takeKey(typed, t`What you entered`),

  async pushesOnPause(caller: Caller) {
    const { readClone } = await import('../../core/travel/clone');
    return Boolean(readClone((await openContext(caller)).project).setUp.onPause);
  },

  async lookForWork(caller: Caller) {
    if (!(await travelCalls.pushesOnPause(caller))) return undefined;
    return (await import('../../core/travel/look')).lookForWork(await openContext(caller));
  },
};
