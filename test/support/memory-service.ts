// One loopback server that answers as mem0, self-hosted mem0 and Honcho do, after their SDKs and their source.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const KEY = 'made-up-key';

const words = (sentence) => sentence.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const slice = (all, page, size) => all.slice((page - 1) * size, page * size);
const invalid = (detail) => [422, { detail }];

export class MemoryService {
  url = '';
  /** Newest first, as the services list them. */
  records = [];
  requests = [];
  /** The hosted mem0 queues its writes. While this is a list, they wait in it. */
  queue = undefined;
  /** What the self-hosted mem0 lists at most. */
  listLimit = 1000;
  needsKey = true;
  /** May answer in the service's place with `[status, JSON or bytes, headers]`, or never with `'hang'`. */
  intercept = (_request, _answer) => undefined;
  private batches = 0;
  private readonly peers = new Set();
  private readonly server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams } = new URL(incoming.url, this.url);
    const { method, headers } = incoming;
    const body = await text(incoming).catch(() => '');
    const auth = headers.authorization ?? headers['x-api-key'];
    const request = { method, path, query: Object.fromEntries(searchParams), auth, body: body && JSON.parse(body) };
    this.requests.push(request);
    const reply = this.intercept(request, () => this.answer(request)) ?? this.answer(request);
    if (reply === 'hang') return;
    const content = Buffer.isBuffer(reply[1]) ? reply[1] : JSON.stringify(reply[1]);
    response.writeHead(reply[0], { 'Content-Type': 'application/json', ...reply[2] }).end(content);
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  /** Keeps the port, which another program might otherwise be given. */
  dropConnections() {
    this.server.on('connection', (socket) => socket.destroy());
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  get contents() {
    return this.records.map(({ content }) => content);
  }

  holding(phrase) {
    return this.contents.filter((content) => content.includes(phrase));
  }

  /** Answers the next requests that add something, one each, in the service's place. */
  onAdd(...replies) {
    this.intercept = (request, answer) => (isAdd(request) ? replies.shift()?.(answer) : undefined);
  }

  private answer(request) {
    const { path, auth } = request;
    const [expected, answer] = path.startsWith('/v3/workspaces')
      ? [`Bearer ${KEY}`, this.honcho]
      : /^\/v\d\//.test(path)
        ? [`Token ${KEY}`, this.hostedMem0]
        : [KEY, this.mem0Server];
    if (this.needsKey && auth !== expected) return [401, { detail: `Invalid key ${auth}` }];
    return answer.call(this, request, `${request.method} ${path}`) ?? [404, { detail: 'Not Found' }];
  }

  private hostedMem0({ query, body }, route) {
    const owner = `mem0 ${body?.filters?.user_id ?? body?.user_id}`;
    if (route === 'GET /v1/ping/')
      return [200, { status: 'ok', org_id: 'o', project_id: 'p', user_email: 'a@example.com' }];
    if (route === 'POST /v3/memories/add/') {
      // It drops an exact repeat of a text, and does not say so.
      const isRepeat = () => this.of(owner).some(({ content }) => content === body.messages[0].content);
      const add = () => isRepeat() || this.addMemory(owner, body);
      if (this.queue) this.queue.push(add);
      else add();
      return [200, { message: 'Queued', status: 'PENDING', event_id: randomUUID() }];
    }
    if (route === 'POST /v3/memories/search/') return [200, { results: this.find(owner, body).map(asMemory) }];
    if (route === 'POST /v3/memories/') {
      const [all, page, size] = [this.of(owner), Number(query.page ?? 1), Number(query.page_size ?? 100)];
      if (size > 200) return [400, { error: 'page_size is over 200' }];
      const link = (to) => `${this.url}/v3/memories/?page=${to}&page_size=${size}`;
      const [next, previous] = [page * size < all.length ? link(page + 1) : null, page > 1 ? link(page - 1) : null];
      return [200, { count: all.length, next, previous, results: slice(all, page, size).map(asMemory) }];
    }
    return this.remove(/^DELETE \/v1\/memories\/([^/]+)\/$/.exec(route), [200, { message: 'Deleted' }]);
  }

  private mem0Server({ query, body }, route) {
    const owner = `mem0-server ${query.user_id ?? body?.filters?.user_id ?? body?.user_id}`;
    if (route === 'POST /memories')
      return [200, { results: [{ ...asMemory(this.addMemory(owner, body)), event: 'ADD' }] }];
    if (route === 'POST /search') return [200, { results: this.find(owner, body).map(asMemory) }];
    if (route === 'GET /memories') {
      if (query.top_k > 1000) return invalid('top_k is over 1000');
      const all = this.of(owner).filter(({ run }) => !query.run_id || run === query.run_id);
      return [200, { results: all.slice(0, Math.min(query.top_k ?? 20, this.listLimit)).map(asMemory) }];
    }
    return this.remove(/^DELETE \/memories\/([^/]+)$/.exec(route), [200, { message: 'Deleted' }]);
  }

  private honcho({ query, body }, whole) {
    const [, workspace] = /workspaces\/([^/]+)/.exec(whole) ?? [];
    const route = whole.replace(/\/v3\/workspaces(\/[^/]+)?/, 'W');
    const ownerOf = ({ observer_id, observed_id }) => `honcho ${workspace} ${observer_id} ${observed_id}`;
    if (route === 'POST W/peers') this.peers.add(`${workspace} ${body.id}`);
    if (route === 'POST W' || route === 'POST W/peers') {
      return [200, { id: body.id, workspace_id: workspace, metadata: {}, configuration: {}, created_at: CREATED }];
    }
    if (route === 'POST W/conclusions') {
      const all = body.conclusions;
      if (all.length > 100 || all.some(({ content }) => content.length > 65_535)) return invalid('Too long');
      if (all.some(({ observer_id }) => !this.peers.has(`${workspace} ${observer_id}`))) return undefined;
      // One transaction, and so one time, in microseconds.
      const createdAt = CREATED.replace('Z', `.${String(++this.batches).padStart(6, '0')}Z`);
      return [201, all.map((each) => asConclusion(this.add({ ...each, createdAt, owner: ownerOf(each) })))];
    }
    if (route === 'POST W/conclusions/query') {
      return body.top_k > 100 ? invalid('top_k') : [200, this.find(ownerOf(body.filters), body).map(asConclusion)];
    }
    if (route === 'POST W/conclusions/list') {
      const [page, size] = [Number(query.page ?? 1), Number(query.size ?? 50)];
      const { gte = '', lte = '9999' } = body.filters.created_at ?? {};
      const matching = this.of(ownerOf(body.filters)).filter(({ createdAt }) => createdAt >= gte && createdAt <= lte);
      const all = byTimeAlone(matching, page * size);
      if (size > 100) return invalid('size is over 100');
      const items = slice(all, page, size).map(asConclusion);
      return [200, { items, total: all.length, page, size, pages: Math.ceil(all.length / size) }];
    }
    return this.remove(/^DELETE W\/conclusions\/([^/]+)$/.exec(route), [204]);
  }

  private addMemory(owner, { messages: [{ content }], metadata = null, run_id: run, infer = true }) {
    return this.add({ owner, run, metadata, content: infer ? 'Reworded by a model' : content });
  }

  private add(fields) {
    const record = { ...fields, id: randomUUID() };
    this.records.unshift(record);
    return record;
  }

  private of(owner) {
    return this.records.filter((record) => record.owner === owner);
  }

  private find(owner, { query, top_k = 10 }) {
    const matches = ({ content }) => words(query).some((word) => words(content).includes(word));
    return this.of(owner).filter(matches).slice(0, top_k);
  }

  private remove(match, reply) {
    const index = this.records.findIndex(({ id }) => id === match?.[1]);
    if (index < 0) return undefined;
    this.records.splice(index, 1);
    return reply;
  }
}

const CREATED = '2026-03-02T09:00:00Z';

/** Postgres leaves the order of equal times open, and it differs with the number of rows that are asked for. */
function byTimeAlone(records, rows) {
  const rank = ({ createdAt, id }) => createdAt + createHash('sha1').update(`${rows} ${id}`).digest('hex');
  return records.toSorted((a, b) => (rank(a) < rank(b) ? 1 : -1));
}

export function isAdd({ method, path }) {
  return method === 'POST' && /(\/add\/|^\/memories|\/conclusions)$/.test(path);
}

function asMemory({ id, content, metadata }) {
  return { id, memory: content, metadata, created_at: CREATED, updated_at: null };
}

function asConclusion({ id, content, observer_id, observed_id, createdAt }) {
  return { id, content, observer_id, observed_id, session_id: null, level: 'explicit', created_at: createdAt };
}
