/** Reads a client's SQLite file, also while the client runs, and leaves nothing beside it. */
import { readBytes } from '../../../base/store/append';
import type { Connection } from './engine';
import { Pages } from './pages';

const MOST_TRIES = 3;

export function isDatabase(path: string): boolean {
  return readBytes(path, 0, 15).toString() === 'SQLite format 3';
}

/** `read` starts over if the client wrote meanwhile. Its last try stands, as the next reader sees a new version anyway. */
export async function readDatabase<T>(path: string, read: (connection: Connection) => Promise<T>): Promise<T> {
  const { connect } = await import('./engine');
  for (let tries = 1; ; tries++) {
    const pages = new Pages(path);
    const stands = (): boolean => tries === MOST_TRIES || !pages.isStale;
    try {
      const result = await connect(pages, read);
      if (stands()) return result;
    } catch (error) {
      if (stands()) throw error;
    } finally {
      pages.close();
    }
  }
}

export async function hasTable(connection: Connection, name: string): Promise<boolean> {
  return (await connection.all('SELECT name FROM sqlite_master WHERE name = ?', name)).length > 0;
}
