import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listFolder } from '../../src/core/base/store/read';
import type { Actor, World } from './world';

export function killer({ root, processes, ledger }: World): Actor {
  const folder = join(root, '.git/leftoff');
  const watcher = watch(folder).unref();
  return {
    name: 'killer',
    rest: 8000,
    async step(dice) {
      const [isAimed, delay, victim] = [dice.below(3) > 0, dice.below(40), dice.below(100)];
      // A process spends most of its life starting. To hit a write, wait for one and kill all who may be making it.
      if (isAimed) await Promise.race([once(watcher, 'change'), sleep(3000)]).then(() => sleep(delay));
      const running = [...processes.running];
      for (const child of running.filter((_, index) => isAimed || index === victim % running.length)) {
        if (child.kill('SIGKILL')) ledger.count('processes killed');
      }
      await sleep(500);
      const isHalfDone = (name: string): boolean => listFolder(join(folder, name)).includes('plan.json');
      if (listFolder(folder).some(isHalfDone)) ledger.count('kills that left a write half done');
    },
  };
}
