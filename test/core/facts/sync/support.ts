import { execFile } from 'node:child_process';
import { inject, onTestFinished } from 'vitest';
import { SERVICES } from '../../../../src/core/facts/sync/services';
import { KEY, MemoryService } from '../../../support/memory-service';
import { Folder } from '../../../support/repository';
import { Home } from '../support';

for (const { keyVariable } of Object.values(SERVICES)) process.env[keyVariable] = KEY;

export async function startService() {
  const service = await new MemoryService().start();
  onTestFinished(() => service.stop());
  return service;
}

export const run = (name, input = {}) => new Folder().run(name, input);

/** A new home that syncs with these services, all on the one server. */
export async function machine({ url }, ...services) {
  const home = new Home().enter();
  for (const service of services) await run('setUpSync', { service, url, yes: true });
  return home;
}

export async function sync(home?: Home) {
  home?.enter();
  return (await run('sync')).targets[0];
}

/** The built CLI, without blocking this process, which is also the server. */
export function leftoff(folder, ...args): Promise<{ status: number; stdout: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [inject('cli'), ...args], { cwd: folder.root }, (error, stdout) =>
      resolve({ status: Number(error?.code ?? 0), stdout }),
    );
  });
}

export function withRisks(folder, amount) {
  const risks = Array.from({ length: amount }, (_, number) => `- Till ${number} is slow\n`);
  return folder.editState((text) => `## Risks\n${risks.join('')}\n${text}`).run('save');
}
