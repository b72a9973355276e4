/** The hosted mem0 and the self-hosted one. They share the shape of a memory, and little else. */
import { crc32 } from 'node:zlib';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { contentHash } from '../../../base/hash';
import { HOUR } from '../../../base/time';
import { Http, RemoteError } from '../http';
import type { Target } from '../targets';
import type { Note } from '../wire';
import { allPages, type HeldNote, type Remote, remoteId } from './remote';

const PAGE_SIZE = 200;
/** The self-hosted server has no pages, and lists no more than this. So notes are spread over several runs. */
const SERVER_LIST_LIMIT = 1000;
const SERVER_RUNS = 64;

const memories = v.object({
  results: v.array(
    v.object({
      id: remoteId,
      memory: v.nullish(v.string()),
      metadata: v.fallback(v.object({ leftoff: v.string() }), { leftoff: '' }),
    }),
  ),
  next: v.optional(v.unknown()),
});

function notesIn({ results }: v.InferOutput<typeof memories>): HeldNote[] {
  return results.map(({ id, memory, metadata }) => ({ id, content: memory ?? '', label: metadata.leftoff }));
}

function memoryFrom({ content, label }: Note, user: string): object {
  // Without `infer: false` a model would reword the fact, or drop it.
  return { messages: [{ role: 'user', content }], user_id: user, metadata: { leftoff: label }, infer: false };
}

/** The hosted mem0 drops a text that it holds already, whatever the metadata. Readers skip the added line. */
function withOwnText({ content, label }: Note): Note {
  return { content: `${content}\nref: ${contentHash(label)}`, label };
}

export function hostedMem0(target: Target, key: string | undefined): Remote {
  const http = new Http(target, key, { Authorization: `Token ${key}` });
  const filters = { user_id: target.user };
  return {
    batchSize: 1,
    queueTime: HOUR,
    list: () =>
      allPages(async (page) => {
        const reply = await http.read(memories, 'POST', `/v3/memories/?page=${page}&page_size=${PAGE_SIZE}`, {
          filters,
        });
        // The address in `next` is the server's word, and is not followed.
        return { notes: notesIn(reply), hasMore: Boolean(reply.next) };
      }),
    async add(notes) {
      for (const note of notes)
        await http.read(v.unknown(), 'POST', '/v3/memories/add/', memoryFrom(withOwnText(note), target.user));
    },
    async search(query, limit) {
      const body = { query, output_format: 'v1.1', top_k: limit, filters };
      return notesIn(await http.read(memories, 'POST', '/v3/memories/search/', body));
    },
    delete: (id) => http.delete(`/v1/memories/${id}/`),
  };
}

export function mem0Server(target: Target, key: string | undefined): Remote {
  const http = new Http(target, key, { 'X-API-Key': `${key}` });
  const listOf = async (run: string): Promise<HeldNote[]> =>
    notesIn(await http.read(memories, 'GET', `/memories?user_id=${target.user}&top_k=${SERVER_LIST_LIMIT}${run}`));
  return {
    batchSize: 1,
    async list() {
      const first = await listOf('');
      if (first.length < SERVER_LIST_LIMIT) return first;
      const all: HeldNote[] = [];
      for (let run = 0; run < SERVER_RUNS; run++) {
        const notes = await listOf(`&run_id=leftoff-${run}`);
        if (notes.length >= SERVER_LIST_LIMIT) {
          throw new RemoteError(t`${target.url} holds more facts than it can list.`, 'setup');
        }
        all.push(...notes);
      }
      return all;
    },
    async add(notes) {
      for (const note of notes) {
        const body = { ...memoryFrom(note, target.user), run_id: `leftoff-${crc32(note.label) % SERVER_RUNS}` };
        await http.read(v.unknown(), 'POST', '/memories', body);
      }
    },
    async search(query, limit) {
      const body = { query, top_k: limit, filters: { user_id: target.user } };
      return notesIn(await http.read(memories, 'POST', '/search', body));
    },
    delete: (id) => http.delete(`/memories/${id}`),
  };
}
