/** The editor with the packaged extension, whose installed copy is changed so that it can be measured. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Workbench } from '../../../test/editor/workbench';
import { openBrowser } from '../../editor/browser';
import { startCodeServer } from '../../editor/code-server';
import type { Profile } from '../../editor/profile';

export interface Installed {
  profile: Profile;
  /** Opens the project in a new browser, which restores nothing, and acts once the editor's own start-up has settled. */
  visit(action: (workbench: Workbench) => Promise<void>, scriptForEachFrame?: string): Promise<void>;
  stop(): void;
}

export interface Manifest {
  main: string;
  contributes: { keybindings: object[] };
}

const SETTLING = 6000;

/** Without its start-up event, the copy activates when its views are opened. */
export async function install(
  vsix: string,
  project: string,
  change: (manifest: Manifest, folder: string) => void = () => {},
): Promise<Installed> {
  const server = await startCodeServer({ vsix });
  const extensions = join(server.profile.path, 'extensions');
  const folder = join(extensions, readdirSync(extensions).find((name) => name.startsWith('leftoff.')) ?? '');
  const manifest = { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), activationEvents: [] };
  change(manifest, folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  return {
    profile: server.profile,
    async visit(action, scriptForEachFrame) {
      const { page, close } = await openBrowser(server);
      const workbench = new Workbench(page);
      if (scriptForEachFrame) await page.addInitScript(scriptForEachFrame);
      await page.goto(server.url(project));
      await workbench.openViewContainer('Explorer');
      // The branch shows once the other extensions are running.
      await page.locator('.statusbar-item[id="status.scm.0"]').waitFor();
      await sleep(SETTLING);
      await action(workbench).catch(async (error) => {
        await workbench.screenshot('test-results/bench.png');
        throw error;
      });
      // Leaving the page ends its extension host.
      await page.goto('about:blank');
      await close();
    },
    stop: server.stop,
  };
}
