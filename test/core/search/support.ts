import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHES } from '../../../src/core/base/project/folders';

export async function hits(shop, query, filters = {}) {
  return (await shop.run('search', { query, ...filters })).hits;
}

export async function titles(shop, query, filters) {
  return (await hits(shop, query, filters)).map(({ title }) => title);
}

/** Work-memory files, from `{ title: body }`. A file is named after its place in the list. */
export function fragments(bodies, topic = 'shop') {
  return Object.fromEntries(
    Object.entries(bodies).map(([title, body], at) => [
      `docs/work-memory/${topic}/f${at}.md`,
      `---\ntitle: ${title}\ntype: pitfall\n---\n\n${body}\n`,
    ]),
  );
}

export function indexFiles(shop) {
  return filesIn(CACHES.search.folder(shop));
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}
