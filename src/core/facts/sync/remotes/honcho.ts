/** Facts are a peer's conclusions about itself. Those take no metadata, so the label is their last line. */
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { Http, RemoteError } from '../http';
import type { Target } from '../targets';
import { allPages, type HeldNote, type Remote, remoteId } from './remote';

const PAGE_SIZE = 100;
const BEFORE_LABEL = '\nleftoff: ';

const conclusions = v.array(v.object({ id: remoteId, content: v.string(), created_at: v.string() }));
const conclusionPage = v.object({ items: conclusions, pages: v.number(), total: v.number() });

function noteFrom({ id, content }: { id: string; content: string }): HeldNote {
  const end = content.lastIndexOf(BEFORE_LABEL);
  return { id, content: content.slice(0, end), label: end < 0 ? '' : content.slice(end + BEFORE_LABEL.length) };
}

export function honcho(target: Target, key: string | undefined): Remote {
  const http = new Http(target, key, { Authorization: `Bearer ${key}` });
  const workspace = `/v3/workspaces/${target.workspace}`;
  const filters = { observer_id: target.user, observed_id: target.user };
  let isPrepared = false;
  const post = async <T>(schema: v.GenericSchema<unknown, T>, path: string, body: object): Promise<T> => {
    if (!isPrepared) {
      // Each of these creates what is missing, and leaves alone what is there.
      await http.read(v.unknown(), 'POST', '/v3/workspaces', { id: target.workspace });
      await http.read(v.unknown(), 'POST', `${workspace}/peers`, { id: target.user });
      isPrepared = true;
    }
    return http.read(schema, 'POST', `${workspace}/conclusions${path}`, body);
  };
  const readPages = async (only?: object) => {
    const cutAt = new Set<string>();
    let total = 0;
    const notes = await allPages(async (page) => {
      const body = { filters: { ...filters, ...only } };
      const reply = await post(conclusionPage, `/list?page=${page}&size=${PAGE_SIZE}`, body);
      const [last, hasMore] = [reply.items.at(-1), page < reply.pages];
      if (last && hasMore) cutAt.add(last.created_at);
      total = Math.max(total, reply.total);
      return { notes: reply.items.map(noteFrom), hasMore };
    });
    return { notes, total, cutAt };
  };
  return {
    batchSize: PAGE_SIZE,
    /**
     * Honcho orders by time alone, and a batch shares one. So where a page ends within a batch, the next may repeat
     * some of it and skip others. Asked for by its time, a batch fits on one page.
     */
    async list() {
      const { notes, total, cutAt } = await readPages();
      const all = new Map(notes.map((note) => [note.id, note]));
      for (const time of cutAt) {
        if (all.size >= total) break;
        for (const note of (await readPages({ created_at: { gte: time, lte: time } })).notes) all.set(note.id, note);
      }
      // What is missing would be sent a second time.
      if (all.size < total)
        throw new RemoteError(t`${target.url} listed only ${all.size} of ${total} facts.`, 'passing');
      return [...all.values()];
    },
    async add(notes) {
      const all = notes.map(({ content, label }) => ({
        content: content + BEFORE_LABEL + label,
        session_id: null,
        ...filters,
      }));
      await post(conclusions, '', { conclusions: all });
    },
    search: async (query, limit) => (await post(conclusions, '/query', { query, top_k: limit, filters })).map(noteFrom),
    delete: (id) => http.delete(`${workspace}/conclusions/${id}`),
  };
}
