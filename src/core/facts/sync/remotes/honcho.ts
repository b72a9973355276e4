/** Facts are a peer's conclusions about itself. Those take no metadata, so the label is their last line. */
import * as z from 'zod/mini';
import { Http } from '../http';
import type { Target } from '../targets';
import { allPages, type HeldNote, type Remote, remoteId } from './remote';

const PAGE_SIZE = 100;
const BEFORE_LABEL = '\nleftoff: ';

const conclusions = z.array(z.object({ id: remoteId, content: z.string() }));
const conclusionPage = z.object({ items: conclusions, pages: z.number() });

function noteFrom({ id, content }: { id: string; content: string }): HeldNote {
  const end = content.lastIndexOf(BEFORE_LABEL);
  return { id, content: content.slice(0, end), label: end < 0 ? '' : content.slice(end + BEFORE_LABEL.length) };
}

export function honcho(target: Target, key: string | undefined): Remote {
  const http = new Http(target, key, { Authorization: `Bearer ${key}` });
  const workspace = `/v3/workspaces/${target.workspace}`;
  const filters = { observer_id: target.user, observed_id: target.user };
  let isPrepared = false;
  const post = async <T>(schema: z.ZodMiniType<T>, path: string, body: object): Promise<T> => {
    if (!isPrepared) {
      // Each of these creates what is missing, and leaves alone what is there.
      await http.read(z.unknown(), 'POST', '/v3/workspaces', { id: target.workspace });
      await http.read(z.unknown(), 'POST', `${workspace}/peers`, { id: target.user });
      isPrepared = true;
    }
    return http.read(schema, 'POST', `${workspace}/conclusions${path}`, body);
  };
  return {
    batchSize: PAGE_SIZE,
    list: () =>
      allPages(async (page) => {
        const { items, pages } = await post(conclusionPage, `/list?page=${page}&size=${PAGE_SIZE}`, { filters });
        return { notes: items.map(noteFrom), hasMore: page < pages };
      }),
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
