/** Someone who uses git, edits files by hand and fills the disk. One thing at a time, so git never meets a full disk. */
import { execFile } from 'node:child_process';
import { readFileSync, renameSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { listFolder, readText } from '../../src/core/base/store/read';
import { type Actor, BRANCHES, type Dice, type World } from './world';

export const TASK_FOLDER = '.git/leftoff/tasks';

/** The person's git runs between two marks in git's folder. A lock that appears at any other time is Leftoff's. */
function watchedGit({ root, env, ledger }: World): (...args: string[]) => Promise<void> {
  const mark = (name: string): void => writeFileSync(join(root, '.git', name), '');
  let isInUse = false;
  watch(join(root, '.git'), (_event, name) => {
    if (name === 'git-begins' || name === 'git-ends') isInUse = name === 'git-begins';
    if (name === 'index.lock' && !isInUse) ledger.faults.add("git's index was locked.");
  }).unref();
  return async (...args) => {
    mark('git-begins');
    await promisify(execFile)('git', args, { cwd: root, env }).then(
      () => ledger.count(`git ${args[0]}`),
      (error: Error) => ledger.faults.add(error.message),
    );
    mark('git-ends');
  };
}

/** Saves as editors do: by a rename, and only over the text that was opened. */
function editByHand({ root, ledger }: World, path: string, change: (text: string) => string): boolean {
  const [file, draft, local] = [join(root, path), join(root, '.git', 'hand-edit'), join(root, '.git/leftoff')];
  const opened = readText(file);
  if (opened === undefined || change(opened) === opened) return false;
  writeFileSync(draft, change(opened));
  // No program can keep a save that falls between its last look at a file and its rename.
  const isBeingReplaced = listFolder(local).some((name) => name.startsWith('staging-'));
  if (isBeingReplaced || readFileSync(file, 'utf8') !== opened) return false;
  renameSync(draft, file);
  ledger.count('hand edits');
  return true;
}

export function person(world: World): Actor {
  const { root, ledger, disk } = world;
  const git = watchedGit(world);
  const fileIn = (dice: Dice, folder: string, pattern: RegExp): string =>
    `${folder}/${dice.pick(listFolder(join(root, folder)).filter((name) => pattern.test(name)))}`;
  let commits = 0;

  const commit = async (): Promise<void> => {
    const path = `src/part-${++commits}.ts`;
    world.save(path, `export const part = ${commits};\n`);
    await git('add', path);
    await git('commit', '--message', `Add part ${commits}`);
  };
  const addStep = async (dice: Dice): Promise<void> => {
    const entry = ledger.attempt('item', 'hand');
    entry.isAcknowledged = editByHand(world, fileIn(dice, TASK_FOLDER, /^dev-task-state.*md$/), (text) =>
      text.replace(/^## /m, `## Next Steps\n\n- [ ] Ask finance about ${entry.word}\n\n## `),
    );
  };
  const mendLog = async (dice: Dice): Promise<void> => {
    editByHand(world, fileIn(dice, '.git/leftoff/journal', /^devlog.*md$/), (text) =>
      text.replace('Tuned the', 'Retuned all the'),
    );
  };
  const deeds = [
    commit,
    addStep,
    addStep,
    mendLog,
    (dice: Dice) => git('switch', dice.pick(BRANCHES)),
    (dice: Dice) => git('rebase', '--force-rebase', dice.pick(BRANCHES)),
    async (dice: Dice) => {
      if (disk) await disk.fillWhile(dice.below(12), () => sleep(2500)).then(() => ledger.count('full disks'));
    },
  ];
  return { name: 'person', rest: 2500, step: (dice) => dice.pick(deeds)(dice) };
}
