/** What noting the edits costs in git processes and on the disk. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Workbench } from '../../../test/editor/workbench';
import { writeFiles } from '../../support/files';
import { sentence } from '../project';

/** Longer than the checks that follow a command or a change on the disk. */
const QUIET = 6000;

export class TrailBench {
  private gitsWhileTyping = 0;

  constructor(
    project: string,
    private readonly home: string,
    private readonly countGit: () => number,
  ) {
    const line = `${sentence()}\n`;
    writeFiles(project, { 'small.txt': line.repeat(500), 'large.txt': line.repeat(5e6 / line.length) });
  }

  async type(workbench: Workbench, size: 'small' | 'large'): Promise<void> {
    await workbench.openFile(`${size}.txt`);
    await sleep(QUIET);
    const before = this.countGit();
    for (let bursts = 0; bursts < 3; bursts++) {
      await workbench.page.keyboard.type(`${sentence()}\n`, { delay: 30 });
      await sleep(1500);
    }
    this.gitsWhileTyping += this.countGit() - before;
    await workbench.runCommand('File: Save');
  }

  print(): void {
    const gits = this.gitsWhileTyping;
    const files = readdirSync(this.home, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /trail.*json$/.test(name),
    );
    const bytes = files.reduce((sum, name) => sum + statSync(join(this.home, name)).size, 0);
    console.log(`  git processes while typing: ${gits}   target 0  ${gits ? 'MISSED' : 'met'}`);
    console.log(`  the trail on the disk: ${Math.ceil(bytes / 1024)} KB`);
  }
}
