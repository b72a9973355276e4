import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readAll } from 'node:stream/consumers';

function stringsIn(value) {
  if (typeof value === 'string') return [value];
  return Object.values(value ?? {}).flatMap((each) => (each && typeof each !== 'number' ? stringsIn(each) : []));
}

export function sendJson(response, value, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

export function sendEvents(response, events) {
  const frames = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(frames.join(''));
}

/**
 * A model on loopback that plays one session's script, a step for each request:
 * `{ say }`, `{ shell }`, `{ mcp, input }`, the client's own `{ tool, input }`, `{ limit: true }` or `{ hangs: true }`.
 * With `isFull`, it reports a full context. A step may be a function of the conversation so far.
 */
export async function startModel(client, script) {
  const steps = [...script];
  /** The conversation of each request, as text. */
  const requests = [];
  let calls = 0;
  let wasCancelled = false;
  const server = createServer(async (request, response) => {
    const raw = await readAll(request);
    // A full address is meant for a proxy.
    if (!request.url.startsWith('/') || !client.endpoint.test(request.url)) return sendJson(response, {}, 404);
    const body = JSON.parse(raw);
    const exchange = { url: request.url, body, response, id: `${server.address().port}_${++calls}` };
    const aside = client.aside?.(exchange);
    if (aside) return client.reply(aside, exchange);
    const conversation = stringsIn(client.conversation(body)).join('\n');
    requests.push(conversation);
    const step = (steps[0]?.limit ? steps[0] : steps.shift()) ?? { say: 'Nothing to add.' };
    if (step.hangs) return response.on('close', () => (wasCancelled = true));
    client.reply(typeof step === 'function' ? step(conversation) : step, exchange);
  });
  // It is the clients' proxy too, so that whatever they send elsewhere ends here.
  server.on('connect', (_request, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    wasCancelled: () => wasCancelled,
    stop: () => server.close().closeAllConnections(),
  };
}

/** Anthropic's API, for a client with these names for its shell and for a tool of Leftoff's. */
export function messagesApi(names) {
  function toolCall({ shell, mcp, tool, input }) {
    if (tool) return { name: tool, input };
    if (mcp) return { name: names.mcp(mcp), input };
    return shell && { name: names.shell, input: { command: shell, ...names.shellInput } };
  }
  return {
    endpoint: /^\/v1\/messages(\?|$)/,
    conversation: ({ messages }) => messages,
    aside: ({ body }) => !body.tools?.length && { say: 'We looked around.' },
    reply(step, { body, response, id }) {
      if (step.limit) {
        response.setHeader('retry-after', '0').setHeader('retry-after-ms', '1');
        return sendJson(response, { type: 'error', error: { type: 'rate_limit_error', message: 'Try later.' } }, 429);
      }
      const call = toolCall(step);
      const usage = { input_tokens: step.isFull ? 95_000 : 500, output_tokens: 10 };
      const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, usage };
      const stop_reason = call ? 'tool_use' : 'end_turn';
      const block = call ? { type: 'tool_use', id: `toolu_${id}`, ...call } : { type: 'text', text: step.say };
      if (!body.stream) return sendJson(response, { ...message, content: [block], stop_reason });
      const [empty, delta] = call
        ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }]
        : [{ text: '' }, { type: 'text_delta', text: step.say }];
      sendEvents(response, [
        { type: 'message_start', message: { ...message, content: [] } },
        { type: 'content_block_start', index: 0, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason }, usage },
        { type: 'message_stop' },
      ]);
    },
  };
}
