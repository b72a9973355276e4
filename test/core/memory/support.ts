import { type Folder, repository } from '../../support/repository';

export const STORE = 'AgentCommands/WorkMemory';
export const COUPONS = `${STORE}/coupons`;

/** A repository that has one of the sample stores committed. */
export function sampleStore(name = 'en'): Folder {
  return repository().copyFixture(`workmemory/${name}`).commitAll();
}

/** The files that differ from HEAD, with git's letter for how. */
export function changesIn(folder: Folder): string[] {
  return folder
    .git('status', '--porcelain', '--untracked-files=all')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.trim().replace(`${STORE}/`, ''));
}

/** `leftoff memory`, with the words of `line` and then `more` as they are. */
export function memory(folder: Folder, line: string, ...more: string[]) {
  return folder.cli(['memory', ...line.split(' '), ...more]);
}

export function pitfall(more = {}) {
  return { topic: 'coupons', type: 'pitfall', title: 'Codes ignore case', body: 'Compare in lower case.', ...more };
}
