import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bundle } from './bundle';

export const NOTICES = 'third-party-notices.txt';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(third.party.)?(licen[cs]es?|notices?|copying)\b/i;

/** The licences of the libraries in the bundles, which must ship with them. */
export function noticesFor(inputs: Bundle['inputs']): string {
  const folders = new Set(Object.keys(inputs).flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => NOTICE_FILE.test(name))
      .flatMap((entry) => filesOf(join(folder, entry.name), entry.isDirectory()))
      .map((path) => readFileSync(path, 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return `${notices.sort().join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}

function filesOf(path: string, isFolder: boolean): string[] {
  return isFolder ? readdirSync(path).map((name) => join(path, name)) : [path];
}
