/** Whose a transcript is, by its content. */

import { basename } from 'node:path';
import { AGENT_NAMES, AGENTS, type AgentName } from '../clients/clients';
import { folderBehind } from '../clients/records/aliases';
import type { Format, Header } from '../clients/records/format';
import { readDatabase } from '../clients/records/sqlite/database';
import { kindIn } from './stores/databases';
import { rowsOf } from './stream/file';

export interface Identity extends Header {
  agent: AgentName;
  id: string;
  /** The folders that it counts as a session of, or their aliases. */
  places: string[];
}

const MAX_ROWS = 5000;
const MAX_CLUES = 20;

/** What was said first holds. */
function merged(known: Header, added: Header = {}): Header {
  const clues = [...new Set([...(known.clues ?? []), ...(added.clues ?? [])])].slice(0, MAX_CLUES);
  const alias = known.alias ?? added.alias;
  const isNews = alias && (added.alias || clues.length > (known.clues?.length ?? 0));
  const folder = known.folder ?? added.folder ?? (isNews ? folderBehind(alias, clues) : undefined);
  return { id: known.id ?? added.id, parent: known.parent ?? added.parent, folder, alias, clues };
}

interface Reader {
  agent: AgentName;
  format: Format;
}

let loaded: Promise<Reader[]> | undefined;

function loadReaders(): Promise<Reader[]> {
  loaded ??= Promise.all(AGENT_NAMES.map(async (agent) => ({ agent, ...(await AGENTS[agent].transcript()) })));
  return loaded;
}

/** Nothing for a file that is no transcript, or not yet. */
export async function identify(path: string): Promise<Identity | undefined> {
  const readers = await loadReaders();
  let reader: Reader | undefined;
  let header: Header = {};
  let rows = 0;
  for (const { record = {} } of rowsOf(path)) {
    if (++rows > MAX_ROWS) break;
    if (!reader) {
      reader = readers.find(({ format }) => format.identify(record));
      if (!reader) continue;
      header = reader.format.surroundings?.(path) ?? {};
    }
    header = merged(header, reader.format.identify(record));
    if (header.folder && (header.id || !reader.format.tellsIdLate)) break;
  }
  if (!reader) return undefined;
  const { agent, format } = reader;
  const name = basename(path).replace(/\.jsonl?(\.zst)?$/, '');
  const places = format.foldersOf?.(header) ?? [header.folder ?? header.alias ?? []].flat();
  return { ...header, agent, id: format.idOf?.(path, name) ?? header.id ?? name, places };
}

/** The latest session in a client's database. */
export async function identifyDatabase(path: string): Promise<Pick<Identity, 'agent' | 'id' | 'folder'> | undefined> {
  const readers = await loadReaders();
  return readDatabase(path, async (connection) => {
    for (const { agent, format } of readers) {
      const sessions = await (await kindIn(connection, format))?.sessions(connection, { path }, () => true);
      const [latest] = sessions?.sort((one, other) => other.modifiedAt - one.modifiedAt) ?? [];
      if (latest) return { ...latest, agent };
    }
    return undefined;
  });
}
